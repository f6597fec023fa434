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
                        description: CPUs for each task. A session has one task on each node.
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
                        description: "Starts again, with a new desktop, after preemption or a node failure. False if unset."
                        type: boolean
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
                        description: Serves the first node's screen over VNC. True if unset.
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
                  idleTimeout:
                    description: "Ends the session after this long with no viewer, such as 1h. Off unless set; `never` turns an inherited value off. An edit applies at once."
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
