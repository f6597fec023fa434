# Teaches Argo CD the health of sessions and tenants:
#   kubectl -n argocd patch configmap argocd-cm --patch-file argocd-cm.yaml
data:
  resource.customizations.health.slurmvis.dev_VisSession: &health |
    if obj.status == nil or obj.status.observedGeneration ~= obj.metadata.generation then
      return {status = "Progressing", message = "Waiting for the operator"}
    end
    local holds = {}
    for _, condition in ipairs(obj.status.conditions or {}) do
      if condition.status == "True" then
        holds[condition.type] = condition.message
      end
    end
    if holds.Stalled then
      return {status = "Degraded", message = holds.Stalled}
    end
    if obj.status.phase == "Suspended" or obj.status.phase == "Stopped" then
      return {status = "Suspended", message = obj.status.message}
    end
    if holds.Ready or holds.Finished then
      return {status = "Healthy", message = holds.Ready or holds.Finished}
    end
    return {status = "Progressing", message = holds.Reconciling or ""}
  resource.customizations.health.slurmvis.dev_VisTenant: *health
