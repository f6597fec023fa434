# An application image for the tests and the demo: glxgears, and tools that look at an X display.
FROM slurmvis-lab/desktop-packages:lab
RUN apt-get update \
 && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
      mesa-utils procps x11-apps x11-utils xdotool \
 && rm -rf /var/lib/apt/lists/*
