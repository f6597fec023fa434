<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.slurmvis</groupId>
    <artifactId>slurmvis</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>gateway</artifactId>

  <properties>
    <novnc.version>1.7.0</novnc.version>
    <esbuild.version>0.28.2</esbuild.version>
    <npm.folder>${project.build.directory}/npm-${novnc.version}-${esbuild.version}</npm.folder>
    <web.output>${project.build.outputDirectory}/web</web.output>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.slurmvis</groupId>
      <artifactId>crds</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.slurmvis</groupId>
      <artifactId>daemon</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.slurmvis</groupId>
      <artifactId>rfb</artifactId>
    </dependency>
    <dependency>
      <groupId>io.fabric8</groupId>
      <artifactId>kubernetes-client</artifactId>
    </dependency>
    <dependency>
      <groupId>io.fabric8</groupId>
      <artifactId>kubernetes-httpclient-okhttp</artifactId>
    </dependency>
    <dependency>
      <groupId>com.squareup.okhttp3</groupId>
      <artifactId>okhttp-jvm</artifactId>
    </dependency>
    <dependency>
      <groupId>io.netty</groupId>
      <artifactId>netty-codec-http</artifactId>
      <version>4.2.21.Final</version>
    </dependency>
    <dependency>
      <groupId>org.awaitility</groupId>
      <artifactId>awaitility</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- noVNC is 54 modules. Bundled with the page's own, they cost the browser one request. -->
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <version>3.1.0</version>
        <executions>
          <execution>
            <id>page</id>
            <phase>generate-resources</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target xmlns:unless="ant:unless">
                <available property="installed" file="${npm.folder}/node_modules/.bin/esbuild"/>
                <exec unless:set="installed" executable="npm" failonerror="true" timeout="300000">
                  <arg line="install --no-save --no-package-lock --no-audit --no-fund --ignore-scripts --loglevel=error"/>
                  <arg value="--prefix=${npm.folder}"/>
                  <arg value="@novnc/novnc@${novnc.version}"/>
                  <arg value="esbuild@${esbuild.version}"/>
                </exec>
                <exec executable="${npm.folder}/node_modules/.bin/esbuild" dir="src/main/web" failonerror="true"
                      timeout="120000">
                  <env key="NODE_PATH" value="${npm.folder}/node_modules"/>
                  <arg line="app.js app.css index.html icon.svg --loader:.html=copy --loader:.svg=copy"/>
                  <arg line="--bundle --format=esm --minify --log-level=warning"/>
                  <arg value="--banner:js=/*! Includes noVNC ${novnc.version}: see /assets/licenses.txt */"/>
                  <arg value="--outdir=${web.output}"/>
                </exec>
                <concat destfile="${web.output}/licenses.txt" encoding="UTF-8" fixlastline="true">
                  <header trimleading="yes">app.js includes noVNC ${novnc.version}, unchanged but minified.
                    Its source is the npm package @novnc/novnc of that version.

                  </header>
                  <filelist dir="${npm.folder}/node_modules/@novnc/novnc"
                            files="LICENSE.txt AUTHORS docs/LICENSE.MPL-2.0 docs/LICENSE.BSD-2-Clause
                                   docs/LICENSE.BSD-3-Clause vendor/pako/LICENSE"/>
                </concat>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
