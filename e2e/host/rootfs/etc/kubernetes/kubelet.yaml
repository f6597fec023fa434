apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
authentication:
  x509: {clientCAFile: /etc/lab/shared/ca.crt}
containerRuntimeEndpoint: unix:///run/containerd/containerd.sock
cgroupDriver: cgroupfs
failSwapOn: false
# Makes the kubelet carry on where a container may not change the kernel's settings.
featureGates: {KubeletInUserNamespace: true}
# The lab has no DNS. Without a server to name, the kubelet would keep writing Events about that.
clusterDNS: [127.0.0.1]
resolvConf: ""
# The disk is the developer's, and an image that was collected could not be pulled again.
imageGCHighThresholdPercent: 100
evictionHard: {nodefs.available: 0%, nodefs.inodesFree: 0%, imagefs.available: 0%}
