# Keeps the namespace alice in step with a folder of VisSessions in Git.
# The VisTenant alice must list the ServiceAccount flux among its subjects.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: flux
  namespace: alice
---
apiVersion: source.toolkit.fluxcd.io/v1
kind: GitRepository
metadata:
  name: sessions
  namespace: alice
spec:
  url: https://git.example.org/alice/sessions.git
  ref: {branch: main}
  interval: 1m
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: sessions
  namespace: alice
spec:
  sourceRef: {kind: GitRepository, name: sessions}
  path: ./sessions
  targetNamespace: alice
  serviceAccountName: flux
  interval: 10m
  # Removing or renaming a session in Git then cancels its job.
  prune: true
  # Ready when every session is running or has ended normally. Allow for the time in Slurm's queue.
  wait: true
  timeout: 9m
