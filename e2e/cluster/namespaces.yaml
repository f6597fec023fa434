# The release's namespace and the tenants'.
apiVersion: v1
kind: Namespace
metadata: {name: slurmvis}
---
apiVersion: v1
kind: Namespace
metadata: {name: alice}
---
apiVersion: v1
kind: Namespace
metadata: {name: bob}
