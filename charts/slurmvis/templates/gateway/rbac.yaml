{{- if .Values.gateway.url }}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: slurmvis-gateway
  namespace: {{ .Release.Namespace }}
  labels:
    {{- include "slurmvis.labels" . | nindent 4 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: slurmvis-gateway
  labels:
    {{- include "slurmvis.labels" . | nindent 4 }}
rules:
  - apiGroups: [slurmvis.dev]
    resources: [vissessions]
    verbs: [list, watch]
  # For status.viewer.
  - apiGroups: [slurmvis.dev]
    resources: [vissessions/status]
    verbs: [patch]
  # It dials no address but a node's own.
  - apiGroups: [""]
    resources: [nodes]
    verbs: [list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: slurmvis-gateway
  labels:
    {{- include "slurmvis.labels" . | nindent 4 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: slurmvis-gateway}
subjects:
  - {kind: ServiceAccount, name: slurmvis-gateway, namespace: {{ quote .Release.Namespace }}}
---
# The copies of the access Secrets. It reads no Secret in a tenant's namespace.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: slurmvis-gateway
  namespace: {{ .Values.sessions.namespace }}
  labels:
    {{- include "slurmvis.labels" . | nindent 4 }}
rules:
  - apiGroups: [""]
    resources: [secrets]
    verbs: [list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: slurmvis-gateway
  namespace: {{ .Values.sessions.namespace }}
  labels:
    {{- include "slurmvis.labels" . | nindent 4 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: slurmvis-gateway}
subjects:
  - {kind: ServiceAccount, name: slurmvis-gateway, namespace: {{ quote .Release.Namespace }}}
{{- end }}
