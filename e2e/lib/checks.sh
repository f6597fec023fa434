# shellcheck shell=bash
# The checks, from the quickest to the slowest.

run_every_check() {
  prepare_machine
  step "Checking the shell scripts" check_shell
  step "Checking the chart" helm lint --strict "$ROOT/charts/slurmvis" --values "$ROOT/e2e/cluster/values.yaml"
  say "Running the linters and the unit tests"
  maven verify
  hosts_are_running || trap 'step "Removing the lab" remove_hosts' EXIT
  LEFT_OUT=slow run_lab_tests '*IT'
  say "Every check has passed"
}

check_shell() {
  local file scripts=()
  cd "$ROOT" || return
  while IFS= read -r -d '' file; do
    if [[ -f $file ]] && [[ $file == *.sh || $(head -n 1 "$file" | tr -d '\0') =~ ^#!.*sh$ ]]; then scripts+=("$file"); fi
  done < <(git ls-files -z --cached --others --exclude-standard)
  "$TOOLS/bin/shellcheck" --external-sources "${scripts[@]}"
}

# run_lab_tests TEST...
run_lab_tests() {
  [[ ${LAB_IMAGES_ARE_BUILT:-} ]] || require_viewers
  up
  say "Running the lab tests"
  maven verify --projects e2e --also-make --activate-profiles lab "-Dit.test=$(IFS=, && echo "$*")" \
    -Dtest=none -Dsurefire.failIfNoSpecifiedTests=false -Dspotless.check.skip "-DexcludedGroups=${LEFT_OUT:-}"
}

require_viewers() {
  require_program chromium chromium
  require_program xtigervncviewer tigervnc-viewer
  require_program Xvfb xvfb
}
