# The chart's values in the lab. `e2e/lab up` adds the images.
imagePullPolicy: IfNotPresent
slurm:
  urls: ["http://10.213.0.10:6820"]
  jwtKeySecret: {name: slurm-jwt-key, key: jwt.key}
ssh:
  loginHost: login
defaults:
  slurm: {cpusPerTask: 1, memory: 1G, timeLimit: 1h}
operator:
  nodeSelector: {kubernetes.io/hostname: login}
sessions:
  runtimeClassName: nvidia
  mounts: [/home]
# The GPUs are simulated, so this is the one place where software rendering is right.
rendering:
  xorgDriver: dummy
  allowedSoftwareRenderers: [llvmpipe]
