# shellcheck shell=bash
# Installs the product as an administrator would.

install_release() {
  local cluster=$ROOT/e2e/cluster
  apply --filename "$cluster/namespaces.yaml" --filename "$cluster/runtime-class.yaml"
  on_host login kubectl --namespace slurmvis create secret generic slurm-jwt-key --from-file /etc/slurm/jwt.key \
    --dry-run=client --output yaml | apply --filename -
  # An interrupted helm leaves a pending revision, which would block every later one.
  kubectl --namespace slurmvis delete secret --selector 'owner=helm,status in (pending-install,pending-upgrade)'
  helm upgrade --install slurmvis "$ROOT/charts/slurmvis" --namespace slurmvis --force-conflicts --history-max 3 \
    --values "$cluster/values.yaml" \
    --set "images.operator=$(content_reference slurmvis/operator)" \
    --set "images.gateway=$(content_reference slurmvis/gateway)" \
    --set "images.nodeAgent=$(content_reference slurmvis/node-agent)" \
    --set "images.desktop=$(content_reference slurmvis/desktop)"
  kubectl wait --for condition=Established --timeout 60s crd --all
  apply --filename "$cluster/tenants.yaml"
}

apply() { kubectl apply --server-side --force-conflicts "$@"; }

await_release() {
  kubectl --namespace slurmvis rollout status deployment,daemonset --timeout "$((2 * LAB_PATIENCE))s" &&
    kubectl wait --for condition=Ready --timeout "${LAB_PATIENCE}s" vistenant alice bob && return
  kubectl --namespace slurmvis logs --selector app.kubernetes.io/name --tail 15 --prefix --ignore-errors
  kubectl --namespace slurmvis get pods --output wide
  return 1
}
