# pvserver with four ranks on two nodes, for a ParaView client on your own machine.
apiVersion: slurmvis.dev/v1alpha1
kind: VisSession
metadata:
  name: pvserver
spec:
  slurm:
    nodes: 2
    tasksPerNode: 2
    cpusPerTask: 1
    gpusPerNode: 2
    memory: 2G
  paraview:
    server: {}
  idleTimeout: 1h
