# Makes `helm uninstall` fail while any session has a job.
apiVersion: v1
kind: Pod
metadata:
  name: slurmvis-uninstall-guard
  namespace: {{ .Release.Namespace }}
  labels:
    {{- include "slurmvis.labels" . | nindent 4 }}
  annotations:
    helm.sh/hook: pre-delete
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
    helm.sh/hook-output-log-policy: hook-failed
spec:
  {{- include "slurmvis.checkPod" (list . "UninstallGuard") | nindent 2 }}
