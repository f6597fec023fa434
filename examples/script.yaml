# Runs a script on the node, in the user's login environment, with a display on the GPU and no VNC.
apiVersion: slurmvis.dev/v1alpha1
kind: VisSession
metadata:
  name: script
spec:
  slurm:
    timeLimit: 10m
  display:
    vnc: false
  app:
    env:
      FRAMES: "3"
    script: |
      for frame in $(seq "$FRAMES"); do
        echo "frame $frame on display $DISPLAY"
      done
