# shellcheck shell=bash
# What the scripts of a lab host share.
set -euo pipefail

# A volume that all hosts mount. The login host puts the keys there.
export SHARED=/etc/lab/shared

address_of() { awk -v host="$1" '$2 == host { print $1 }' /etc/lab/hosts; }

all_hosts() { awk '{ print $2 }' /etc/lab/hosts; }

# await COMMAND...: retries until the command succeeds, since the daemons announce nothing. In the end it fails
# with the command's own words.
await() {
  local deadline=$((SECONDS + LAB_PATIENCE))
  while ((SECONDS < deadline)); do
    "$@" &>/dev/null && return
    sleep 0.2
  done
  "$@"
}

for part in kernel network keys gpus slurm kubernetes; do
  # shellcheck source=/dev/null
  . "/usr/lib/lab/$part.sh"
done
