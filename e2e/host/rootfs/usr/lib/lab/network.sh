# shellcheck shell=bash
# Pod and Service addresses lie within the Docker network's 10.213.0.0/21, whose firewall drops all others.

export SERVICE_RANGE=10.213.7.0/24 API_SERVICE=10.213.7.1

# The host 10.213.0.1N has the pods 10.213.(N+1).0/24.
pod_range_of() {
  local address
  address=$(address_of "$1")
  echo "10.213.$((${address##*.} - 9)).0/24"
}

prepare_network() {
  local host
  cat /etc/lab/hosts >>/etc/hosts
  echo 1 >/proc/sys/net/ipv4/ip_forward
  for host in $(all_hosts); do
    [[ $host == "$HOSTNAME" ]] || ip route replace "$(pod_range_of "$host")" via "$(address_of "$host")"
  done
  mkdir -p /etc/cni/net.d
  jq -n --arg subnet "$(pod_range_of "$HOSTNAME")" '{cniVersion: "1.0.0", name: "lab", plugins: [{
    type: "bridge", isDefaultGateway: true, hairpinMode: true,
    ipam: {type: "host-local", dataDir: "/run/cni", ranges: [[{$subnet}]]}}]}' >/etc/cni/net.d/lab.conflist
}

run_sshd() {
  mkdir -p /run/sshd
  exec /usr/sbin/sshd -D -e
}

run_smtpd() { exec smtpd -d -f /etc/lab/smtpd.conf; }
