# shellcheck shell=bash
# Names, places and progress.

# There is one lab on a machine, and its state lies outside the checkout, so that any clone can drive it.
export LAB=slurmvis-lab
export LAB_CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/$LAB
export TOOLS=$LAB_CACHE/tools
# What gives access to the running lab: its kubeconfig and ssh keys.
export ACCESS=$LAB_CACHE/access
export HOSTS_FILE=$ROOT/e2e/host/rootfs/etc/lab/hosts

# Seconds before a wait gives up. An emulated machine needs far more.
export LAB_PATIENCE=${LAB_PATIENCE:-60}

# Testcontainers would pull helper images.
export TESTCONTAINERS_RYUK_DISABLED=true TESTCONTAINERS_CHECKS_DISABLE=true TESTCONTAINERS_HOST_OVERRIDE=127.0.0.1

say() { printf '[%d:%02d] %s\n' $((SECONDS / 60)) $((SECONDS % 60)) "$*" >&2; }

die() {
  echo "e2e/lab: $*" >&2
  exit 1
}

have() { command -v "$1" >/dev/null; }

# step TITLE COMMAND...: announces a command, and shows its output only if it fails.
step() {
  local log status
  log=$(mktemp)
  say "$1"
  # Not `if ! command`, which would turn `set -e` off for everything that the command calls.
  set +e
  (
    set -e
    "${@:2}"
  ) </dev/null &>"$log"
  status=$?
  set -e
  if ((status != 0)); then
    tail -n 60 "$log" >&2
    die "this step failed: $1. Its whole output is in $log"
  fi
  rm "$log"
}

# wait_for_all PID...: fails if any of them does.
wait_for_all() {
  local pid status=0
  for pid; do wait "$pid" || status=$?; done
  return "$status"
}

# become_tool kubectl|helm ARGS...: replaces the shell, so that signals reach the tool.
become_tool() { KUBECONFIG=$ACCESS/kubeconfig KUBECACHEDIR=$ACCESS/cache exec "$TOOLS/bin/$1" "${@:2}"; }

kubectl() (become_tool kubectl "$@")

helm() (become_tool helm "$@")

maven() { (cd "$ROOT" && mvn --batch-mode --no-transfer-progress "$@"); }

# run_java CLASS ARGS...: a program of the e2e module.
run_java() { java -XX:TieredStopAtLevel=1 -cp "$ROOT/e2e/target/e2e.jar:$ROOT/e2e/target/lib/*" "dev.slurmvis.e2e.$1" "${@:2}"; }
