{{/*
The spec of a pod that runs one class of the operator's doctor package. It ends inside the container, so that the caller
can add to that: include "slurmvis.checkPod" (list . "Doctor")
It runs where the operator does, so that it meets the same network.
*/}}
{{- define "slurmvis.checkPod" -}}
{{- $root := index . 0 -}}
serviceAccountName: slurmvis-doctor
restartPolicy: Never
activeDeadlineSeconds: 280
{{ include "slurmvis.imagePullSecrets" $root.Values.imagePullSecrets }}
nodeSelector: {{ toJson $root.Values.operator.nodeSelector }}
tolerations: {{ toJson $root.Values.operator.tolerations }}
enableServiceLinks: false
securityContext:
  runAsNonRoot: true
  fsGroup: 65532
  seccompProfile: {type: RuntimeDefault}
containers:
  - name: check
    image: {{ include "slurmvis.image" (list $root "operator") | quote }}
    imagePullPolicy: {{ $root.Values.imagePullPolicy }}
    command: [java, -cp, "/opt/slurmvis/*:/opt/slurmvis/lib/*", dev.slurmvis.operator.doctor.{{ index . 1 }}]
    resources: {{ toJson $root.Values.operator.resources }}
    securityContext:
      allowPrivilegeEscalation: false
      readOnlyRootFilesystem: true
      capabilities: {drop: [ALL]}
{{- end }}

{{- define "slurmvis.doctorPod" -}}
{{ include "slurmvis.checkPod" (list . "Doctor") }}
    args: [/etc/slurmvis/operator.yaml, {{ quote .Values.sessions.runtimeClassName }}]
    volumeMounts:
      - {name: config, mountPath: /etc/slurmvis, readOnly: true}
      - {name: slurm, mountPath: /etc/slurmvis-slurm, readOnly: true}
volumes:
  - name: config
    configMap: {name: slurmvis-operator}
  # A missing Secret is a finding, so it must not keep the pod from starting.
  {{- include "slurmvis.slurmVolume" (list . true) | nindent 2 }}
{{- end }}
