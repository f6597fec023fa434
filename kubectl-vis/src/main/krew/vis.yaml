apiVersion: krew.googlecontainertools.github.com/v1alpha2
kind: Plugin
metadata:
  name: vis
spec:
  version: v@VERSION@
  shortDescription: Start and open GPU desktops on a Slurm cluster
  description: |
    Starts slurmvis sessions, follows them through Slurm's queue, and opens
    them in a browser, a VNC viewer or ParaView.
  caveats: |
    This plugin needs Java 17 or newer, on the PATH or in JAVA_HOME.
  platforms:
    # On Windows, Krew can link only to an .exe. There, the archive's folder goes on the PATH.
    - selector:
        matchExpressions:
          - {key: os, operator: In, values: [linux, darwin]}
      uri: "@URI@"
      sha256: "@SHA256@"
      bin: kubectl-vis
