apiVersion: apps/v1
kind: Deployment
metadata:
  name: slurmvis-operator
  namespace: {{ .Release.Namespace }}
  labels:
    {{- include "slurmvis.labels" . | nindent 4 }}
spec:
  replicas: {{ .Values.operator.replicas }}
  selector:
    matchLabels:
      app.kubernetes.io/name: slurmvis-operator
  template:
    metadata:
      labels:
        app.kubernetes.io/name: slurmvis-operator
        {{- include "slurmvis.labels" . | nindent 8 }}
      annotations:
        slurmvis.dev/config: {{ include "slurmvis.operator.config" . | sha256sum }}
        prometheus.io/scrape: "true"
        prometheus.io/port: "8080"
    spec:
      serviceAccountName: slurmvis-operator
      {{- include "slurmvis.imagePullSecrets" .Values.imagePullSecrets | nindent 6 }}
      nodeSelector: {{ toJson .Values.operator.nodeSelector }}
      tolerations: {{ toJson .Values.operator.tolerations }}
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        fsGroup: 65532
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: operator
          image: {{ include "slurmvis.image" (list . "operator") | quote }}
          imagePullPolicy: {{ .Values.imagePullPolicy }}
          ports:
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
          resources: {{ toJson .Values.operator.resources }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: config, mountPath: /etc/slurmvis, readOnly: true}
            - {name: slurm, mountPath: /etc/slurmvis-slurm, readOnly: true}
            {{- if .Values.mail.credentialsSecret }}
            - {name: mail, mountPath: /etc/slurmvis-mail, readOnly: true}
            {{- end }}
      volumes:
        - name: config
          configMap: {name: slurmvis-operator}
        {{- include "slurmvis.slurmVolume" (list . false) | nindent 8 }}
        {{- with .Values.mail.credentialsSecret }}
        - name: mail
          secret: {secretName: {{ quote . }}, defaultMode: 288}
        {{- end }}
