apiVersion: slurmvis.dev/v1alpha1
kind: VisTenant
metadata: {name: alice}
spec:
  slurmUser: alice
  subjects: [{kind: User, name: alice}]
---
apiVersion: slurmvis.dev/v1alpha1
kind: VisTenant
metadata: {name: bob}
spec:
  slurmUser: bob
  subjects: [{kind: User, name: bob}]
