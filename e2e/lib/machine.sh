# shellcheck shell=bash
# Gives the machine what the lab needs: a few programs, a Docker engine, a Debian 13 image and the Kubernetes programs.

CONDA_PACKAGES=(
  kubernetes-server=1.34 kubernetes-node=1.34 kubernetes-client=1.34 kubernetes-helm=4 cuda-nvml-dev=13 shellcheck=0.11
  traefik=3
)

prepare_machine() {
  [[ $(uname -s) == Linux ]] || die "the lab needs Linux, where the addresses of containers can be reached"
  mkdir -p "$LAB_CACHE"
  require_program javac default-jdk-headless
  require_program mvn maven
  [[ ${LAB_IMAGES_ARE_BUILT:-} ]] || require_program npm npm
  require_program ssh openssh-client
  require_program git git
  require_docker
  require_base_image
  require_tools
}

# require_program PROGRAM DEBIAN_PACKAGE
require_program() {
  have "$1" && return
  if ((EUID != 0)) || ! have apt-get; then die "$1 is missing. Install it (on Debian: $2) and try again"; fi
  step "Installing Debian's package $2 on this machine, for $1" install_package "$2"
}

install_package() {
  apt-get update
  DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=300 install --yes --no-install-recommends "$1"
}

docker_answers() { timeout 20 docker version &>/dev/null; }

require_docker() {
  docker_answers && return
  if ((EUID != 0)) || [[ ${DOCKER_HOST:-} ]]; then die "Docker does not answer. Start it, and see that you may use it"; fi
  require_program dockerd docker.io
  require_program docker docker-cli
  step "Starting the Docker engine" start_docker
}

start_docker() {
  if [[ -d /run/systemd/system ]]; then
    systemctl start docker
    return
  fi
  local engine deadline=$((SECONDS + 90))
  engine=$(command -v dockerd)
  if ! start-stop-daemon --status --exec "$engine"; then
    # A killed engine leaves these behind, and takes any process that has the number now for itself.
    rm -f /run/docker.pid /run/docker/containerd/containerd.pid
    # The lab's network is internal, so the machine's firewall and forwarding can stay as they are.
    start-stop-daemon --start --background --output "$LAB_CACHE/dockerd.log" --exec "$engine" -- \
      --iptables=false --ip-forward=false --ip-masq=false
  fi
  until docker_answers; do
    ((SECONDS < deadline)) || { tail "$LAB_CACHE/dockerd.log" && false; }
    sleep 0.2
  done
}

require_base_image() {
  docker image inspect "$LAB/base" &>/dev/null && return
  say "Looking for the image debian:13-slim"
  if timeout 300 docker pull debian:13-slim &>/dev/null; then
    docker tag debian:13-slim "$LAB/base"
  else
    require_program mmdebstrap mmdebstrap
    step "It cannot be pulled: making a Debian 13 image from packages" bootstrap_base_image
  fi
}

bootstrap_base_image() {
  local archive=$LAB_CACHE/base.tar
  mmdebstrap --variant=apt --dpkgopt=force-unsafe-io --dpkgopt='path-exclude=/usr/share/'{doc,man,locale}'/*' trixie "$archive"
  docker import "$archive" "$LAB/base"
  rm "$archive"
}

require_tools() {
  [[ -e $TOOLS/complete && $(<"$TOOLS/complete") == "${CONDA_PACKAGES[*]}" ]] && return
  step "Installing from conda-forge into $TOOLS: ${CONDA_PACKAGES[*]}" install_tools
}

install_tools() {
  local create=(micromamba create --yes --root-prefix "$LAB_CACHE/conda" --prefix "$TOOLS"
    --override-channels --channel conda-forge "${CONDA_PACKAGES[@]}")
  # Running hosts have the old folder mounted.
  remove_hosts
  rm -rf "$TOOLS"
  if have micromamba; then
    "${create[@]}"
  else
    docker run --rm --network host --user "$(id -u):$(id -g)" --env HOME=/tmp --volume "$LAB_CACHE:$LAB_CACHE" \
      --entrypoint '' mambaorg/micromamba:2 "${create[@]}"
  fi
  rm -rf "$LAB_CACHE/conda"
  echo "${CONDA_PACKAGES[*]}" >"$TOOLS/complete"
}
