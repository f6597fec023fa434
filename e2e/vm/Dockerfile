# The root file system of a plain Debian 13 machine: systemd, cgroup v2 and Docker.
ARG BASE=debian:13-slim
FROM ${BASE}
RUN mkdir -p /usr/share/man/man1 && apt-get update \
 && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
      dbus default-jdk-headless docker-cli docker.io git iproute2 linux-image-cloud-amd64 maven openssh-client \
      systemd-sysv udev \
 && rm -rf /var/lib/apt/lists/* /.dockerenv
COPY run /usr/local/sbin/run-lab
