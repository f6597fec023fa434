# shellcheck shell=bash
# Every lab makes its own keys.

make_keys() (
  cd "$SHARED" || exit
  [[ ! -e complete ]] || exit 0
  umask 077
  chmod 700 .
  head -c 128 /dev/urandom >munge.key
  head -c 32 /dev/urandom >jwt.key
  make_ssh_keys
  make_kubernetes_keys
  touch complete
)

make_ssh_keys() {
  local name
  mkdir ssh
  for name in host alice bob; do ssh-keygen -q -t ed25519 -N '' -C "$name" -f "ssh/$name"; done
  for name in alice bob; do
    install -d -m 700 -o "$name" -g "$name" "/home/$name/.ssh"
    install -m 600 -o "$name" -g "$name" "ssh/$name.pub" "/home/$name/.ssh/authorized_keys"
  done
  echo "login $(<ssh/host.pub)" >ssh/known_hosts
}

make_kubernetes_keys() {
  local host
  openssl genrsa -out service-accounts.key 2048
  certificate ca /CN=slurmvis-lab -addext keyUsage=critical,keyCertSign
  signed_certificate apiserver /CN=kube-apiserver \
    -addext "subjectAltName=IP:$(address_of login),IP:$API_SERVICE,DNS:kubernetes.default.svc"
  signed_certificate slurmrestd /CN=slurmrestd -addext "subjectAltName=IP:$(address_of login)"
  kubeconfig admin /O=system:masters/CN=admin
  kubeconfig kube-controller-manager /CN=system:kube-controller-manager
  kubeconfig kube-scheduler /CN=system:kube-scheduler
  kubeconfig kube-proxy /CN=system:kube-proxy
  for host in $(all_hosts); do kubeconfig "$host" "/O=system:nodes/CN=system:node:$host"; done
}

# certificate FILE SUBJECT [OPTION...]
certificate() {
  openssl req -quiet -x509 -newkey rsa:2048 -noenc -days 3650 -keyout "$1.key" -out "$1.crt" -subj "$2" "${@:3}"
}

signed_certificate() { certificate "$@" -CA ca.crt -CAkey ca.key -addext basicConstraints=critical,CA:FALSE; }

kubeconfig() {
  signed_certificate "$1" "$2"
  cat >"$1.kubeconfig" <<END
apiVersion: v1
kind: Config
current-context: lab
contexts: [{name: lab, context: {cluster: lab, user: $1}}]
clusters:
  - name: lab
    cluster:
      server: https://$(address_of login):6443
      certificate-authority-data: $(base64 -w 0 ca.crt)
users:
  - name: $1
    user:
      client-certificate-data: $(base64 -w 0 "$1.crt")
      client-key-data: $(base64 -w 0 "$1.key")
END
}
