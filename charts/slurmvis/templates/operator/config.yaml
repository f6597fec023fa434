{{- define "slurmvis.operator.config" -}}
{{- $slurm := .Values.slurm }}
{{- if not $slurm.urls }}
{{- fail "Set slurm.urls to the URL of at least one slurmrestd" }}
{{- end }}
{{- if eq (empty $slurm.jwtKeySecret.name) (empty $slurm.tokenSecret.name) }}
{{- fail "Set exactly one of slurm.jwtKeySecret.name and slurm.tokenSecret.name" }}
{{- end -}}
logLevel: {{ .Values.logLevel }}
statusPort: 8080
namespace: {{ quote .Release.Namespace }}
tenantRole: slurmvis-tenant
slurm:
  {{- pick $slurm "urls" "slurmUser" "homePattern" "jobPath" "timeoutSeconds" "pollMillis" "maxCallsPerSecond" | toYaml | nindent 2 }}
  {{ if $slurm.jwtKeySecret.name }}jwtKeyFile{{ else }}tokenFile{{ end }}: /etc/slurmvis-slurm/credential
  {{- if $slurm.caConfigMap.name }}
  caFile: /etc/slurmvis-slurm/ca.crt
  {{- end }}
sessions:
  installDir: {{ quote .Values.nodeAgent.installDir }}
  {{- pick .Values.sessions "namespace" "agentDeadlineSeconds" "startDeadlineSeconds" "gracePeriodSeconds" "warnBeforeEndSeconds" | toYaml | nindent 2 }}
ssh: {{ toJson .Values.ssh }}
gatewayUrl: {{ trimSuffix "/" .Values.gateway.url | quote }}
defaults: {{ toJson .Values.defaults }}
{{- with .Values.mail }}
{{- if .host }}
mail:
  from: {{ required "Set mail.from to the sender's address" .from | quote }}
  {{- pick . "host" "port" "tls" "domain" | toYaml | nindent 2 }}
  {{- if .credentialsSecret }}
  credentialsDir: /etc/slurmvis-mail
  {{- end }}
{{- end }}
{{- end }}
{{- end -}}
apiVersion: v1
kind: ConfigMap
metadata:
  name: slurmvis-operator
  namespace: {{ .Release.Namespace }}
  labels:
    {{- include "slurmvis.labels" . | nindent 4 }}
data:
  operator.yaml: |
    {{- include "slurmvis.operator.config" . | nindent 4 }}
