<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.slurmvis</groupId>
    <artifactId>slurmvis</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>kubectl-vis</artifactId>

  <properties>
    <!-- Where a site puts the archive, for the Krew manifest. -->
    <plugin.url>https://downloads.example.org</plugin.url>
    <plugin.folder>${project.build.directory}/dist</plugin.folder>
    <plugin.archive>kubectl-vis-${project.version}.zip</plugin.archive>
  </properties>

  <dependencies>
    <!-- Only its records. kubectl does the talking, and starts sooner than any client library would. -->
    <dependency>
      <groupId>dev.slurmvis</groupId>
      <artifactId>crds</artifactId>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>dev.slurmvis</groupId>
      <artifactId>rfb</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.dataformat</groupId>
      <artifactId>jackson-dataformat-yaml</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.datatype</groupId>
      <artifactId>jackson-datatype-jsr310</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifest>
              <mainClass>dev.slurmvis.plugin.Main</mainClass>
              <addClasspath>true</addClasspath>
              <addDefaultImplementationEntries>true</addDefaultImplementationEntries>
            </manifest>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <version>3.1.0</version>
        <executions>
          <execution>
            <id>archive</id>
            <phase>package</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <copy todir="${plugin.folder}" preservelastmodified="true" granularity="0">
                  <fileset dir="src/main/dist"/>
                  <fileset file="../LICENSE"/>
                  <fileset dir="${project.build.directory}" includes="lib/*.jar"/>
                </copy>
                <copy file="${project.build.directory}/kubectl-vis.jar" todir="${plugin.folder}/lib"
                      preservelastmodified="true" granularity="0"/>
                <fixcrlf srcdir="${plugin.folder}" includes="*.cmd" eol="crlf"/>
                <chmod dir="${plugin.folder}" includes="kubectl*-vis" perm="755"/>
                <delete file="${project.build.directory}/${plugin.archive}"/>
                <zip destfile="${project.build.directory}/${plugin.archive}" level="0"
                     modificationtime="${project.build.outputTimestamp}">
                  <zipfileset dir="${plugin.folder}" includes="kubectl*-vis" filemode="755"/>
                  <zipfileset dir="${plugin.folder}" excludes="kubectl*-vis"/>
                </zip>
                <checksum file="${project.build.directory}/${plugin.archive}" algorithm="SHA-256" property="sha256"/>
                <copy file="src/main/krew/vis.yaml" todir="${project.build.directory}" overwrite="true">
                  <filterset>
                    <filter token="VERSION" value="${project.version}"/>
                    <filter token="URI" value="${plugin.url}/${plugin.archive}"/>
                    <filter token="SHA256" value="${sha256}"/>
                  </filterset>
                </copy>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
