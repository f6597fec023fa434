# shellcheck shell=bash
# Starts, enters and removes the three hosts.

all_hosts() { cut -d ' ' -f 2 "$HOSTS_FILE"; }

on_host() { docker exec "$LAB-$1" "${@:2}"; }

require_lab() { [[ -e $ACCESS/kubeconfig ]] || die "the lab is not running. Start it with: e2e/lab up"; }

exec_on_host() {
  local options=(--interactive)
  if (($# < 2)) || ! all_hosts | grep -xF -- "$1" >/dev/null; then die "usage: e2e/lab exec login|gpu1|gpu2 COMMAND..."; fi
  require_lab
  if [[ -t 0 && -t 1 ]]; then options+=(--tty); fi
  exec docker exec "${options[@]}" "$LAB-$1" "${@:2}"
}

# Changes whenever running hosts would be out of date.
hosts_fingerprint() {
  { image_id "$LAB/host:lab" && cat "$ROOT"/e2e/src/main/java/dev/slurmvis/e2e/hosts/*; } | sha256sum
}

# The fingerprint is written last, so a lab whose start was interrupted has none.
hosts_are_running() {
  local host
  [[ -e $ACCESS/fingerprint ]] || return
  for host in $(all_hosts); do
    timeout 20 docker exec "$LAB-$host" true &>/dev/null || return
  done
}

start_hosts() {
  if hosts_are_running && [[ $(<"$ACCESS/fingerprint") == "$(hosts_fingerprint)" ]]; then
    step "Starting any daemon that was stopped" resume_daemons
    return
  fi
  step "Removing what is left of an earlier lab" remove_hosts
  step "Starting login, gpu1 and gpu2" create_hosts
  step "Waiting for Slurm and Kubernetes" await_hosts
  fetch_access
  hosts_fingerprint >"$ACCESS/fingerprint"
}

resume_daemons() {
  local host
  for host in $(all_hosts); do on_host "$host" sh -c 'sv up /run/service/* && sv cont /run/service/*'; done
  on_host login bash -c '. /usr/lib/lab/common.sh && await_api_server'
}

create_hosts() {
  docker network create --internal --subnet 10.213.0.0/21 "$LAB"
  TESTCONTAINERS_REUSE_ENABLE=true run_java hosts.StartHosts "$HOSTS_FILE" "$TOOLS"
}

await_hosts() {
  on_host login /usr/lib/lab/await-ready && return
  echo "The daemons' logs are in /var/log/lab of each host: docker exec -it $LAB-login bash"
  return 1
}

fetch_access() {
  install -d -m 700 "$ACCESS"
  on_host login tar --create -C /etc/lab/shared/ssh alice bob known_hosts | tar --extract --no-same-owner -C "$ACCESS"
  on_host login cat /etc/lab/shared/admin.kubeconfig | install -m 600 /dev/stdin "$ACCESS/kubeconfig"
  cat >"$ACCESS/ssh_config" <<END
Host login
  HostName $(awk '$2 == "login" { print $1 }' "$HOSTS_FILE")
  HostKeyAlias login
  UserKnownHostsFile "$ACCESS/known_hosts"
  IdentityFile "$ACCESS/%r"
  IdentitiesOnly yes
  ExitOnForwardFailure yes
END
}

remove_hosts() {
  rm -rf "$ACCESS"
  # Without an engine nothing runs, and the next start removes the remains.
  docker_answers || return 0
  docker ps --all --quiet --filter "name=^$LAB-" | xargs -r docker rm --force --volumes
  docker volume ls --quiet --filter "name=^$LAB-" | xargs -r docker volume rm
  docker network ls --quiet --filter "name=^$LAB\$" | xargs -r docker network rm
}
