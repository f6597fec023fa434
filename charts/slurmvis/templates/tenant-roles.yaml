# Bound in a tenant's namespace to its subjects. It has no right to status.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: slurmvis-tenant
  labels:
    {{- include "slurmvis.labels" . | nindent 4 }}
rules:
  - apiGroups: [slurmvis.dev]
    resources: [vissessions]
    verbs: [get, list, watch, create, update, patch, delete, deletecollection]
  - apiGroups: [""]
    resources: [events]
    verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: slurmvis-profile-reader
  labels:
    {{- include "slurmvis.labels" . | nindent 4 }}
rules:
  - apiGroups: [slurmvis.dev]
    resources: [visprofiles]
    verbs: [get, list, watch]
---
# Profiles are a catalogue for everyone, so they must hold nothing secret.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: slurmvis-profile-reader
  labels:
    {{- include "slurmvis.labels" . | nindent 4 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: slurmvis-profile-reader}
subjects:
  - {apiGroup: rbac.authorization.k8s.io, kind: Group, name: "system:authenticated"}
