# A desktop with a terminal, on one GPU, with the site's defaults.
apiVersion: slurmvis.dev/v1alpha1
kind: VisSession
metadata:
  name: desktop
spec: {}
