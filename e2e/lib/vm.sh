# shellcheck shell=bash
# Runs the demo and some lab tests on cgroup v2, in a virtual Debian 13 machine that has no network.

VM=$LAB_CACHE/vm
# What depends on the kind of cgroups: devices, CPUs, accounting and killing.
export ADOPTION_TESTS='FirstSessionIT#twoUsers*+theAppRuns*,EndOfSessionIT#scancel*+sigkill*'

# run_in_vm TEST...
run_in_vm() {
  local results=$ROOT/e2e/target/vm
  prepare_machine
  require_program qemu-system-x86_64 qemu-system-x86
  require_program mke2fs e2fsprogs
  step "Building the jars" build_jars
  step "Building the hosts' image, without ParaView" build_small_host_image
  step "Building the pods' pause image" build_host_image pause
  build_product_images
  step "Fetching what Maven needs for lab tests" fetch_test_runner
  step "Building the machine's disk" build_vm_disk
  step "Packing the checkout, the tools and the images" pack_for_vm "$@"
  say "Booting; the machine's console follows"
  boot_vm
  rm -rf "$results" && mkdir -p "$results"
  tar --extract --no-same-owner --file "$VM/results.tar" --directory "$results"
  rm "$VM"/*.tar
  [[ -e $results/exit-code && $(<"$results/exit-code") == 0 ]] || die "it failed on cgroup v2. The hosts' logs are in $results"
  say "It has passed on cgroup v2. The screenshot is $results/demo.png"
}

build_small_host_image() { build_host_image host --build-arg "APPS=$LAB/base"; }

# Maven fetches its test runner only when it has a class to run. No method of this one matches, so it needs no lab.
fetch_test_runner() {
  maven verify --projects e2e --also-make --activate-profiles lab -Dit.test=LabIT#none -Dtest=none \
    -Dsurefire.failIfNoSpecifiedTests=false -Dfailsafe.failIfNoSpecifiedTests=false -Dspotless.check.skip || true
}

build_vm_disk() {
  local container
  build_image "$LAB/vm" "$ROOT/e2e/vm"
  [[ -e $VM/id && $(<"$VM/id") == "$(image_id "$LAB/vm:lab")" ]] && return
  rm -rf "$VM" && mkdir -p "$VM/root"
  container=$(docker create "$LAB/vm:lab" true)
  docker export "$container" | tar --extract --exclude .dockerenv --directory "$VM/root"
  docker rm "$container"
  cp "$VM"/root/boot/vmlinuz-* "$VM/kernel"
  cp "$VM"/root/boot/initrd.img-* "$VM/initrd"
  mke2fs -q -t ext4 -d "$VM/root" "$VM/root.img" 40G
  rm -rf "$VM/root"
  image_id "$LAB/vm:lab" >"$VM/id"
}

pack_for_vm() {
  local files=$VM/files.tar
  (IFS=, && echo "$*") >"$VM/tests"
  tar --create --file "$files" --directory "$VM" tests
  tar --append --file "$files" --directory "$ROOT" --transform 's,^\.,checkout,S' .
  tar --append --file "$files" --directory "$TOOLS" --transform "s,^\.,.cache/$LAB/tools,S" .
  tar --append --file "$files" --directory "$HOME" .m2/repository
  # shellcheck disable=SC2046 # One word for each image.
  docker save --output "$VM/images.tar" "$LAB/base" "$LAB"/{host,pause,glapp}:lab \
    $(docker images --format '{{.Repository}}:lab' --filter 'reference=slurmvis/*:lab' | grep -v blender)
  truncate --size 0 "$VM/results.tar" && truncate --size 1G "$VM/results.tar"
}

# While it runs, `socat - UNIX:~/.cache/slurmvis-lab/vm/shell` is a root shell in it.
boot_vm() {
  local drive drives=(-drive "file=$VM/root.img,format=raw,if=virtio,snapshot=on,cache=unsafe")
  local engine=(-accel "tcg,thread=multi" -cpu Westmere)
  if [[ -w /dev/kvm ]] && grep -qwE 'vmx|svm' /proc/cpuinfo; then engine=(-accel kvm -cpu host); fi
  for drive in files images results; do drives+=(-drive "file=$VM/$drive.tar,format=raw,if=virtio"); done
  TMPDIR=$VM timeout --foreground 3h qemu-system-x86_64 -machine q35 "${engine[@]}" -smp 2 -m 8G -nic none \
    -nodefaults -display none -serial stdio -serial "unix:$VM/shell,server,nowait" -no-reboot "${drives[@]}" -kernel "$VM/kernel" -initrd "$VM/initrd" \
    -append 'root=/dev/vda rw console=ttyS0 quiet panic=-1 mitigations=off systemd.debug_shell=ttyS1 systemd.run=/usr/local/sbin/run-lab' </dev/null
}
