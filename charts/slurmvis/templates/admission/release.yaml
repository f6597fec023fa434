# Helm marks a release "uninstalling" before it runs the guard, leaves it so if the guard refuses, and then refuses every
# upgrade. It only warns if it cannot store that mark, and an uninstall that the guard allows does not need it.
{{ include "slurmvis.policy" (list . "slurmvis-release") }}
spec:
  failurePolicy: Ignore
  matchConstraints:
    namespaceSelector:
      matchLabels: {kubernetes.io/metadata.name: {{ quote .Release.Namespace }}}
    objectSelector:
      matchLabels: {owner: helm, name: {{ quote .Release.Name }}}
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], resources: [secrets], operations: [UPDATE]}
  validations:
    - message: This is harmless. The release keeps its state, so that it can be upgraded if the uninstall is refused.
      expression: object.metadata.?labels.status.orValue('') != 'uninstalling'
