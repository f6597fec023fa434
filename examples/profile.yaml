# For administrators: an entry for the catalogue. Sessions ask for it with `profile: wall`.
apiVersion: slurmvis.dev/v1alpha1
kind: VisProfile
metadata:
  name: wall
spec:
  description: A 4K desktop for a meeting
  slurm:
    timeLimit: 90m
    memory: 2Gi
  display:
    resolution: 3840x2160
