{{- define "slurmvis.nodeAgent.config" -}}
{{- $sessions := .Values.sessions -}}
logLevel: {{ .Values.logLevel }}
{{ pick .Values.nodeAgent "statusPort" "installDir" "scratchDir" | toYaml }}
{{ pick $sessions "firstVncPort" "srunOptions" "warnBeforeEndSeconds" | toYaml }}
pods:
  desktopImage: {{ include "slurmvis.image" (list . "desktop") | quote }}
  relayImage: {{ include "slurmvis.image" (list . "nodeAgent") | quote }}
  desktopPullPolicy: {{ .Values.imagePullPolicy }}
  desktopPullSecrets: {{ toJson $sessions.imagePullSecrets }}
  {{- pick $sessions "namespace" "appPullPolicy" "runtimeClassName" "priorityClassName" "gracePeriodSeconds" "mounts" "readOnlyMounts" | toYaml | nindent 2 }}
rendering: {{ toJson .Values.rendering }}
{{- end -}}
apiVersion: v1
kind: ConfigMap
metadata:
  name: slurmvis-node-agent
  namespace: {{ .Release.Namespace }}
  labels:
    {{- include "slurmvis.labels" . | nindent 4 }}
data:
  agent.yaml: |
    {{- include "slurmvis.nodeAgent.config" . | nindent 4 }}
