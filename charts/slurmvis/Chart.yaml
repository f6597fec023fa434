apiVersion: v2
name: slurmvis
description: GPU desktops on a Slurm cluster, as Kubernetes resources
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.30.0-0"
