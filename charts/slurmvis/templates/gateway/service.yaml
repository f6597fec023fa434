{{- if .Values.gateway.url }}
{{- $service := .Values.gateway.service }}
apiVersion: v1
kind: Service
metadata:
  name: slurmvis-gateway
  namespace: {{ .Release.Namespace }}
  labels:
    {{- include "slurmvis.labels" . | nindent 4 }}
  annotations: {{ toJson $service.annotations }}
spec:
  type: {{ $service.type }}
  selector:
    app.kubernetes.io/name: slurmvis-gateway
  ports:
    - name: http
      port: {{ $service.port }}
      targetPort: http
      appProtocol: kubernetes.io/ws
      {{- with $service.nodePort }}
      nodePort: {{ . }}
      {{- end }}
{{- end }}
