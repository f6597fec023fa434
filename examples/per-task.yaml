# A program on each socket, each with the GPU and the network card nearest to it.
apiVersion: slurmvis.dev/v1alpha1
kind: VisSession
metadata:
  name: per-task
spec:
  slurm:
    tasksPerNode: 2
    tasksPerSocket: 1
    cpusPerTask: 1
    gpusPerNode: 4
    nicsPerNode: 2
    bind: Closest
  display: {vnc: false}
  app:
    launch: PerTask
    script: |
      echo "task $SLURM_PROCID: $CUDA_VISIBLE_DEVICES $DISPLAY $UCX_NET_DEVICES $OMPI_MCA_btl_openib_if_include"
