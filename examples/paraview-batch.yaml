# A picture of a result, as soon as the session that makes it has succeeded. `after` also takes {job: "4711"}.
apiVersion: slurmvis.dev/v1alpha1
kind: VisSession
metadata:
  name: render
spec:
  slurm:
    after: [{session: simulate}]
    tasksPerNode: 2
    cpusPerTask: 1
    memory: 2G
  paraview:
    batch: {script: render.py}
    args: [result.vtk, result.png]
