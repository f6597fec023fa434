# The lab's hosts, with what the baselines need: X and VNC servers on the nodes themselves.
FROM slurmvis-lab/host:lab
# The hosts' image has DNS turned off, since the lab's network has none.
RUN sed -i 's/^hosts:.*/hosts: files dns/' /etc/nsswitch.conf && apt-get update \
 && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
      gcc libc6-dev libx11-dev tigervnc-standalone-server x11-xserver-utils x11vnc xserver-xorg-core xserver-xorg-video-dummy \
 && sed -i 's/^hosts:.*/hosts: files/' /etc/nsswitch.conf && rm -rf /var/lib/apt/lists/*
COPY . /opt/bench/
RUN gcc -Wall -Wextra -Werror -O2 -o /usr/local/bin/flip /opt/bench/flip.c -lX11 \
 && x11vnc -storepasswd baseline /opt/bench/password && chmod -R a+rX /opt/bench
