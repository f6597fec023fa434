# One image for every host of the lab. The context is this folder plus NVIDIA's nvml.h.
ARG BASE=debian:13-slim
# What the hosts are built on. The virtual machine does without ParaView, which is most of the image.
ARG APPS=paraview

FROM ${BASE} AS compiler
RUN apt-get update \
 && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends gcc libc6-dev make \
 && rm -rf /var/lib/apt/lists/*
COPY src/ nvml.h /src/
RUN cd /src \
 && gcc -Wall -Wextra -Wmissing-prototypes -Werror -O2 -shared -fPIC -Wl,-soname,libnvidia-ml.so.1 \
      -o libnvidia-ml.so.1 nvml.c \
 && gcc -Wall -Wextra -Werror -O2 -static -s -o pause pause.c

# The first process of every pod. The usual one would have to be pulled.
FROM scratch AS pause
COPY --from=compiler /src/pause /pause
USER 65535:65535
ENTRYPOINT ["/pause"]

# The hosts' ParaView, which is also an app image.
FROM ${BASE} AS paraview
RUN apt-get update \
 && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
      libegl1 libgl1-mesa-dri openmpi-bin paraview python3-paraview \
 && rm -rf /var/lib/apt/lists/* /usr/share/doc/*

FROM ${APPS} AS host
RUN apt-get update \
 && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
      containerd containernetworking-plugins curl environment-modules etcd-server iproute2 iptables jq \
      mariadb-server munge openssh-client openssh-server openssl procps runc runit \
      slurm-client slurm-wlm-jwt-plugin slurm-wlm-mysql-plugin slurmctld slurmd slurmdbd slurmrestd \
 && rm -rf /var/lib/apt/lists/*
# Programs for the job to run, and what stands in for a directory service and a root-squashed file system.
# There is no X server and no terminal emulator.
RUN apt-get update \
 && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
      bindfs fuse3 libnss-extrausers libpmix-dev mesa-utils x11-apps x11-utils \
 && rm -rf /var/lib/apt/lists/*
# The site's mail server, a TLS front for slurmrestd, and a registry that a test starts.
RUN apt-get update \
 && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends docker-registry opensmtpd socat \
 && rm -rf /var/lib/apt/lists/*
# Bob comes from a directory service: his uid is large, and he is in none of the files in /etc.
RUN groupadd --gid 3001 lab-a && groupadd --gid 3002 lab-b \
 && groupadd --gid 2001 alice && groupadd --gid 20199891 bob \
 && useradd --no-log-init --create-home --shell /bin/bash --uid 2001 --gid alice --groups lab-a alice \
 && useradd --no-log-init --create-home --shell /bin/bash --uid 20199891 --gid bob --groups lab-b bob \
 && chmod 700 /home/alice /home/bob \
 && for table in passwd group shadow; do \
      grep -E '^(bob|lab-b):' "/etc/$table" >"/var/lib/extrausers/$table" \
      && sed -i -E '/^(bob|lab-b):/d' "/etc/$table" \
      && sed -i "s/^$table:.*/$table: files extrausers/" /etc/nsswitch.conf || exit; \
    done \
 && useradd --system --user-group restd \
 && sed -i 's/^hosts:.*/hosts: files/' /etc/nsswitch.conf \
 && rm -rf /etc/service /etc/cni/net.d && ln -s /run/service /etc/service
COPY --from=compiler /src/libnvidia-ml.so.1 /usr/lib/lab/
COPY rootfs/ /
# The Kubernetes programs are mounted at /opt/tools.
ENV PATH=$PATH:/opt/tools/bin KUBECONFIG=/etc/lab/shared/admin.kubeconfig
CMD ["/usr/lib/lab/boot"]
