{{- $agent := .Values.nodeAgent }}
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: slurmvis-node-agent
  namespace: {{ .Release.Namespace }}
  labels:
    {{- include "slurmvis.labels" . | nindent 4 }}
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: slurmvis-node-agent
  updateStrategy:
    # Sessions do not notice, and jobs that start meanwhile wait. Two agents must never share a node.
    rollingUpdate: {maxUnavailable: {{ $agent.maxUnavailable }}, maxSurge: 0}
  template:
    metadata:
      labels:
        app.kubernetes.io/name: slurmvis-node-agent
        {{- include "slurmvis.labels" . | nindent 8 }}
      annotations:
        slurmvis.dev/config: {{ include "slurmvis.nodeAgent.config" . | sha256sum }}
        prometheus.io/scrape: "true"
        prometheus.io/port: {{ quote $agent.statusPort }}
    spec:
      serviceAccountName: slurmvis-node-agent
      {{- include "slurmvis.imagePullSecrets" .Values.imagePullSecrets | nindent 6 }}
      nodeSelector: {{ toJson $agent.nodeSelector }}
      tolerations: [{operator: Exists}]
      priorityClassName: {{ quote .Values.sessions.priorityClassName }}
      {{- with .Values.sessions.runtimeClassName }}
      runtimeClassName: {{ quote . }}
      {{- end }}
      hostPID: true
      hostNetwork: true
      enableServiceLinks: false
      terminationGracePeriodSeconds: 5
      containers:
        - name: agent
          image: {{ include "slurmvis.image" (list . "nodeAgent") | quote }}
          imagePullPolicy: {{ .Values.imagePullPolicy }}
          args: [/etc/slurmvis/agent.yaml]
          env:
            - {name: NODE_NAME, valueFrom: {fieldRef: {fieldPath: spec.nodeName}}}
            - {name: NODE_IP, valueFrom: {fieldRef: {fieldPath: status.hostIP}}}
            - {name: NVIDIA_VISIBLE_DEVICES, value: all}
            - {name: NVIDIA_DRIVER_CAPABILITIES, value: "graphics,display,utility"}
            {{- range $name, $value := $agent.env }}
            - {name: {{ quote $name }}, value: {{ quote $value }}}
            {{- end }}
          startupProbe:
            httpGet: {path: /readyz, port: {{ $agent.statusPort }}}
            periodSeconds: 1
            failureThreshold: 300
          livenessProbe:
            httpGet: {path: /healthz, port: {{ $agent.statusPort }}}
            periodSeconds: 30
            timeoutSeconds: 10
          resources: {{ toJson $agent.resources }}
          securityContext:
            # It moves processes between cgroups. Runtimes leave a privileged container in the node's cgroup namespace.
            privileged: true
            readOnlyRootFilesystem: true
          volumeMounts:
            - {name: config, mountPath: /etc/slurmvis, readOnly: true}
            - {name: tmp, mountPath: /tmp}
            - {name: cgroups, mountPath: /host/sys/fs/cgroup}
            - {name: state, mountPath: /run/slurmvis}
            - {name: install, mountPath: {{ quote $agent.installDir }}}
            - {name: scratch, mountPath: {{ quote $agent.scratchDir }}}
      volumes:
        - {name: config, configMap: {name: slurmvis-node-agent}}
        - {name: tmp, emptyDir: {}}
        - {name: cgroups, hostPath: {path: /sys/fs/cgroup, type: Directory}}
        - {name: state, hostPath: {path: /run/slurmvis, type: DirectoryOrCreate}}
        - {name: install, hostPath: {path: {{ quote $agent.installDir }}, type: DirectoryOrCreate}}
        - {name: scratch, hostPath: {path: {{ quote $agent.scratchDir }}, type: DirectoryOrCreate}}
