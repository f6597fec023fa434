# Borrows a GPU beyond the lab's limit. When its owner wants it back, the session waits for another and starts afresh.
apiVersion: slurmvis.dev/v1alpha1
kind: VisSession
metadata:
  name: preemptible
spec:
  slurm:
    partition: vis
    account: lab-a
    qos: overcap
    gpuType: a40
    timeLimit: "2:00:00"
    requeue: true
