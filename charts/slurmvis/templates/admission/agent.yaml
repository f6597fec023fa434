{{- $sessions := .Values.sessions }}
{{- $paths := list (printf "%s/bin" .Values.nodeAgent.installDir | clean) "/dev/null" "/run/slurmvis/agent" }}
{{- range concat $sessions.mounts $sessions.readOnlyMounts }}
{{- $paths = append $paths (clean .) }}
{{- end -}}
# All agents share one service account, but each token names its pod's node. The shape is that of SessionPod.java, as
# lists of what is allowed, so that a field which Kubernetes gains later is refused.
{{ include "slurmvis.policy" (list . "slurmvis-agent-pods") }}
spec:
  failurePolicy: Fail
  matchConstraints:
    namespaceSelector:
      matchLabels: {kubernetes.io/metadata.name: {{ quote $sessions.namespace }}}
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], resources: [pods], operations: [CREATE, DELETE]}
  matchConditions:
    - name: an-agent
      expression: {{ include "slurmvis.isFrom" (list . "node-agent") }}
  variables:
    - name: deleting
      expression: request.operation == 'DELETE'
    - name: pod
      expression: "dyn(variables.deleting ? oldObject : object)"
    - name: spec
      expression: variables.pod.spec
    - name: session
      expression: variables.pod.metadata.?labels[?'slurmvis.dev/session-uid'].orValue('')
  validations:
    - message: An agent creates and deletes pods on its own node only.
      reason: Forbidden
      expression: variables.spec.?nodeName.orValue('') == {{ include "slurmvis.callersNode" . }}
    - message: A session pod names its session, and has no field but those that the agent sets.
      reason: Forbidden
      expression: >-
        variables.deleting || (
          variables.session.matches('^[-0-9a-f]{36}$')
          && !has(variables.pod.metadata.finalizers) && !has(variables.pod.metadata.ownerReferences)
          && variables.spec.all(key, key in [
            'automountServiceAccountToken', 'containers', 'dnsPolicy', 'enableServiceLinks', 'hostIPC', 'hostNetwork',
            'imagePullSecrets', 'nodeName', 'nodeSelector', 'overhead', 'preemptionPolicy', 'priority',
            'priorityClassName', 'restartPolicy', 'runtimeClassName', 'schedulerName', 'securityContext',
            'serviceAccount', 'serviceAccountName', 'terminationGracePeriodSeconds', 'tolerations', 'volumes'])
          && variables.spec.?serviceAccountName.orValue('default') == 'default'
          && variables.spec.?automountServiceAccountToken.orValue(true) == false
          && variables.spec.?runtimeClassName.orValue('') in ['', {{ toJson $sessions.runtimeClassName }}]
          && variables.spec.containers.all(container, container.all(key, key in [
            'command', 'env', 'image', 'imagePullPolicy', 'name', 'resources', 'securityContext',
            'terminationMessagePath', 'terminationMessagePolicy', 'volumeMounts', 'workingDir'])))
    - message: A session pod runs the gate as an ordinary user, with no privileges.
      reason: Forbidden
      expression: >-
        variables.deleting || (
          variables.spec.securityContext.?runAsUser.orValue(0) > 0
          && variables.spec.securityContext.?seccompProfile.type.orValue('') == 'RuntimeDefault'
          && variables.spec.securityContext.all(key, key in [
            'runAsGroup', 'runAsNonRoot', 'runAsUser', 'seccompProfile', 'supplementalGroups', 'supplementalGroupsPolicy'])
          && variables.spec.containers.all(container,
            container.name in ['display', 'vnc', 'relay', 'app']
            && size(container.?command.orValue([])) == 4
            && container.command[0].endsWith('/slurmvis-gate') && container.command[1] == 'gate'
            && container.?securityContext.allowPrivilegeEscalation.orValue(true) == false
            && container.securityContext.all(key, key in ['allowPrivilegeEscalation', 'capabilities'])
            && container.securityContext.?capabilities.drop.orValue([]) == ['ALL']
            && !has(container.securityContext.capabilities.add)))
    - message: A session pod mounts only its run's folders and the site's file systems.
      reason: Forbidden
      expression: >-
        variables.deleting || variables.spec.?volumes.orValue([]).all(volume,
          has(volume.hostPath) && (
            volume.hostPath.path in {{ toJson $paths }}
            || volume.hostPath.path.matches(
              r'^(/run/slurmvis/runs|{{ clean .Values.nodeAgent.scratchDir | regexQuoteMeta }})/[0-9]+-[0-9]+(/[a-z]+)?$')))
    - message: A session pod uses only its own session's Secrets.
      reason: Forbidden
      expression: >-
        variables.deleting || (
          variables.spec.?imagePullSecrets.orValue([]).all(secret,
            secret.name in {{ toJson $sessions.imagePullSecrets }} || secret.name.startsWith('pull-' + variables.session + '-'))
          && variables.spec.containers.all(container, container.?env.orValue([]).all(entry,
            !has(entry.valueFrom) || (
              container.name in ['vnc', 'relay']
              && entry.valueFrom.?secretKeyRef.name.orValue('') == 'access-' + variables.session))))
---
{{ include "slurmvis.policy" (list . "slurmvis-agent-fitness") }}
spec:
  failurePolicy: Fail
  matchConstraints:
    namespaceSelector:
      matchLabels: {kubernetes.io/metadata.name: {{ quote $sessions.namespace }}}
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], resources: [configmaps], operations: [CREATE, UPDATE]}
  matchConditions:
    - name: an-agent
      expression: {{ include "slurmvis.isFrom" (list . "node-agent") }}
  validations:
    - message: An agent writes only its own node's fitness.
      reason: Forbidden
      expression: object.metadata.name == 'node-' + {{ include "slurmvis.callersNode" . }}
