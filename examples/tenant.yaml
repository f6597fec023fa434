# For administrators: makes the namespace bob-gpu act as the Slurm user bob.
apiVersion: v1
kind: Namespace
metadata:
  name: bob-gpu
---
apiVersion: slurmvis.dev/v1alpha1
kind: VisTenant
metadata:
  name: bob-gpu
spec:
  slurmUser: bob
  email: bob@example.org
  maxSessions: 1
  defaults:
    slurm:
      account: lab-b
    idleTimeout: 2h
  subjects:
    - kind: User
      name: bob
