# Keeps the namespace alice in step with a folder of VisSessions in Git.
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: alice-sessions
  namespace: argocd
spec:
  # Whoever can write to the repository runs jobs as alice, and the project keeps them to her namespace.
  project: alice
  source:
    repoURL: https://git.example.org/alice/sessions.git
    targetRevision: main
    path: sessions
  destination:
    server: https://kubernetes.default.svc
    namespace: alice
  syncPolicy:
    automated:
      # Removing or renaming a session in Git then cancels its job.
      prune: true
      selfHeal: true
---
apiVersion: argoproj.io/v1alpha1
kind: AppProject
metadata:
  name: alice
  namespace: argocd
spec:
  sourceRepos: [https://git.example.org/alice/sessions.git]
  destinations:
    - {server: https://kubernetes.default.svc, namespace: alice}
  namespaceResourceWhitelist:
    - {group: slurmvis.dev, kind: VisSession}
