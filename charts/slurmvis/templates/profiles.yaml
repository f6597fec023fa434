{{- range $name, $spec := .Values.profiles }}
{{- if $spec }}
{{- $spec = deepCopy $spec }}
{{- with dig "app" "image" "" $spec }}
{{- $_ := set $spec.app "image" (include "slurmvis.namedImage" (list $ .)) }}
{{- end }}
---
apiVersion: slurmvis.dev/v1alpha1
kind: VisProfile
metadata:
  name: {{ $name }}
  labels:
    {{- include "slurmvis.labels" $ | nindent 4 }}
  annotations:
    # A hook, because Helm cannot install a resource together with its CRD.
    helm.sh/hook: post-install,post-upgrade,post-rollback
spec:
  {{- toYaml $spec | nindent 2 }}
{{- end }}
{{- end }}
