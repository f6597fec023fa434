# The chart's values in the lab. `e2e/lab up` adds the images.
imagePullPolicy: IfNotPresent
logLevel: debug
slurm:
  urls: ["http://10.213.0.10:6820"]
  jwtKeySecret: {name: slurm-jwt-key, key: jwt.key}
ssh:
  loginHost: login
mail: {host: 10.213.0.10, port: 25, tls: none, from: slurmvis@lab.test, domain: lab.test}
defaults:
  slurm: {cpusPerTask: 1, memory: 1G, timeLimit: 1h}
operator:
  nodeSelector: {kubernetes.io/hostname: login}
gateway:
  # The lab's network is internal, and its machine reaches this address directly.
  url: http://10.213.0.10:30080
  allowPlainHttp: true
  service: {type: NodePort, nodePort: 30080}
  replicas: 1
  nodeSelector: {kubernetes.io/hostname: login}
sessions:
  runtimeClassName: nvidia
  mounts: [/home]
  # PMIx's shared-memory store is out of reach of a job with a private /tmp.
  srunOptions: [--mpi=pmix, '--export=ALL,PMIX_MCA_gds=hash']
  # The lab has no registry.
  appPullPolicy: IfNotPresent
nodeAgent:
  maxUnavailable: 100%
  # The EGL probe finds the node's Mesa, where a real runtime would have brought in NVIDIA's libraries.
  env:
    LD_LIBRARY_PATH: /proc/1/root/usr/lib/x86_64-linux-gnu
    __EGL_VENDOR_LIBRARY_DIRS: /proc/1/root/usr/share/glvnd/egl_vendor.d
# The GPUs are simulated, so this is the one place where software rendering is right.
rendering:
  xorgDriver: dummy
  allowedSoftwareRenderers: [llvmpipe]
