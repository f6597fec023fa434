# shellcheck shell=bash
# No driver stands behind these device nodes: one that the cgroup allows opens with ENXIO, any other with EPERM.

make_gpus() {
  local minor
  for minor in 0 1 2 3; do mknod -m 666 "/dev/nvidia$minor" c 195 "$minor"; done
  mknod -m 666 /dev/nvidiactl c 195 255
  for minor in 0 1; do mknod -m 666 "/dev/mlx5_$minor" c 231 $((192 + minor)); done
  ln -sf lab/libnvidia-ml.so.1 /usr/lib/
  mkdir -p /etc/lab/nvml
  sed "s/@N@/0${HOSTNAME#gpu}/" /etc/lab/gpus.template >/etc/lab/nvml/gpus
}
