# Full image references. An empty one is slurmvis/NAME at the chart's version.
images:
  operator: ""
  nodeAgent: ""
  gateway: ""
  desktop: ""
  blender: ""
imagePullPolicy: IfNotPresent
# Names of registry Secrets in the release's namespace, for the chart's own pods.
imagePullSecrets: []

# debug, info, warn or error.
logLevel: info

slurm:
  # Required: one or more slurmrestd URLs of the same cluster. When one fails, the next takes over.
  urls: []
  # Required, one of the two, in the release's namespace. Either can be rotated without a restart.
  # The site's HS256 key, from which the operator makes a short-lived token for each call:
  jwtKeySecret: {name: "", key: jwt_hs256.key}
  # Or a token of SlurmUser, as `scontrol token` prints it:
  tokenSecret: {name: "", key: token}
  # A ConfigMap with the PEM certificates of a private authority, for https URLs.
  caConfigMap: {name: "", key: ca.crt}
  # SlurmUser in slurm.conf. The operator polls as this user, and no tenant may be it.
  slurmUser: slurm
  # Users' home folders on the nodes; %u is the user. A VisTenant can name another.
  homePattern: /home/%u
  # The PATH of the batch script, which needs getent and, on several nodes, srun.
  jobPath: /usr/local/bin:/usr/bin:/bin
  # For one call. slurmrestd itself takes up to 20 s to give up on its controller.
  timeoutSeconds: 30
  # The pause between two polls of all jobs' states.
  pollMillis: 1000
  maxCallsPerSecond: 100

ssh:
  # The host that users ssh to, for the tunnel command in status. Empty if they can ssh to the nodes themselves.
  loginHost: ""
  port: 22
  # Up to two hosts that ssh must pass first, outermost first, as host or host:port.
  jumpHosts: []

# What a session gets when it, its profile and its tenant say nothing. Any launch field of a session can go here.
defaults:
  slurm:
    nodes: 1
    gpusPerNode: 1
    cpusPerTask: 4
    memory: 16G
    timeLimit: 4h
  display:
    backend: Xorg
    resolution: 1920x1080

# The VisProfiles that the chart installs, by name. Set one to null to leave it out.
profiles:
  desktop:
    description: A desktop with a terminal
  blender:
    description: Blender on a desktop
    # An image that is the name of an entry of `images` stands for that entry.
    app: {image: blender, command: [blender]}

sessions:
  # Where the sessions' pods run. Tenants must have no rights there.
  namespace: slurmvis-sessions
  # How long a job waits for its node's agent to answer, and then for the session to be ready.
  agentDeadlineSeconds: 60
  startDeadlineSeconds: 600
  # From SIGTERM to SIGKILL for the app. Keep it below Slurm's KillWait.
  gracePeriodSeconds: 20
  # How long before the time limit the user is warned, on screen and by mail. 0 for no warning.
  warnBeforeEndSeconds: 300
  # The runtime class that brings NVIDIA's driver into a container. Empty if that is the nodes' default runtime.
  runtimeClassName: nvidia
  # For session pods and agents. The kubelet never evicts a critical pod.
  priorityClassName: system-node-critical
  # The nodes' file systems that an app with an image sees, at the same paths. Homes must be among them.
  mounts: [/home]
  readOnlyMounts: []
  # With any other policy, a user who knows its name can run a private image that someone else has pulled.
  appPullPolicy: Always
  # Names of registry Secrets in the sessions' namespace, for the desktop image and the profiles' images.
  imagePullSecrets: []
  # Images to keep on every GPU node, so that no job holds a GPU during a pull: references, or names of entries of
  # `images`, such as [desktop, blender].
  prePull: []
  # Each desktop takes a port of its node, from this one up.
  firstVncPort: 5901
  # Further options for the srun that starts ParaView and PerTask apps, such as --mpi=pmix.
  srunOptions: []

rendering:
  # The X driver of the Xorg backend.
  xorgDriver: nvidia
  # Options for every Device section, beside slurmvis's own. An empty value removes one of those.
  xorgOptions: {}
  # Folders that hold the driver's X modules, if not the usual ones of Debian, Ubuntu and RHEL.
  xorgModulePaths: []
  # Renderers that a GPU session may use although they are not NVIDIA's. Only for simulated GPUs.
  allowedSoftwareRenderers: []
  # xorgDriver and xorgOptions for single nodes, by name.
  nodes: {}

mail:
  # The SMTP server. Empty for no mail.
  host: ""
  port: 587
  # starttls, implicit or none.
  tls: starttls
  from: ""
  # Mail for a tenant without an email goes to its Slurm user at this domain.
  domain: ""
  # A Secret with the keys username and password, if the server wants them.
  credentialsSecret: ""

operator:
  # One leads; the others stand by.
  replicas: 1
  nodeSelector: {}
  tolerations: []
  resources:
    requests: {cpu: 100m, memory: 256Mi}
    limits: {memory: 1Gi}

gateway:
  # The address by which users reach it, such as https://vis.example.org. Empty for no gateway.
  url: ""
  # Without TLS, tokens and keystrokes cross the network in the clear, so an http URL needs this.
  allowPlainHttp: false
  # Either of these two serves the URL's host.
  ingress:
    enabled: false
    className: ""
    annotations: {}
    # The certificate. Empty for the controller's default one.
    tlsSecret: ""
  route:
    enabled: false
    # The HTTPS listeners of a Gateway API Gateway, such as {name: web, namespace: edge, sectionName: https}.
    parentRefs: []
  service:
    type: ClusterIP
    port: 80
    nodePort: null
    annotations: {}
  # How many proxies before it add to X-Forwarded-For. If null: one with an Ingress or a route, otherwise none.
  proxies: null
  replicas: 2
  # For each replica. A page takes two.
  maxConnections: 1000
  nodeSelector: {}
  tolerations: []
  resources:
    requests: {cpu: 100m, memory: 256Mi}
    limits: {memory: 1Gi}

nodeAgent:
  # The folder on each GPU node that the agent installs its gate in.
  installDir: /var/lib/slurmvis
  # Holds each session's /tmp. On a local disk, and writable by root alone.
  scratchDir: /var/lib/slurmvis/scratch
  nodeSelector: {slurmvis.dev/node: "true"}
  # A port of the node, for /healthz, /readyz and /metrics.
  statusPort: 9471
  # How many agents an upgrade replaces at a time.
  maxUnavailable: 50%
  env: {}
  resources:
    requests: {cpu: 50m, memory: 128Mi}
    limits: {memory: 512Mi}
