# The image of the chart's `blender` profile. Like any app image, it needs no X server and no GPU driver.
ARG BASE=debian:13-slim
FROM ${BASE}
RUN apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends blender libegl1 libgl1 \
    && rm -rf /var/lib/apt/lists/* /usr/share/doc/* /usr/share/man/*
USER 65534:65534
