{{- if eq .Values.sessions.namespace .Release.Namespace }}
{{- fail "sessions.namespace must not be the release's namespace: agents create pods there, which could mount Slurm's key" }}
{{- end }}
apiVersion: v1
kind: Namespace
metadata:
  name: {{ .Values.sessions.namespace }}
  labels:
    {{- include "slurmvis.labels" . | nindent 4 }}
    # The pods have no privileges, but they share the node's network and mount its file systems.
    pod-security.kubernetes.io/enforce: privileged
  annotations:
    # Deleting it would end every session.
    helm.sh/resource-policy: keep
