# Generated from the types in crds/. To bring it up to date: mvn -pl crds test -Dregenerate
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: vissessions.slurmvis.dev
  annotations:
    helm.sh/resource-policy: keep
spec:
  group: slurmvis.dev
  scope: Namespaced
  names:
    kind: VisSession
    plural: vissessions
    singular: vissession
    shortNames:
    - vis
  versions:
  - name: v1alpha1
    served: true
    storage: true
    subresources:
      status: {}
    additionalPrinterColumns:
    - name: Phase
      type: string
      jsonPath: .status.phase
      priority: 0
    - name: Job
      type: integer
      jsonPath: .status.job.id
      priority: 0
    - name: Node
      type: string
      jsonPath: .status.job.nodes
      priority: 0
    - name: GPU
      type: string
      jsonPath: ".status.nodes[0].gpus[0].model"
      priority: 0
    - name: Endpoint
      type: string
      jsonPath: ".status.endpoints['vnc','paraview'].address"
      priority: 0
    - name: Ends
      type: string
      jsonPath: .status.job.endsAt
      priority: 0
    - name: Reason
      type: string
      jsonPath: .status.reason
      priority: 0
    - name: Age
      type: date
      jsonPath: .metadata.creationTimestamp
      priority: 0
    - name: Up-to-date
      type: string
      jsonPath: ".status.conditions[?(@.type==\"UpToDate\")].status"
      priority: 1
    - name: Message
      type: string
      jsonPath: .status.message
      priority: 1
    schema:
      openAPIV3Schema:
        type: object
        description: A desktop or a program on the GPUs of one Slurm job. Deleting it cancels the job.
        properties:
          metadata:
            type: object
            properties:
              name:
                type: string
                maxLength: 63
          spec:
            type: object
            properties:
              profile:
                description: The VisProfile whose values fill in what this session leaves unset.
                maxLength: 253
                pattern: "^[-A-Za-z0-9.]*$"
                type: string
              slurm:
                description: What to ask Slurm for.
                type: object
                properties:
                  partition:
                    description: "The partition, or several separated by commas. Slurm's default if unset."
                    maxLength: 256
                    pattern: "^[^\\x00-\\x1f\\x7f]*$"
                    type: string
                  account:
                    description: The account to charge. The user's default if unset.
                    maxLength: 128
                    pattern: "^[^\\x00-\\x1f\\x7f]*$"
                    type: string
                  qos:
                    description: The quality of service. The account's default if unset.
                    maxLength: 128
                    pattern: "^[^\\x00-\\x1f\\x7f]*$"
                    type: string
                  reservation:
                    description: The reservation to run in.
                    maxLength: 128
                    pattern: "^[^\\x00-\\x1f\\x7f]*$"
                    type: string
                  constraint:
                    description: "Features that the nodes must have, as for sbatch --constraint."
                    maxLength: 512
                    pattern: "^[^\\x00-\\x1f\\x7f]*$"
                    type: string
                  nodeList:
                    description: "Nodes to run on, as for sbatch --nodelist, such as gpu[1-2]."
                    maxLength: 1024
                    pattern: "^[^\\x00-\\x1f\\x7f]*$"
                    type: string
                  exclude:
                    description: "Nodes to stay off, as for sbatch --exclude."
                    maxLength: 1024
                    pattern: "^[^\\x00-\\x1f\\x7f]*$"
                    type: string
                  exclusive:
                    description: Shares the nodes with no other job.
                    type: boolean
                  timeLimit:
                    description: "How long the session may run: 90m, 2h30m, or as sbatch spells it (2:00:00, 1-12; 30:00 is thirty minutes). Rounded up to minutes. A shorter limit applies at once."
                    x-kubernetes-int-or-string: true
                    maxLength: 64
                    x-kubernetes-validations:
                    - rule: "string(self).matches(r'(?i)^ *(?:(?:([0-9]{1,8}(?:[.][0-9]{1,3})?) *(days?|d|hours?|hrs?|h|minutes?|mins?|m|seconds?|secs?|s) *){1,4}|[0-9]{1,4}-[0-9]{1,4}(?::[0-9]{1,2}){0,2}|[0-9]{1,6}(?::[0-9]{1,2}){1,2}) *$')"
                      message: "give the time with units, such as 90m or 2h30m, or as sbatch spells it, such as 2:00:00 or 1-12; a bare number is ambiguous"
                  nodes:
                    description: How many nodes. The desktop is on the first.
                    maximum: 256
                    minimum: 1
                    type: integer
                  cpusPerTask:
                    description: CPUs for each task.
                    maximum: 4096
                    minimum: 1
                    type: integer
                  memory:
                    description: "Memory on each node. Units are powers of 1024, as in sbatch: 16G, 16gb and 16Gi are the same."
                    x-kubernetes-int-or-string: true
                    maxLength: 64
                    x-kubernetes-validations:
                    - rule: "string(self).matches(r'(?i)^ *([0-9]{1,10}(?:[.][0-9]{1,3})?) *([kmgt])i?b? *$')"
                      message: "give the memory with a unit, such as 512M, 16G or 16Gi; a bare number is ambiguous"
                  gpusPerNode:
                    description: GPUs on each node. 0 asks for software rendering.
                    maximum: 64
                    minimum: 0
                    type: integer
                  gpuType:
                    description: "The type of GPU as Slurm names it, such as a40. Any type if unset."
                    maxLength: 128
                    pattern: "^[-A-Za-z0-9_.+]*$"
                    type: string
                  requeue:
                    description: "Starts again, with a new desktop, after preemption or a node failure. If unset, true only for a ParaView batch."
                    type: boolean
                  tasksPerNode:
                    description: "Tasks on each node: ParaView's ranks, or the copies of a PerTask app. 1 if unset."
                    maximum: 1024
                    minimum: 1
                    type: integer
                  tasksPerSocket:
                    description: At most this many of a node's tasks on one socket.
                    maximum: 1024
                    minimum: 1
                    type: integer
                  nicsPerNode:
                    description: "Network cards on each node, of the generic resource `nic`. 0 if unset."
                    maximum: 64
                    minimum: 0
                    type: integer
                  bind:
                    description: Closest gives each task the GPU and the network card nearest to its cores. None if unset.
                    x-kubernetes-int-or-string: true
                    maxLength: 64
                    x-kubernetes-validations:
                    - rule: string(self).matches(r'(?i)^(?:closest|none)$')
                      message: bind is Closest or None
                  after:
                    description: "Jobs and sessions that must end first. For a session only, not for profiles and defaults."
                    items:
                      type: object
                      x-kubernetes-validations:
                      - message: give either job or session
                        rule: has(self.job) != has(self.session)
                      properties:
                        job:
                          description: "The id of a Slurm job, of a whole array, or of one task of an array (4711_3)."
                          x-kubernetes-int-or-string: true
                          maxLength: 64
                          x-kubernetes-validations:
                          - rule: "string(self).matches(r'^[1-9][0-9]{0,9}(?:_(?:[0-9]{1,7}|[*]))?$')"
                            message: "write a job's id, such as 4711 or 4711_3"
                        session:
                          description: The name of a session in this namespace.
                          maxLength: 63
                          pattern: "^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$"
                          type: string
                        when:
                          description: "Succeeded, if unset: it must exit with code 0. Ended: any end will do."
                          x-kubernetes-int-or-string: true
                          maxLength: 64
                          x-kubernetes-validations:
                          - rule: string(self).matches(r'(?i)^(?:succeeded|ended)$')
                            message: when is Succeeded or Ended
                    maxItems: 64
                    type: array
              display:
                description: "The screen, and how it reaches the GPU."
                type: object
                properties:
                  backend:
                    description: "Xorg starts an X server on the GPU. EGL starts none there, and sends OpenGL to the GPU through EGL."
                    x-kubernetes-int-or-string: true
                    maxLength: 64
                    x-kubernetes-validations:
                    - rule: string(self).matches(r'(?i)^(?:xorg|egl)$')
                      message: the backend is Xorg or EGL
                  resolution:
                    description: "WIDTHxHEIGHT, from 320x200 to 8192x8192. An edit applies at once."
                    x-kubernetes-int-or-string: true
                    maxLength: 64
                    x-kubernetes-validations:
                    - rule: "string(self).matches(r'^ *([0-9]{1,5}) *[xX×*] *([0-9]{1,5}) *$')"
                      message: "write a resolution as WIDTHxHEIGHT, such as 1920x1080"
                  vnc:
                    description: "Serves the first node's screen over VNC. If unset, true except with paraview."
                    type: boolean
              modules:
                description: "Environment modules to load for whatever runs in the job, such as paraview/5.13."
                items:
                  type: string
                  maxLength: 256
                  pattern: "^[A-Za-z0-9_.][-A-Za-z0-9_.+/@:=~]*$"
                maxItems: 64
                type: array
              app:
                description: "The program to run. Without one, the session is a desktop with a terminal."
                type: object
                x-kubernetes-validations:
                - message: "give either command or script, not both"
                  rule: '!has(self.command) || !has(self.script)'
                properties:
                  image:
                    description: "The container image to run in; needs command or script. Without an image the program runs on the node itself, in the user's login environment."
                    maxLength: 512
                    pattern: "^[!-~]*$"
                    type: string
                  imagePullSecrets:
                    description: "Names of registry Secrets in the session's namespace, for pulling the image."
                    items:
                      type: string
                      maxLength: 253
                      pattern: "^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$"
                    maxItems: 8
                    type: array
                  command:
                    description: The program and its first arguments. No shell reads them.
                    items:
                      type: string
                      maxLength: 8192
                      pattern: "^[^\\x00]*$"
                    maxItems: 64
                    type: array
                  args:
                    description: Further arguments for the command or the script.
                    items:
                      type: string
                      maxLength: 8192
                      pattern: "^[^\\x00]*$"
                    maxItems: 256
                    type: array
                  script:
                    description: A shell text to run instead of a command.
                    maxLength: 65536
                    pattern: "^[^\\x00]*$"
                    type: string
                  env:
                    additionalProperties:
                      type: string
                      maxLength: 8192
                      pattern: "^[^\\x00]*$"
                    description: "Environment variables. Values are taken as they are, with no expansion."
                    maxProperties: 128
                    type: object
                  workingDir:
                    description: "The folder to start in: absolute, or relative to the user's home."
                    maxLength: 1024
                    pattern: "^[^\\x00-\\x1f\\x7f]*$"
                    type: string
                  launch:
                    description: "Once, if unset: on the first node. PerTask: as every task, under srun; not with an image."
                    x-kubernetes-int-or-string: true
                    maxLength: 64
                    x-kubernetes-validations:
                    - rule: string(self).matches(r'(?i)^(?:once|pertask)$')
                      message: launch is Once or PerTask
              paraview:
                description: "ParaView as the program. It takes image, env and workingDir from app."
                type: object
                x-kubernetes-validations:
                - message: "give either server or batch, not both"
                  rule: '!has(self.server) || !has(self.batch)'
                properties:
                  server:
                    description: "Runs pvserver as every task, for a ParaView client elsewhere."
                    type: object
                    properties:
                      connection:
                        description: "Forward, if unset: the client dials through `ssh -L`. Reverse: it listens behind `ssh -R`."
                        x-kubernetes-int-or-string: true
                        maxLength: 64
                        x-kubernetes-validations:
                        - rule: string(self).matches(r'(?i)^(?:forward|reverse)$')
                          message: the connection is Forward or Reverse
                      reverse:
                        description: Where the tunnel of a reverse connection ends.
                        type: object
                        properties:
                          host:
                            description: "One login node, by its own name and not by one that several share."
                            maxLength: 253
                            pattern: "^[A-Za-z0-9:][-A-Za-z0-9_.:]*$"
                            type: string
                          port:
                            description: The port there. One from 20000 to 29999 if unset. An edit applies at once.
                            maximum: 65535
                            minimum: 1024
                            type: integer
                  batch:
                    description: Runs a script with pvbatch as every task.
                    type: object
                    properties:
                      script:
                        description: "The Python file: absolute, or relative to the working directory."
                        maxLength: 1024
                        minLength: 1
                        pattern: "^[^\\x00-\\x1f\\x7f]*$"
                        type: string
                    required:
                    - script
                  executable:
                    description: "The program, if it is not pvserver or pvbatch on the PATH."
                    maxLength: 1024
                    pattern: "^[^\\x00-\\x1f\\x7f]*$"
                    type: string
                  args:
                    description: "Further arguments for pvserver, or the arguments of the batch script."
                    items:
                      type: string
                      maxLength: 8192
                      pattern: "^[^\\x00]*$"
                    maxItems: 256
                    type: array
              idleTimeout:
                description: "Ends the session after this long with no viewer or ParaView client, such as 1h. Off unless set; `never` turns an inherited value off. An edit applies at once."
                x-kubernetes-int-or-string: true
                maxLength: 64
                x-kubernetes-validations:
                - rule: "string(self).matches(r'(?i)^ *(?:(?:([0-9]{1,8}(?:[.][0-9]{1,3})?) *(days?|d|hours?|hrs?|h|minutes?|mins?|m|seconds?|secs?|s) *){1,4}|[0-9]{1,4}-[0-9]{1,4}(?::[0-9]{1,2}){0,2}|[0-9]{1,6}(?::[0-9]{1,2}){1,2}) *$|^ *(?:never|none|off|0) *$')"
                  message: "give the time with units, such as 90m or 2h30m, or as sbatch spells it, such as 2:00:00 or 1-12; a bare number is ambiguous; `never` turns it off"
              stopped:
                description: "True ends the job and keeps the resource. Back to false, the session starts afresh."
                type: boolean
              run:
                description: "Raise it to run again with the present spec, which ends a running job first. Lowering it does nothing. 1 if unset."
                minimum: 0
                type: integer
                maximum: 2147483647
            description: What is wanted.
            default: {}
          status:
            type: object
            properties:
              observedGeneration:
                description: The generation of the spec that this was written for.
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
              phase:
                description: Where the session is in its life.
                enum:
                - Completed
                - Failed
                - Pending
                - Queued
                - Running
                - Starting
                - Stopped
                - Suspended
                type: string
              reason:
                description: "Why, in one word."
                maxLength: 64
                type: string
              message:
                description: "Why, in full, and what to do next."
                maxLength: 4096
                type: string
              attempt:
                description: Rises with each submit to Slurm.
                minimum: 0
                type: integer
                maximum: 2147483647
              plan:
                description: "The request in force, with the profile and all defaults filled in."
                type: object
                properties:
                  slurm:
                    description: The allocation.
                    type: object
                    properties:
                      partition:
                        description: The partition.
                        maxLength: 256
                        type: string
                      account:
                        description: The account.
                        maxLength: 128
                        type: string
                      qos:
                        description: The quality of service.
                        maxLength: 128
                        type: string
                      reservation:
                        description: The reservation.
                        maxLength: 128
                        type: string
                      constraint:
                        description: The nodes' features.
                        maxLength: 512
                        type: string
                      nodeList:
                        description: Nodes to run on.
                        maxLength: 1024
                        type: string
                      exclude:
                        description: Nodes to stay off.
                        maxLength: 1024
                        type: string
                      exclusive:
                        description: Whether the nodes are shared with no other job.
                        type: boolean
                      timeLimitMinutes:
                        description: "The time limit, in minutes."
                        minimum: 1
                        type: integer
                        maximum: 2147483647
                      nodes:
                        description: How many nodes.
                        maximum: 256
                        minimum: 1
                        type: integer
                      cpusPerTask:
                        description: CPUs for each task.
                        minimum: 1
                        type: integer
                        maximum: 2147483647
                      memoryMiB:
                        description: "Memory on each node, in MiB."
                        minimum: 1
                        type: integer
                        maximum: 2147483647
                      gpusPerNode:
                        description: GPUs on each node.
                        maximum: 64
                        minimum: 0
                        type: integer
                      gpuType:
                        description: The type of GPU.
                        maxLength: 128
                        type: string
                      requeue:
                        description: Whether the job starts again after preemption or a node failure.
                        type: boolean
                    required:
                    - exclusive
                    - timeLimitMinutes
                    - nodes
                    - cpusPerTask
                    - memoryMiB
                    - gpusPerNode
                    - requeue
                  display:
                    description: The screen.
                    type: object
                    properties:
                      backend:
                        description: How the session reaches the GPU.
                        enum:
                        - EGL
                        - Xorg
                        type: string
                      resolution:
                        description: WIDTHxHEIGHT.
                        maxLength: 11
                        pattern: "^ *([0-9]{1,5}) *[xX×*] *([0-9]{1,5}) *$"
                        type: string
                      vnc:
                        description: Whether the first node serves VNC.
                        type: boolean
                    required:
                    - backend
                    - resolution
                    - vnc
                  modules:
                    description: The environment modules to load.
                    items:
                      type: string
                      maxLength: 256
                      pattern: "^[A-Za-z0-9_.][-A-Za-z0-9_.+/@:=~]*$"
                    maxItems: 64
                    type: array
                  app:
                    description: "The program. With neither command nor script, the session is a desktop with a terminal."
                    type: object
                    properties:
                      image:
                        description: "The container image to run in; needs command or script. Without an image the program runs on the node itself, in the user's login environment."
                        maxLength: 512
                        type: string
                      imagePullSecrets:
                        description: "Names of registry Secrets in the session's namespace, for pulling the image."
                        items:
                          type: string
                          maxLength: 253
                        maxItems: 8
                        type: array
                      command:
                        description: The program and its first arguments. No shell reads them.
                        items:
                          type: string
                          maxLength: 8192
                          pattern: "^[^\\x00]*$"
                        maxItems: 64
                        type: array
                      args:
                        description: Further arguments for the command or the script.
                        items:
                          type: string
                          maxLength: 8192
                          pattern: "^[^\\x00]*$"
                        maxItems: 256
                        type: array
                      script:
                        description: A shell text to run instead of a command.
                        maxLength: 65536
                        pattern: "^[^\\x00]*$"
                        type: string
                      env:
                        additionalProperties:
                          type: string
                          maxLength: 8192
                          pattern: "^[^\\x00]*$"
                        description: "Environment variables. Values are taken as they are, with no expansion."
                        maxProperties: 512
                        type: object
                      workingDir:
                        description: "The folder to start in: absolute, or relative to the user's home."
                        maxLength: 1024
                        pattern: "^[^\\x00-\\x1f\\x7f]*$"
                        type: string
                  idleTimeoutSeconds:
                    description: Seconds without a viewer that end the session. Never if unset.
                    minimum: 1
                    type: integer
                    maximum: 2147483647
                  tasks:
                    description: The tasks on each node.
                    type: object
                    properties:
                      perNode:
                        description: How many.
                        minimum: 1
                        type: integer
                        maximum: 2147483647
                      perSocket:
                        description: At most this many on one socket.
                        minimum: 1
                        type: integer
                        maximum: 2147483647
                      nicsPerNode:
                        description: Network cards on each node.
                        minimum: 0
                        type: integer
                        maximum: 2147483647
                      bindClosest:
                        description: Whether each task gets its nearest GPU and network card.
                        type: boolean
                      launchEach:
                        description: "Whether the program runs as every task, and not just once."
                        type: boolean
                    required:
                    - perNode
                    - nicsPerNode
                    - bindClosest
                    - launchEach
                  paraview:
                    description: "ParaView, if it is the program."
                    type: object
                    properties:
                      mode:
                        description: "A server, with the direction of its connection, or a batch."
                        enum:
                        - Batch
                        - Forward
                        - Reverse
                        type: string
                      executable:
                        description: The program.
                        maxLength: 1024
                        pattern: "^[^\\x00-\\x1f\\x7f]*$"
                        type: string
                      args:
                        description: "Its further arguments, or its script's."
                        items:
                          type: string
                          maxLength: 8192
                          pattern: "^[^\\x00]*$"
                        maxItems: 256
                        type: array
                      script:
                        description: The script of a batch.
                        maxLength: 1024
                        pattern: "^[^\\x00-\\x1f\\x7f]*$"
                        type: string
                      reverseHost:
                        description: The login node of a reverse connection.
                        maxLength: 253
                        pattern: "^[A-Za-z0-9:][-A-Za-z0-9_.:]*$"
                        type: string
                      reversePort:
                        description: "The port there, if one was named."
                        maximum: 65535
                        minimum: 1024
                        type: integer
                    required:
                    - mode
                    - executable
                required:
                - slurm
                - display
                - app
                - tasks
              job:
                description: The Slurm job of the present attempt.
                type: object
                properties:
                  id:
                    description: Slurm's id for the job. Unset until Slurm has accepted it.
                    minimum: 1
                    type: integer
                    maximum: 9007199254740991
                  user:
                    description: The user that the job was submitted as.
                    maxLength: 128
                    pattern: "^[A-Za-z0-9_][-A-Za-z0-9_.@]*$"
                    type: string
                  uid:
                    description: "That user's numeric id, according to Slurm."
                    minimum: 0
                    type: integer
                    maximum: 9007199254740991
                  state:
                    description: "Slurm's state, such as PENDING, with any flags after a plus sign."
                    maxLength: 256
                    type: string
                  restarts:
                    description: How often Slurm has requeued the job.
                    minimum: 0
                    type: integer
                    maximum: 2147483647
                  nodes:
                    description: "The job's nodes, as Slurm abbreviates them."
                    maxLength: 1024
                    type: string
                  submittedAt:
                    description: When the operator set out to submit the job.
                    format: date-time
                    type: string
                    maxLength: 30
                    pattern: "^\\d{4}-\\d\\d-\\d\\dT([01]\\d|2[0-3]):[0-5]\\d:[0-5]\\d(\\.\\d{1,9})?Z$"
                  startsAt:
                    description: "When the job started or, while it waits, Slurm's estimate."
                    format: date-time
                    type: string
                    maxLength: 30
                    pattern: "^\\d{4}-\\d\\d-\\d\\dT([01]\\d|2[0-3]):[0-5]\\d:[0-5]\\d(\\.\\d{1,9})?Z$"
                  readyAt:
                    description: When the session first became ready in this job.
                    format: date-time
                    type: string
                    maxLength: 30
                    pattern: "^\\d{4}-\\d\\d-\\d\\dT([01]\\d|2[0-3]):[0-5]\\d:[0-5]\\d(\\.\\d{1,9})?Z$"
                  endsAt:
                    description: "When the time limit falls, or when the job ended. Unset while it waits or is suspended."
                    format: date-time
                    type: string
                    maxLength: 30
                    pattern: "^\\d{4}-\\d\\d-\\d\\dT([01]\\d|2[0-3]):[0-5]\\d:[0-5]\\d(\\.\\d{1,9})?Z$"
                  endingSince:
                    description: When the operator learned that the job is on its way out.
                    format: date-time
                    type: string
                    maxLength: 30
                    pattern: "^\\d{4}-\\d\\d-\\d\\dT([01]\\d|2[0-3]):[0-5]\\d:[0-5]\\d(\\.\\d{1,9})?Z$"
                  cancelReason:
                    description: "Why the operator cancels the job, if it does."
                    maxLength: 64
                    type: string
                  exitCode:
                    description: "The exit code; 128 plus the number of the signal, if one ended the job."
                    type: integer
                    minimum: -2147483647
                    maximum: 2147483647
                  output:
                    description: The file on the cluster that holds the session's output.
                    maxLength: 1024
                    type: string
                  login:
                    description: The ssh command that logs in where that file can be read.
                    maxLength: 2048
                    type: string
                required:
                - restarts
              nodes:
                description: What the agent on each of the job's nodes reports.
                items:
                  type: object
                  properties:
                    name:
                      description: The node's name in Kubernetes.
                      maxLength: 253
                      type: string
                    host:
                      description: The node's host name.
                      maxLength: 253
                      pattern: "^[A-Za-z0-9:][-A-Za-z0-9_.:]*$"
                      type: string
                    address:
                      description: The node's IP address.
                      maxLength: 64
                      type: string
                    attempt:
                      description: The attempt that this entry belongs to.
                      minimum: 0
                      type: integer
                      maximum: 2147483647
                    restarts:
                      description: The job's restart count in the run that this entry belongs to.
                      minimum: 0
                      type: integer
                      maximum: 2147483647
                    state:
                      description: How far the node's part of the session has come.
                      enum:
                      - Ended
                      - Failed
                      - Ready
                      - Starting
                      type: string
                    reason:
                      description: "Why, in one word."
                      maxLength: 64
                      pattern: "^[A-Za-z][A-Za-z0-9]*$"
                      type: string
                    message:
                      description: "Why, in full."
                      maxLength: 2048
                      type: string
                    first:
                      description: "Whether this is the job's first node, which has the desktop."
                      type: boolean
                    pod:
                      description: The session's pod on this node.
                      maxLength: 253
                      type: string
                    display:
                      description: "The X display, such as :1."
                      maxLength: 32
                      type: string
                    renderer:
                      description: The OpenGL renderer that was seen on the display.
                      maxLength: 256
                      type: string
                    openGlVersion:
                      description: The OpenGL version that was seen on the display.
                      maxLength: 256
                      type: string
                    resolution:
                      description: The resolution in force.
                      maxLength: 32
                      type: string
                    gpus:
                      description: The GPUs that Slurm gave the job on this node.
                      items:
                        type: object
                        properties:
                          uuid:
                            description: The GPU's UUID.
                            maxLength: 96
                            type: string
                          pciBusId:
                            description: "Its PCI address, as NVML spells it."
                            maxLength: 32
                            type: string
                          minor:
                            description: The N of /dev/nvidiaN.
                            minimum: 0
                            type: integer
                            maximum: 2147483647
                          model:
                            description: The product name.
                            maxLength: 96
                            type: string
                          numaNode:
                            description: The NUMA node that it is attached to.
                            minimum: 0
                            type: integer
                            maximum: 2147483647
                        required:
                        - uuid
                        - pciBusId
                        - minor
                        - model
                      maxItems: 64
                      type: array
                    vncPort:
                      description: The node's port that serves VNC.
                      maximum: 65535
                      minimum: 1
                      type: integer
                    paraviewPort:
                      description: "The node's port for ParaView clients, in a forward connection."
                      maximum: 65535
                      minimum: 1
                      type: integer
                    paraviewVersion:
                      description: The release of the ParaView server.
                      maxLength: 16
                      type: string
                    checkedInAt:
                      description: When the job checked in with the agent.
                      format: date-time
                      type: string
                      maxLength: 30
                      pattern: "^\\d{4}-\\d\\d-\\d\\dT([01]\\d|2[0-3]):[0-5]\\d:[0-5]\\d(\\.\\d{1,9})?Z$"
                    readyAt:
                      description: When the node's part became ready.
                      format: date-time
                      type: string
                      maxLength: 30
                      pattern: "^\\d{4}-\\d\\d-\\d\\dT([01]\\d|2[0-3]):[0-5]\\d:[0-5]\\d(\\.\\d{1,9})?Z$"
                    exitCode:
                      description: The program's exit code.
                      type: integer
                      minimum: -2147483647
                      maximum: 2147483647
                    outputTail:
                      description: The last lines of output.
                      maxLength: 2048
                      type: string
                  required:
                  - name
                  - attempt
                  - restarts
                  - state
                  - first
                maxItems: 256
                type: array
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys:
                - name
              endpoints:
                description: Where to connect. All but web are set only while the session is ready.
                type: object
                properties:
                  vnc:
                    description: The desktop. Its passwords are in the access Secret.
                    type: object
                    properties:
                      host:
                        description: The node.
                        maxLength: 253
                        type: string
                      port:
                        description: The node's port.
                        type: integer
                        minimum: -2147483647
                        maximum: 2147483647
                      address:
                        description: "Both, as host:port."
                        maxLength: 264
                        type: string
                      tunnel:
                        description: Commands that bring the port to the same port of the user's own machine.
                        type: object
                        properties:
                          openssh:
                            description: For OpenSSH.
                            maxLength: 2048
                            type: string
                          plink:
                            description: For PuTTY's plink.
                            maxLength: 2048
                            type: string
                        required:
                        - openssh
                        - plink
                    required:
                    - host
                    - port
                    - address
                    - tunnel
                  paraview:
                    description: The ParaView server. Its connect id and a .pvsc file are in the access Secret.
                    type: object
                    properties:
                      host:
                        description: "The node; for a reverse connection, the login node."
                        maxLength: 253
                        type: string
                      port:
                        description: The port there.
                        type: integer
                        minimum: -2147483647
                        maximum: 2147483647
                      address:
                        description: "Both, as host:port."
                        maxLength: 264
                        type: string
                      version:
                        description: "The release, whose first two numbers the client's must match."
                        maxLength: 16
                        type: string
                      tunnel:
                        description: Commands that join the port to port 11111 of the user's own machine.
                        type: object
                        properties:
                          openssh:
                            description: For OpenSSH.
                            maxLength: 2048
                            type: string
                          plink:
                            description: For PuTTY's plink.
                            maxLength: 2048
                            type: string
                        required:
                        - openssh
                        - plink
                    required:
                    - host
                    - port
                    - address
                    - version
                    - tunnel
                  web:
                    description: "The gateway's page, if the site has a gateway. It works while the job waits, too."
                    type: object
                    properties:
                      url:
                        description: "Open it with #token= and a token from the access Secret appended."
                        maxLength: 512
                        type: string
                    required:
                    - url
              viewer:
                description: The size that a viewer's window last asked for.
                type: object
                properties:
                  resolution:
                    description: WIDTHxHEIGHT.
                    maxLength: 11
                    pattern: "^ *([0-9]{1,5}) *[xX×*] *([0-9]{1,5}) *$"
                    type: string
                  askedAt:
                    description: When it was asked for. Asking again for the same size counts as a change.
                    format: date-time
                    type: string
                    maxLength: 30
                    pattern: "^\\d{4}-\\d\\d-\\d\\dT([01]\\d|2[0-3]):[0-5]\\d:[0-5]\\d(\\.\\d{1,9})?Z$"
                  attempt:
                    description: The attempt that it was asked of.
                    minimum: 0
                    type: integer
                    maximum: 2147483647
                  restarts:
                    description: The job's restart count in the run that it was asked of.
                    minimum: 0
                    type: integer
                    maximum: 2147483647
                required:
                - resolution
                - askedAt
                - attempt
                - restarts
              secretName:
                description: "The Secret in this namespace that holds password, viewPassword, token and viewToken."
                maxLength: 253
                type: string
              ledger:
                description: The operator's own notes.
                type: object
                properties:
                  run:
                    description: The highest spec.run that has been acted on.
                    type: integer
                    minimum: -2147483647
                    maximum: 2147483647
                  specDigest:
                    description: "A digest of the spec that the plan was made from, less the fields that apply at once."
                    maxLength: 64
                    type: string
                  inherited:
                    description: "What those fields fall back to when the spec leaves them unset, as it was at the submit."
                    type: object
                    properties:
                      resolution:
                        description: WIDTHxHEIGHT.
                        maxLength: 11
                        pattern: "^ *([0-9]{1,5}) *[xX×*] *([0-9]{1,5}) *$"
                        type: string
                      idleTimeoutSeconds:
                        description: "The idle timeout, in seconds."
                        minimum: 1
                        type: integer
                        maximum: 2147483647
                      timeLimitMinutes:
                        description: "The time limit, in minutes."
                        minimum: 1
                        type: integer
                        maximum: 2147483647
                      reversePort:
                        description: The port of a reverse connection.
                        type: integer
                        minimum: -2147483647
                        maximum: 2147483647
                    required:
                    - resolution
                    - timeLimitMinutes
                  surplusPossibleUntil:
                    description: Until when a submit that got no answer may still turn up as a surplus job.
                    format: date-time
                    type: string
                    maxLength: 30
                    pattern: "^\\d{4}-\\d\\d-\\d\\dT([01]\\d|2[0-3]):[0-5]\\d:[0-5]\\d(\\.\\d{1,9})?Z$"
                  needsCleanUp:
                    description: True from the submit until the job's Secrets and pods have been removed.
                    type: boolean
                  tokensFor:
                    description: The run and the rotation that the tokens in the access Secret were made for.
                    maxLength: 64
                    type: string
                  mailed:
                    additionalProperties:
                      type: string
                      maxLength: 64
                    description: "For each kind of mail, the run that it was last sent for."
                    maxProperties: 8
                    type: object
              conditions:
                description: "Ready, Reconciling, Stalled, Finished and UpToDate."
                items:
                  type: object
                  properties:
                    type:
                      description: What the condition is about.
                      maxLength: 64
                      type: string
                    status:
                      description: True or False.
                      maxLength: 7
                      type: string
                    reason:
                      description: "Why, in one word."
                      maxLength: 64
                      type: string
                    message:
                      description: "Why, in full."
                      maxLength: 4096
                      type: string
                    observedGeneration:
                      description: The generation of the spec that this was written for.
                      type: integer
                      minimum: -9007199254740991
                      maximum: 9007199254740991
                    lastTransitionTime:
                      description: When the status last changed.
                      format: date-time
                      type: string
                      maxLength: 30
                      pattern: "^\\d{4}-\\d\\d-\\d\\dT([01]\\d|2[0-3]):[0-5]\\d:[0-5]\\d(\\.\\d{1,9})?Z$"
                  required:
                  - type
                  - status
                  - reason
                  - message
                  - observedGeneration
                  - lastTransitionTime
                maxItems: 16
                type: array
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys:
                - type
            description: What is true.
            default:
              observedGeneration: -1
