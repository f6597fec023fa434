{{- $gateway := .Values.gateway }}
{{- $host := (urlParse $gateway.url).hostname }}
{{- if $gateway.ingress.enabled }}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: slurmvis-gateway
  namespace: {{ .Release.Namespace }}
  labels:
    {{- include "slurmvis.labels" . | nindent 4 }}
  annotations: {{ toJson $gateway.ingress.annotations }}
spec:
  {{- with $gateway.ingress.className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  {{- if hasPrefix "https:" $gateway.url }}
  tls:
    - hosts: [{{ quote $host }}]
      {{- with $gateway.ingress.tlsSecret }}
      secretName: {{ quote . }}
      {{- end }}
  {{- end }}
  rules:
    - host: {{ quote $host }}
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service: {name: slurmvis-gateway, port: {name: http}}
{{- end }}
{{- if $gateway.route.enabled }}
{{- if not $gateway.route.parentRefs }}
{{- fail "Set gateway.route.parentRefs to the listener that serves gateway.url" }}
{{- end }}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: slurmvis-gateway
  namespace: {{ .Release.Namespace }}
  labels:
    {{- include "slurmvis.labels" . | nindent 4 }}
spec:
  parentRefs: {{ toJson $gateway.route.parentRefs }}
  hostnames: [{{ quote $host }}]
  rules:
    - backendRefs:
        - {name: slurmvis-gateway, port: {{ $gateway.service.port }}}
{{- end }}
