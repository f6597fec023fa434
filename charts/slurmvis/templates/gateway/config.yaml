{{- define "slurmvis.gateway.config" -}}
{{- $gateway := .Values.gateway -}}
logLevel: {{ .Values.logLevel }}
port: 8000
statusPort: 8080
url: {{ trimSuffix "/" $gateway.url | quote }}
proxies: {{ kindIs "invalid" $gateway.proxies | ternary (or $gateway.ingress.enabled $gateway.route.enabled | ternary 1 0) $gateway.proxies }}
maxConnections: {{ int $gateway.maxConnections }}
sessionsNamespace: {{ quote .Values.sessions.namespace }}
firstVncPort: {{ .Values.sessions.firstVncPort }}
{{- end }}
{{- with .Values.gateway }}
{{- if and (not .url) (or .ingress.enabled .route.enabled) }}
{{- fail "Set gateway.url to the address that the Ingress or the route serves" }}
{{- end }}
{{- if and (hasPrefix "http:" .url) (not .allowPlainHttp) }}
{{- fail "gateway.url has no TLS, so tokens and keystrokes would travel in the clear. Use https, or set gateway.allowPlainHttp" }}
{{- end }}
{{- end }}
{{- if .Values.gateway.url }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: slurmvis-gateway
  namespace: {{ .Release.Namespace }}
  labels:
    {{- include "slurmvis.labels" . | nindent 4 }}
data:
  gateway.yaml: |
    {{- include "slurmvis.gateway.config" . | nindent 4 }}
{{- end }}
