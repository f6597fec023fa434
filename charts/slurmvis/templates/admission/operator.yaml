# The right to create Secrets everywhere would otherwise include having a token made for any service account.
{{ include "slurmvis.policy" (list . "slurmvis-operator-secrets") }}
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], resources: [secrets], operations: [CREATE, UPDATE]}
  matchConditions:
    - name: the-operator
      expression: {{ include "slurmvis.isFrom" (list . "operator") }}
  validations:
    - message: The operator writes only sessions' passwords and copies of registry Secrets.
      reason: Forbidden
      expression: >-
        object.type in ['Opaque', 'kubernetes.io/dockerconfigjson', 'kubernetes.io/dockercfg']
        && [object, oldObject].all(secret, secret == null || secret.metadata.?labels[?'slurmvis.dev/session-name'].hasValue())
