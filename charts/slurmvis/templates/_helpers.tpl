{{/* Names are fixed: the CRDs and the nodes' folders allow one release in a cluster. */}}

{{- define "slurmvis.labels" -}}
app.kubernetes.io/part-of: slurmvis
app.kubernetes.io/instance: {{ .Release.Name }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}

{{/* An entry of `images`: include "slurmvis.image" (list . "nodeAgent") */}}
{{- define "slurmvis.image" -}}
{{- $root := index . 0 }}
{{- $name := index . 1 }}
{{- get $root.Values.images $name | default (printf "slurmvis/%s:%s" (kebabcase $name) $root.Chart.AppVersion) }}
{{- end }}

{{- define "slurmvis.imagePullSecrets" -}}
imagePullSecrets: [{{ range .Values.imagePullSecrets }}{name: {{ quote . }}}, {{ end }}]
{{- end }}
