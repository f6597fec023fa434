# Blender from the site's catalogue, for an afternoon. It ends after an hour without a viewer.
apiVersion: slurmvis.dev/v1alpha1
kind: VisSession
metadata:
  name: blender
spec:
  profile: blender
  slurm:
    timeLimit: 2h30m
    memory: 4G
  display:
    resolution: 2560x1440
  idleTimeout: 1h
