# shellcheck shell=bash
# Builds jars and images, and copies to each host the images that it lacks.

build_jars() {
  local stamp=$ROOT/e2e/target/lab-jars started
  if [[ -e $stamp && -z $(find "$ROOT"/{,*/}pom.xml "$ROOT"/*/src/main -newer "$stamp" -print -quit) ]]; then return; fi
  started=$(date +@%s.%N)
  maven package -Dmaven.test.skip
  touch --date "$started" "$stamp"
}

# build_image NAME DOCKER_BUILD_ARGS...: makes NAME:lab. The classic builder is the one that every engine has.
build_image() {
  # The virtual machine has no network, and is given the images.
  [[ ! ${LAB_IMAGES_ARE_BUILT:-} ]] || { cat >/dev/null && return; }
  DOCKER_BUILDKIT=0 docker build --force-rm --network host --build-arg "BASE=$LAB/base" --tag "$1:lab" "${@:2}"
}

image_id() { docker image inspect --format '{{slice .Id 7 19}}' "$1"; }

build_host_images() {
  step "Building the hosts' image" build_host_image host
  if [[ ${WITH_BASELINES:-} ]]; then step "Adding the baselines to it" build_image "$LAB/host" "$ROOT/e2e/bench"; fi
  step "Building the pods' pause image" build_host_image pause
}

build_host_image() {
  # The modes are fixed so that the image does not depend on the umask of a checkout.
  tar --create --owner 0 --group 0 --numeric-owner --mode u+rw,go=rX -C "$ROOT/e2e/host" Dockerfile rootfs src \
    -C "$TOOLS"/targets/*/include nvml.h | build_image "$LAB/$1" --target "$1" "${@:2}" -
}

build_product_images() {
  step "Building the desktop image" build_image slurmvis/desktop --file "$ROOT/images/desktop/Dockerfile" "$ROOT"
  step "Building the image of the test programs" build_glapp_image
  step "Building the operator's image" build_service_image operator
  step "Building the gateway's image" build_service_image gateway
  step "Building the node agent's image" build_service_image node-agent
}

build_service_image() { build_image "slurmvis/$1" --file "$ROOT/images/services/Dockerfile" --target "$1" "$ROOT"; }

# It rests on the desktop's packages alone, so it shares their large layer and outlasts changes to the desktop's scripts.
build_glapp_image() {
  build_image "$LAB/desktop-packages" --target packages - <"$ROOT/images/desktop/Dockerfile"
  build_image "$LAB/glapp" "$ROOT/e2e/glapp"
}

# The product's images are tagged by content, so that an upgrade restarts only what has changed.
content_reference() { echo "$1:$(image_id "$1:lab")"; }

distribute_images() {
  local name host pids=()
  for name in slurmvis/{operator,gateway,node-agent,desktop}; do docker tag "$name:lab" "$(content_reference "$name")"; done
  load_images login "$LAB/pause:lab" "$(content_reference slurmvis/operator)" "$(content_reference slurmvis/gateway)" &
  pids+=($!)
  for host in gpu1 gpu2; do
    load_images "$host" "$LAB"/{pause,glapp}:lab \
      "$(content_reference slurmvis/node-agent)" "$(content_reference slurmvis/desktop)" &
    pids+=($!)
  done
  wait_for_all "${pids[@]}"
  for name in slurmvis/{operator,gateway,node-agent,desktop}; do docker rmi "$(content_reference "$name")"; done
}

# load_app_image HOST REFERENCE, with a Dockerfile on standard input.
load_app_image() {
  (($# == 2)) || die "usage: e2e/lab load HOST IMAGE <Dockerfile"
  build_image "${2%:*}" --quiet --tag "$2" -
  load_images "$1" "$2"
}

# load_images HOST REFERENCE...: all in one archive, so that shared layers travel once.
load_images() {
  local host=$1 reference loaded missing=() records=()
  loaded=$(on_host "$host" sh -c 'cat /var/lib/containerd/lab-images 2>/dev/null || true')
  for reference in "${@:2}"; do
    records+=("$reference=$(image_id "$reference")")
    grep -qxF "${records[-1]}" <<<"$loaded" || missing+=("$reference")
  done
  ((${#missing[@]})) || return 0
  docker save "${missing[@]}" | docker exec --interactive "$LAB-$host" ctr --namespace k8s.io images import -
  printf '%s\n' "${records[@]}" | docker exec --interactive "$LAB-$host" tee /var/lib/containerd/lab-images
}
