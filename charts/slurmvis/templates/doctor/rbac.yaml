# The doctor and the guard of an uninstall only read, and no Secret.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: slurmvis-doctor
  namespace: {{ .Release.Namespace }}
  labels:
    {{- include "slurmvis.labels" . | nindent 4 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: slurmvis-doctor
  labels:
    {{- include "slurmvis.labels" . | nindent 4 }}
rules:
  - {apiGroups: [slurmvis.dev], resources: [vistenants, vissessions], verbs: [list]}
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    resourceNames: [vissessions.slurmvis.dev, visprofiles.slurmvis.dev, vistenants.slurmvis.dev]
    verbs: [get]
  - apiGroups: [admissionregistration.k8s.io]
    resources: [validatingadmissionpolicies, validatingadmissionpolicybindings]
    verbs: [get]
  - {apiGroups: [node.k8s.io], resources: [runtimeclasses], verbs: [get]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: slurmvis-doctor
  namespace: {{ .Release.Namespace }}
  labels:
    {{- include "slurmvis.labels" . | nindent 4 }}
rules:
  - {apiGroups: [""], resources: [pods], verbs: [list]}
  - {apiGroups: [apps], resources: [deployments], verbs: [list]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: slurmvis-doctor
  namespace: {{ .Values.sessions.namespace }}
  labels:
    {{- include "slurmvis.labels" . | nindent 4 }}
rules:
  # The nodes' fitness.
  - {apiGroups: [""], resources: [configmaps], verbs: [list]}
{{- range $namespace := list "" .Release.Namespace .Values.sessions.namespace }}
{{- $kind := ternary "ClusterRole" "Role" (empty $namespace) }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}Binding
metadata:
  name: slurmvis-doctor
  {{- with $namespace }}
  namespace: {{ . }}
  {{- end }}
  labels:
    {{- include "slurmvis.labels" $ | nindent 4 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: {{ $kind }}, name: slurmvis-doctor}
subjects:
  - {kind: ServiceAccount, name: slurmvis-doctor, namespace: {{ $.Release.Namespace }}}
{{- end }}
