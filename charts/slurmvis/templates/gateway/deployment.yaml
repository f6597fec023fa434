{{- if .Values.gateway.url }}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: slurmvis-gateway
  namespace: {{ .Release.Namespace }}
  labels:
    {{- include "slurmvis.labels" . | nindent 4 }}
spec:
  replicas: {{ .Values.gateway.replicas }}
  selector:
    matchLabels:
      app.kubernetes.io/name: slurmvis-gateway
  template:
    metadata:
      labels:
        app.kubernetes.io/name: slurmvis-gateway
        {{- include "slurmvis.labels" . | nindent 8 }}
      annotations:
        slurmvis.dev/config: {{ include "slurmvis.gateway.config" . | sha256sum }}
        prometheus.io/scrape: "true"
        prometheus.io/port: "8080"
    spec:
      serviceAccountName: slurmvis-gateway
      {{- include "slurmvis.imagePullSecrets" .Values.imagePullSecrets | nindent 6 }}
      nodeSelector: {{ toJson .Values.gateway.nodeSelector }}
      tolerations: {{ toJson .Values.gateway.tolerations }}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: slurmvis-gateway
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: gateway
          image: {{ include "slurmvis.image" (list . "gateway") | quote }}
          imagePullPolicy: {{ .Values.imagePullPolicy }}
          ports:
            - {name: http, containerPort: 8000}
            - {name: status, containerPort: 8080}
          startupProbe:
            httpGet: {path: /readyz, port: status}
            periodSeconds: 1
            failureThreshold: 180
          readinessProbe:
            httpGet: {path: /readyz, port: status}
            timeoutSeconds: 5
          livenessProbe:
            httpGet: {path: /healthz, port: status}
            timeoutSeconds: 5
          resources: {{ toJson .Values.gateway.resources }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: config, mountPath: /etc/slurmvis, readOnly: true}
      volumes:
        - name: config
          configMap: {name: slurmvis-gateway}
{{- end }}
