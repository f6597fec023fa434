# The display and vnc containers of a session. It holds no GPU driver: the container runtime brings the node's.
ARG BASE=debian:13-slim
FROM ${BASE} AS packages

# Xorg is called directly, so no setuid wrapper is installed, and no other setuid bit is kept.
RUN apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
        xserver-xorg-core xserver-xorg-video-dummy x11-xserver-utils xcvt \
        libgl1 libegl1 libglx-mesa0 libgl1-mesa-dri mesa-utils \
        x11vnc jwm xterm dzen2 fonts-dejavu-core fontconfig dmz-cursor-theme \
    && fc-cache \
    && find / -xdev -type f -perm /6000 -exec chmod a-s {} + \
    && rm -rf /var/lib/apt/lists/* /var/log/* /usr/share/doc/* /usr/share/man/* /usr/share/locale/*

FROM ${BASE} AS compiler
RUN apt-get update \
 && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends gcc libc6-dev make \
 && rm -rf /var/lib/apt/lists/*
RUN apt-get update \
 && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends libvncserver-dev libx11-dev \
 && rm -rf /var/lib/apt/lists/*
COPY images/desktop/*.c /src/
RUN gcc -D_GNU_SOURCE -Wall -Wextra -Werror -O2 -shared -fPIC -s -o /src/x11vnc-preload.so /src/*.c -lX11 -lvncserver

FROM packages
COPY --from=compiler /src/x11vnc-preload.so /usr/local/lib/
COPY images/desktop/bin/ /usr/local/bin/
COPY images/desktop/etc/ /etc/slurmvis/
# x11vnc types what a US keyboard lacks by giving it an unused key code. Media keys would take nearly all of those.
RUN sed -i 's/+inet(evdev)//' /usr/share/X11/xkb/rules/evdev
USER 65534:65534
