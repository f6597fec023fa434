# shellcheck shell=bash
# The benchmarks. Their hosts also have X and VNC servers of their own, so the next `up` replaces them.

# run_benchmarks BENCH...
run_benchmarks() {
  local table=$ROOT/e2e/target/bench.md
  require_program websockify websockify
  require_program socat socat
  mkdir -p "${table%/*}"
  printf '%s\n' '| Median (p95) | slurmvis | Script | Bare | Comparison |' '|---|---|---|---|---|' >"$table"
  WITH_BASELINES=true run_lab_tests "$@"
  cat "$table"
}
