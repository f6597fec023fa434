# The operator, the gateway and the node agent. Run `mvn package` first; the context is the repository's root.
#   docker build -f images/services/Dockerfile --target operator -t slurmvis/operator .
#   docker build -f images/services/Dockerfile --target gateway -t slurmvis/gateway .
#   docker build -f images/services/Dockerfile --target node-agent -t slurmvis/node-agent .
ARG BASE=debian:13-slim

FROM ${BASE} AS jdk
RUN mkdir -p /usr/share/man/man1 \
 && apt-get update \
 && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends openjdk-21-jdk-headless \
 && rm -rf /var/lib/apt/lists/*
# The class-data archive shortens the start of the JVM. The programs mostly wait, so the options trade peak speed for a
# quick start and a small footprint.
RUN jlink --output /opt/java --strip-java-debug-attributes --no-header-files --no-man-pages --generate-cds-archive \
      --add-options='-XX:+UseSerialGC -Xms16m -XX:MaxRAMPercentage=50 -XX:TieredStopAtLevel=1 -XX:-UsePerfData -XX:+ExitOnOutOfMemoryError' \
      --add-modules java.base,java.logging,java.management,java.naming,java.net.http,java.security.sasl,java.sql,java.xml,jdk.crypto.ec,jdk.httpserver,jdk.management,jdk.net,jdk.unsupported \
 && rm /opt/java/lib/server/classes_nocoops.jsa

FROM ${BASE} AS java
COPY --from=jdk /opt/java /opt/java
ENV PATH=/opt/java/bin:$PATH LANG=C.UTF-8

# .dockerignore keeps our own jars out of lib/, so that a change to them leaves the large layer alone.
FROM java AS operator
USER 65532:65532
ENTRYPOINT ["java", "-cp", "/opt/slurmvis/*:/opt/slurmvis/lib/*", "dev.slurmvis.operator.Main"]
COPY operator/target/lib/ /opt/slurmvis/lib/
COPY crds/target/crds.jar daemon/target/daemon.jar operator/target/operator.jar /opt/slurmvis/

FROM java AS gateway
USER 65532:65532
ENTRYPOINT ["java", "-cp", "/opt/slurmvis/*:/opt/slurmvis/lib/*", "dev.slurmvis.gateway.Main"]
COPY gateway/target/lib/ /opt/slurmvis/lib/
COPY crds/target/crds.jar daemon/target/daemon.jar rfb/target/rfb.jar gateway/target/gateway.jar /opt/slurmvis/

FROM ${BASE} AS compiler
RUN apt-get update \
 && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends gcc libc6-dev make \
 && rm -rf /var/lib/apt/lists/*

FROM compiler AS gate
COPY node-agent/src/main/c/ /src/
RUN mkdir /out && make -C /src OUT=/out

# The dispatcher that finds a driver's EGL. Its package would bring all of Mesa along.
FROM compiler AS egl
RUN apt-get update && apt-get download libegl1 libglvnd0 && for package in *.deb; do dpkg --extract "$package" /egl; done

FROM java AS node-agent
# Its memory is taken from people's jobs, so it keeps a small heap and hands back what it frees.
# A smaller heap and a compiler that waits longer would save some 8 MiB, and slow every start.
ENV MALLOC_ARENA_MAX=1
ENTRYPOINT ["java", "-Xms22m", "-Xmn3m", "-XX:MetaspaceSize=64m", "-XX:MinHeapFreeRatio=10", "-XX:MaxHeapFreeRatio=15", \
  "-XX:-ShrinkHeapInSteps", "-XX:TrimNativeHeapInterval=5000", "-XX:CICompilerCount=1", "-Djdk.reflect.useNativeAccessorOnly=true", \
  "-cp", "/opt/slurmvis/*:/opt/slurmvis/lib/*", "dev.slurmvis.agent.Main"]
COPY --from=egl /egl/usr/lib/ /usr/lib/
COPY node-agent/target/lib/ /opt/slurmvis/lib/
COPY --from=gate /out/ /usr/lib/slurmvis/
COPY node-agent/src/main/sh/ /usr/lib/slurmvis/
COPY crds/target/crds.jar daemon/target/daemon.jar rfb/target/rfb.jar node-agent/target/node-agent.jar /opt/slurmvis/
