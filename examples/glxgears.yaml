# An OpenGL program from an image, on one GPU. The image is the lab's; name one of your own on a real cluster.
apiVersion: slurmvis.dev/v1alpha1
kind: VisSession
metadata:
  name: glxgears
spec:
  display:
    resolution: 1280x720
  app:
    image: slurmvis-lab/glapp:lab
    command: [glxgears, -geometry, 800x600]
