apiVersion: v1
kind: ServiceAccount
metadata:
  name: slurmvis-node-agent
  namespace: {{ .Release.Namespace }}
  labels:
    {{- include "slurmvis.labels" . | nindent 4 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: slurmvis-node-agent
  labels:
    {{- include "slurmvis.labels" . | nindent 4 }}
rules:
  # It watches single sessions by name, which RBAC counts as list and watch.
  - {apiGroups: [slurmvis.dev], resources: [vissessions], verbs: [list, watch]}
  - {apiGroups: [slurmvis.dev], resources: [vissessions/status], verbs: [patch]}
  - {apiGroups: [""], resources: [nodes], verbs: [get]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: slurmvis-node-agent
  namespace: {{ .Values.sessions.namespace }}
  labels:
    {{- include "slurmvis.labels" . | nindent 4 }}
rules:
  - {apiGroups: [""], resources: [pods], verbs: [create, delete, list, watch]}
  # Its node's fitness.
  - {apiGroups: [""], resources: [configmaps], verbs: [create, patch]}
{{- range $kind := list "ClusterRole" "Role" }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}Binding
metadata:
  name: slurmvis-node-agent
  {{- if eq $kind "Role" }}
  namespace: {{ $.Values.sessions.namespace }}
  {{- end }}
  labels:
    {{- include "slurmvis.labels" $ | nindent 4 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: {{ $kind }}, name: slurmvis-node-agent}
subjects:
  - {kind: ServiceAccount, name: slurmvis-node-agent, namespace: {{ $.Release.Namespace }}}
{{- end }}
