{{- with .Values.sessions.prePull }}
# A pull during a start happens inside the job, which holds its GPU meanwhile. This pod has each image pulled beforehand,
# and the kubelet collects no image that a container of a living pod was made from.
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: slurmvis-pre-pull
  namespace: {{ $.Values.sessions.namespace }}
  labels:
    {{- include "slurmvis.labels" $ | nindent 4 }}
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: slurmvis-pre-pull
  updateStrategy:
    rollingUpdate: {maxUnavailable: {{ $.Values.nodeAgent.maxUnavailable }}}
  template:
    metadata:
      labels:
        app.kubernetes.io/name: slurmvis-pre-pull
        {{- include "slurmvis.labels" $ | nindent 8 }}
    spec:
      {{- include "slurmvis.imagePullSecrets" $.Values.sessions.imagePullSecrets | nindent 6 }}
      nodeSelector: {{ toJson $.Values.nodeAgent.nodeSelector }}
      tolerations: [{operator: Exists}]
      hostNetwork: true
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: 1
      securityContext:
        runAsUser: 65534
        runAsGroup: 65534
        seccompProfile: {type: RuntimeDefault}
      containers:
        {{- range $index, $image := . }}
        - name: image-{{ $index }}
          image: {{ include "slurmvis.namedImage" (list $ $image) | quote }}
          imagePullPolicy: {{ $.Values.imagePullPolicy }}
          # An image need have no shell. The agent's static probe does nothing until its input has a byte.
          command: [/dev/slurmvis/slurmvis-gate, probe]
          stdin: true
          workingDir: /
          env: [{name: NVIDIA_VISIBLE_DEVICES, value: void}]
          resources:
            requests: {memory: "0"}
            limits: {memory: 64Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts: [{name: programs, mountPath: /dev/slurmvis, readOnly: true}]
        {{- end }}
      volumes:
        - {name: programs, hostPath: {path: {{ printf "%s/bin" $.Values.nodeAgent.installDir | quote }}, type: Directory}}
{{- end }}
