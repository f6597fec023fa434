# The chart's values for a typical site. charts/slurmvis/values.yaml describes every setting.
slurm:
  urls: [https://slurm.example.org:6820]
  jwtKeySecret: {name: slurm-jwt-key}
  homePattern: /home/%u
ssh:
  loginHost: login.example.org
sessions:
  mounts: [/home]
  prePull: [desktop]
defaults:
  slurm: {partition: vis}
