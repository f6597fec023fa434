# For `helm test --logs`.
apiVersion: v1
kind: Pod
metadata:
  name: slurmvis-doctor
  namespace: {{ .Release.Namespace }}
  labels:
    {{- include "slurmvis.labels" . | nindent 4 }}
  annotations:
    helm.sh/hook: test
    helm.sh/hook-delete-policy: before-hook-creation
spec:
  {{- include "slurmvis.doctorPod" . | nindent 2 }}
---
# The same without Helm: kubectl create job NAME --from=cronjob/slurmvis-doctor. The report is the pod's log.
apiVersion: batch/v1
kind: CronJob
metadata:
  name: slurmvis-doctor
  namespace: {{ .Release.Namespace }}
  labels:
    app.kubernetes.io/name: slurmvis-doctor
    {{- include "slurmvis.labels" . | nindent 4 }}
spec:
  suspend: true
  schedule: "@daily"
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      backoffLimit: 0
      ttlSecondsAfterFinished: 3600
      template:
        metadata:
          labels:
            {{- include "slurmvis.labels" . | nindent 12 }}
        spec:
          {{- include "slurmvis.doctorPod" . | nindent 10 }}
