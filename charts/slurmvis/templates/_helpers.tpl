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

{{/* A reference, or the name of an entry of `images`: include "slurmvis.namedImage" (list . "blender") */}}
{{- define "slurmvis.namedImage" -}}
{{- if hasKey (index . 0).Values.images (index . 1) }}{{ include "slurmvis.image" . }}{{ else }}{{ index . 1 }}{{ end }}
{{- end }}

{{/* Takes a list of names. */}}
{{- define "slurmvis.imagePullSecrets" -}}
imagePullSecrets: [{{ range . }}{name: {{ quote . }}}, {{ end }}]
{{- end }}

{{/* Slurm's credential and authority: include "slurmvis.slurmVolume" (list . WHETHER_THEY_MAY_BE_MISSING) */}}
{{- define "slurmvis.slurmVolume" -}}
{{- $slurm := (index . 0).Values.slurm }}
{{- $optional := index . 1 -}}
- name: slurm
  projected:
    defaultMode: 288 # 0440
    sources:
      {{- with ternary $slurm.tokenSecret $slurm.jwtKeySecret (empty $slurm.jwtKeySecret.name) }}
      - secret:
          name: {{ quote .name }}
          items: [{key: {{ quote .key }}, path: credential}]
          optional: {{ $optional }}
      {{- end }}
      {{- if $slurm.caConfigMap.name }}
      - configMap:
          name: {{ quote $slurm.caConfigMap.name }}
          items: [{key: {{ quote $slurm.caConfigMap.key }}, path: ca.crt}]
          optional: {{ $optional }}
      {{- end }}
{{- end }}
