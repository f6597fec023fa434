# Generated from the types in crds/. To bring it up to date: mvn -pl crds test -Dregenerate
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: vistenants.slurmvis.dev
  annotations:
    helm.sh/resource-policy: keep
spec:
  group: slurmvis.dev
  scope: Cluster
  names:
    kind: VisTenant
    plural: vistenants
    singular: vistenant
  versions:
  - name: v1alpha1
    served: true
    storage: true
    subresources:
      status: {}
    additionalPrinterColumns:
    - name: User
      type: string
      jsonPath: .spec.slurmUser
      priority: 0
    - name: Max sessions
      type: integer
      jsonPath: .spec.maxSessions
      priority: 0
    - name: Ready
      type: string
      jsonPath: ".status.conditions[?(@.type==\"Ready\")].status"
      priority: 0
    - name: Age
      type: date
      jsonPath: .metadata.creationTimestamp
      priority: 0
    schema:
      openAPIV3Schema:
        type: object
        description: Binds the namespace of the same name to a Slurm user. For administrators only.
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
              slurmUser:
                description: The user that the namespace's sessions run as. Never root or Slurm's own user.
                maxLength: 128
                pattern: "^[A-Za-z0-9_][-A-Za-z0-9_.@]*$"
                type: string
              sshUser:
                description: "The name that the user logs in with by ssh, where it is not slurmUser."
                maxLength: 128
                pattern: "^[A-Za-z0-9_][-A-Za-z0-9_.@]*$"
                type: string
              email:
                description: Where to send mail about sessions. The user at the site's mail domain if unset.
                maxLength: 254
                pattern: "^[-A-Za-z0-9_.+'=]+@[-A-Za-z0-9.]+$"
                type: string
              home:
                description: "The user's home folder on the nodes, where the site's pattern does not give it."
                maxLength: 512
                pattern: "^/[^\\x00-\\x1f\\\\]*$"
                type: string
              maxSessions:
                description: How many sessions may be queued or running at once. Further ones wait. No limit if unset.
                minimum: 0
                type: integer
                maximum: 2147483647
              defaults:
                description: Values for whatever a session and its profile leave unset.
                type: object
                x-kubernetes-validations:
                - message: slurm.after belongs in a session
                  rule: '!has(self.slurm) || !has(self.slurm.after)'
                properties:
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
              subjects:
                description: Who may manage the namespace's sessions and read their access Secrets.
                items:
                  type: object
                  properties:
                    kind:
                      description: What the name stands for.
                      enum:
                      - Group
                      - ServiceAccount
                      - User
                      type: string
                    name:
                      description: "The name, as the API server knows it."
                      maxLength: 253
                      minLength: 1
                      type: string
                    namespace:
                      description: A ServiceAccount's namespace. The tenant's own if unset.
                      maxLength: 63
                      pattern: "^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$"
                      type: string
                  required:
                  - kind
                  - name
                maxItems: 64
                type: array
            required:
            - slurmUser
            description: What is wanted.
          status:
            type: object
            properties:
              observedGeneration:
                description: The generation of the spec that this was written for.
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
              conditions:
                description: "Ready, and Reconciling or Stalled while it is false."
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
        required:
        - spec
