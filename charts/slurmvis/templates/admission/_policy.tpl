{{/* A policy's binding, and then its head: include "slurmvis.policy" (list . "slurmvis-status") */}}
{{- define "slurmvis.policy" -}}
{{- $root := index . 0 }}
{{- $name := index . 1 -}}
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: {{ $name }}
  labels:
    {{- include "slurmvis.labels" $root | nindent 4 }}
spec:
  policyName: {{ $name }}
  validationActions: [Deny]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: {{ $name }}
  labels:
    {{- include "slurmvis.labels" $root | nindent 4 }}
{{- end }}

{{/* CEL for "the request is from this part of the release": include "slurmvis.isFrom" (list . "operator") */}}
{{- define "slurmvis.isFrom" -}}
request.userInfo.username == 'system:serviceaccount:{{ (index . 0).Release.Namespace }}:slurmvis-{{ index . 1 }}'
{{- end }}

{{/* CEL for the node of the pod that the caller's token was made for. Any other token has none, and matches no node. */}}
{{- define "slurmvis.callersNode" -}}
request.userInfo.?extra[?'authentication.kubernetes.io/node-name'].orValue(['(no node)'])[0]
{{- end }}
