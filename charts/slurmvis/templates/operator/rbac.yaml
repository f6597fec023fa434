apiVersion: v1
kind: ServiceAccount
metadata:
  name: slurmvis-operator
  namespace: {{ .Release.Namespace }}
  labels:
    {{- include "slurmvis.labels" . | nindent 4 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: slurmvis-operator
  labels:
    {{- include "slurmvis.labels" . | nindent 4 }}
rules:
  - apiGroups: [slurmvis.dev]
    resources: [vissessions, vistenants, visprofiles]
    verbs: [get, list, watch]
  # For the finalizer.
  - apiGroups: [slurmvis.dev]
    resources: [vissessions]
    verbs: [patch]
  - apiGroups: [slurmvis.dev]
    resources: [vissessions/status, vistenants/status]
    verbs: [update, patch]
  - apiGroups: [""]
    resources: [events]
    verbs: [create]
  - apiGroups: [""]
    resources: [namespaces]
    verbs: [list, watch]
  # Access Secrets and pull Secrets, by name: it can list none.
  - apiGroups: [""]
    resources: [secrets]
    verbs: [get, create, update]
  # The roles of tenants' subjects. Applying an object that does not exist needs create, under its name.
  - apiGroups: [rbac.authorization.k8s.io]
    resources: [roles, rolebindings]
    resourceNames: [slurmvis-sessions, slurmvis-access-secrets]
    verbs: [create, patch]
  - apiGroups: [rbac.authorization.k8s.io]
    resources: [clusterroles]
    resourceNames: [slurmvis-tenant]
    verbs: [bind]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: slurmvis-operator
  labels:
    {{- include "slurmvis.labels" . | nindent 4 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: slurmvis-operator}
subjects:
  - {kind: ServiceAccount, name: slurmvis-operator, namespace: {{ quote .Release.Namespace }}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: slurmvis-operator
  namespace: {{ .Values.sessions.namespace }}
  labels:
    {{- include "slurmvis.labels" . | nindent 4 }}
rules:
  - apiGroups: [""]
    resources: [secrets]
    verbs: [list, delete, deletecollection]
  - apiGroups: [""]
    resources: [pods]
    verbs: [deletecollection]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: slurmvis-operator
  namespace: {{ .Values.sessions.namespace }}
  labels:
    {{- include "slurmvis.labels" . | nindent 4 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: slurmvis-operator}
subjects:
  - {kind: ServiceAccount, name: slurmvis-operator, namespace: {{ quote .Release.Namespace }}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: slurmvis-operator
  namespace: {{ .Release.Namespace }}
  labels:
    {{- include "slurmvis.labels" . | nindent 4 }}
rules:
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [get, create, update, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: slurmvis-operator
  namespace: {{ .Release.Namespace }}
  labels:
    {{- include "slurmvis.labels" . | nindent 4 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: slurmvis-operator}
subjects:
  - {kind: ServiceAccount, name: slurmvis-operator, namespace: {{ quote .Release.Namespace }}}
