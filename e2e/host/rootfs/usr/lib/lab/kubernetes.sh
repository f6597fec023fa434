# shellcheck shell=bash
# Kubernetes' daemons.

await_api_server() { await curl --silent --show-error --fail --cacert "$SHARED/ca.crt" "https://$(address_of login):6443/readyz"; }

run_etcd() { exec etcd --data-dir /var/lib/etcd/lab --unsafe-no-fsync --log-level warn; }

run_kube_apiserver() {
  await curl --silent --show-error --fail http://127.0.0.1:2379/health
  exec kube-apiserver \
    --etcd-servers http://127.0.0.1:2379 \
    --advertise-address "$(address_of login)" \
    --service-cluster-ip-range "$SERVICE_RANGE" \
    --allow-privileged \
    --authorization-mode Node,RBAC \
    --enable-admission-plugins NodeRestriction \
    --client-ca-file "$SHARED/ca.crt" \
    --tls-cert-file "$SHARED/apiserver.crt" --tls-private-key-file "$SHARED/apiserver.key" \
    --kubelet-client-certificate "$SHARED/admin.crt" --kubelet-client-key "$SHARED/admin.key" \
    --kubelet-preferred-address-types InternalIP \
    --service-account-issuer https://kubernetes.default.svc \
    --service-account-key-file "$SHARED/service-accounts.key" \
    --service-account-signing-key-file "$SHARED/service-accounts.key"
}

run_kube_controller_manager() {
  await_api_server
  exec kube-controller-manager --kubeconfig "$SHARED/kube-controller-manager.kubeconfig" \
    --leader-elect=false --secure-port 0 --use-service-account-credentials \
    --root-ca-file "$SHARED/ca.crt" --service-account-private-key-file "$SHARED/service-accounts.key"
}

run_kube_scheduler() {
  await_api_server
  exec kube-scheduler --kubeconfig "$SHARED/kube-scheduler.kubeconfig" --leader-elect=false --secure-port 0
}

run_containerd() { exec containerd; }

run_kubelet() {
  local labels=
  [[ $HOSTNAME == login ]] || labels=slurmvis.dev/node=true
  await_api_server
  exec kubelet --config /etc/kubernetes/kubelet.yaml --kubeconfig "$SHARED/$HOSTNAME.kubeconfig" \
    --node-ip "$(address_of "$HOSTNAME")" --node-labels "$labels"
}

# The zeros leave the machine's own settings alone.
run_kube_proxy() {
  await_api_server
  exec kube-proxy --kubeconfig "$SHARED/kube-proxy.kubeconfig" --oom-score-adj 0 --conntrack-max-per-core 0 \
    --conntrack-tcp-timeout-established 0 --conntrack-tcp-timeout-close-wait 0
}

await_kubernetes() {
  local nodes
  mapfile -t nodes < <(all_hosts)
  await_api_server
  await kubectl wait --for condition=Ready --timeout 30s node "${nodes[@]}"
  await kubectl get serviceaccount default
}
