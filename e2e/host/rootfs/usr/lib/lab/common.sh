# shellcheck shell=bash
# What the scripts of a lab host share.
set -euo pipefail

# A volume that all hosts mount. The login host puts the keys there.
export SHARED=/etc/lab/shared

address_of() { awk -v host="$1" '$2 == host { print $1 }' /etc/lab/hosts; }

all_hosts() { awk '{ print $2 }' /etc/lab/hosts; }

# await COMMAND...: retries until the command succeeds, since the daemons announce nothing. In the end it fails
# with the command's own words. A slow machine tries less often, or its many waiters would starve what they wait for.
await() {
  local deadline=$((SECONDS + LAB_PATIENCE)) tried pause
  while ((SECONDS < deadline)); do
    tried=${EPOCHREALTIME/./}
    "$@" &>/dev/null && return
    pause=$((100000 + 4 * (${EPOCHREALTIME/./} - tried)))
    sleep "$((pause < LAB_PATIENCE * 15000 ? pause : LAB_PATIENCE * 15000))e-6"
  done
  "$@"
}

for part in kernel network keys gpus slurm kubernetes; do
  # shellcheck source=/dev/null
  . "/usr/lib/lab/$part.sh"
done
