# Edits an OCI runtime specification. $table is the node's list of GPUs.
def gpus: $table | split("\n")[] | select(startswith("gpu ")) | split(" ")
  | {minor: (.[1] | ltrimstr("minor=") | tonumber), uuid: (.[2] | ltrimstr("uuid="))};

def minors:
  if . == "all" then gpus.minor
  elif . == "none" then empty
  else split(",")[] as $uuid | first(gpus | select(.uuid == $uuid)).minor // error("unknown device: \($uuid)")
  end;

def bind($source; $destination): {$source, $destination, type: "bind", options: ["bind", "ro", "nosuid", "nodev"]};

([.process.env[]? | select(startswith("NVIDIA_VISIBLE_DEVICES=")) | ltrimstr("NVIDIA_VISIBLE_DEVICES=")] | last) as $visible
| if $visible | IN(null, "", "void") then . else
    [($visible | minors | {path: "/dev/nvidia\(.)", minor: .}), {path: "/dev/nvidiactl", minor: 255}
      | . + {type: "c", major: 195}] as $devices
    | .linux.devices = ((.linux.devices // []) + ($devices | map(. + {fileMode: 438, uid: 0, gid: 0})) | unique_by(.path))
    | .linux.resources.devices += ($devices | map({allow: true, type, major, minor, access: "rw"}))
    | .mounts += [bind("/usr/lib/lab/libnvidia-ml.so.1"; "/usr/lib/libnvidia-ml.so.1"), bind("/etc/lab/nvml"; "/etc/lab/nvml")]
  end
