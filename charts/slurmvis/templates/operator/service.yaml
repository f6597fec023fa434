# For Prometheus: each replica is a target of its own.
apiVersion: v1
kind: Service
metadata:
  name: slurmvis-operator
  namespace: {{ .Release.Namespace }}
  labels:
    app.kubernetes.io/name: slurmvis-operator
    {{- include "slurmvis.labels" . | nindent 4 }}
spec:
  clusterIP: None
  selector:
    app.kubernetes.io/name: slurmvis-operator
  ports:
    - {name: metrics, port: 8080, targetPort: status}
