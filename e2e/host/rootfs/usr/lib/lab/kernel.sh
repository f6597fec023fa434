# shellcheck shell=bash
# Makes a container look enough like a machine for a kubelet and a slurmd, without changing the real one.

prepare_kernel() {
  # Docker's covers over parts of /proc and /sys.
  findmnt --raw --noheadings --output TARGET | grep -E '^/proc/|^/sys/(firmware|devices)' | sort -r | xargs -r umount
  mount -o remount,rw /sys
  findmnt --raw --noheadings --output TARGET --submounts /sys/fs/cgroup | xargs -n 1 mount -o remount,bind,rw
  ln -sf null /dev/kmsg
  shield_sysctls
  if [[ -e /sys/fs/cgroup/cgroup.controllers ]]; then delegate_cgroup_v2; fi
  mount --make-rshared /
}

# The kubelet sets these for the whole machine, unless it finds the values that it wants.
shield_sysctls() {
  local setting
  for setting in vm kernel; do
    mount --bind -o ro "/proc/sys/$setting" "/proc/sys/$setting"
  done
  for setting in kernel/panic=10 kernel/panic_on_oops=1 vm/overcommit_memory=1; do
    install -D -m 644 <(echo "${setting#*=}") "/run/sysctl/${setting%=*}"
    mount --bind "/run/sysctl/${setting%=*}" "/proc/sys/${setting%=*}"
  done
}

# A cgroup that holds processes cannot pass controllers on. Slurm expects the two names that systemd would use.
delegate_cgroup_v2() {
  local root=/sys/fs/cgroup pid controllers
  mkdir -p "$root/init.scope" "$root/system.slice"
  for pid in 1 $$; do echo "$pid" >"$root/init.scope/cgroup.procs"; done
  controllers=$(sed -E 's/[^ ]+/+&/g' "$root/cgroup.controllers")
  echo "$controllers" >"$root/cgroup.subtree_control"
  echo "$controllers" >"$root/system.slice/cgroup.subtree_control"
}
