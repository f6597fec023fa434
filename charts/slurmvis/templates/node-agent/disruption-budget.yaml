# People have unsaved work in these pods, so no eviction is ever allowed. Drain a node in Slurm first.
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: slurmvis-sessions
  namespace: {{ .Values.sessions.namespace }}
  labels:
    {{- include "slurmvis.labels" . | nindent 4 }}
spec:
  # For pods that no controller owns, only a number of available ones can be given.
  minAvailable: 1000000
  selector:
    matchExpressions: [{key: slurmvis.dev/session-uid, operator: Exists}]
