# RBAC grants status whole or not at all, and "every right in a namespace" includes it.
{{ include "slurmvis.policy" (list . "slurmvis-status") }}
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
      - {apiGroups: [slurmvis.dev], apiVersions: ["*"], resources: [vissessions/status], operations: [UPDATE]}
  matchConditions:
    - name: not-the-operator
      expression: "!({{ include "slurmvis.isFrom" (list . "operator") }})"
  variables:
    - name: agent
      expression: {{ include "slurmvis.isFrom" (list . "node-agent") }}
    - name: gateway
      expression: {{ include "slurmvis.isFrom" (list . "gateway") }}
    - name: node
      expression: {{ include "slurmvis.callersNode" . }}
    - name: new
      expression: "has(object.status) ? dyn(object.status) : dyn({})"
    - name: old
      expression: "has(oldObject.status) ? dyn(oldObject.status) : dyn({})"
    - name: changed
      expression: >-
        variables.new.filter(key, !(key in variables.old) || variables.old[key] != variables.new[key])
        + variables.old.filter(key, !(key in variables.new))
    - name: newOthers
      expression: variables.new.?nodes.orValue([]).filter(entry, entry.name != variables.node)
    - name: oldOthers
      expression: variables.old.?nodes.orValue([]).filter(entry, entry.name != variables.node)
  validations:
    # Whoever may delete this policy gains nothing by being let through, and may have a backup to restore.
    - message: Only the operator writes a session's status.
      reason: Forbidden
      expression: >-
        variables.agent || variables.gateway
        || authorizer.group('admissionregistration.k8s.io').resource('validatingadmissionpolicies').check('delete').allowed()
    - message: An agent writes only its own node's entry of status.nodes.
      reason: Forbidden
      expression: >-
        !variables.agent || (
          variables.changed.all(key, key == 'nodes')
          && size(variables.newOthers) == size(variables.oldOthers)
          && variables.newOthers.all(entry, entry in variables.oldOthers))
    - message: The gateway writes only status.viewer.
      reason: Forbidden
      expression: "!variables.gateway || variables.changed.all(key, key == 'viewer')"
