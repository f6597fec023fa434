package dev.slurmvis.e2e.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmvis.api.Phase;
import dev.slurmvis.e2e.support.Host;
import dev.slurmvis.e2e.support.Inside;
import dev.slurmvis.e2e.support.Lab;
import dev.slurmvis.e2e.support.LabTest;
import dev.slurmvis.e2e.support.Session;
import dev.slurmvis.e2e.viewer.Pictures;
import dev.slurmvis.rfb.Frame;
import dev.slurmvis.rfb.Keys;
import dev.slurmvis.rfb.RfbClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Programs from any image, and from the node itself. */
@LabTest
class AppsIT {
    private static final String TEXT = "a \"b\" 'c' $(id) `id` %j $HOME\\n";
    private static final String SHOWS_ITS_INPUT = """
              args: ['%1$s', '']
              env: {WORDS: '%1$s', NVIDIA_VISIBLE_DEVICES: all}
              workingDir: with space
              script: |
                printf '[%%s]\\n' "$@" "$WORDS" "$PWD" "$(ls /dev | grep -c 'nvidia[0-9]')"
            """.formatted(TEXT.replace("'", "''"));

    @Test
    void argumentsAndVariablesArriveAsText(Lab lab) {
        lab.login().as("alice").sh("mkdir -p 'with space'");
        Session image = lab.session("alice", "text-image", "app:\n  image: " + Lab.APP_IMAGE + "\n" + SHOWS_ITS_INPUT);
        Session host = lab.session("alice", "text-host", "app:\n" + SHOWS_ITS_INPUT);
        String expected = "[%1$s]\n[]\n[%1$s]\n[/home/alice/with space]\n".formatted(TEXT);

        image.awaitPhase(Phase.Completed);
        host.awaitPhase(Phase.Completed);
        assertThat(image.output()).isEqualTo(expected + "[1]");
        assertThat(host.output()).isEqualTo(expected + "[4]");
    }

    @Test
    void anAppInTheJobHasTheLoginEnvironmentItsModulesAndSharedMemory(Lab lab) {
        Host node = lab.host("gpu1");
        lab.afterTest(
                () -> node.sh("rm -r /usr/share/modules/modulefiles/viewer /etc/profile.d/site.sh /tmp/on-the-node"));
        node.sh("""
                mkdir /usr/share/modules/modulefiles/viewer; touch /tmp/on-the-node
                printf '#%%Module\\nsetenv VIEWER_HOME /opt/viewer\\n' >/usr/share/modules/modulefiles/viewer/1.0
                echo 'export SITE=lab DISPLAY=:99' >/etc/profile.d/site.sh""");
        Session missing = lab.session("bob", "no-module", "{modules: [absent/1], app: {command: [id]}}");
        Inside bob = Inside.of(
                lab.session("bob", "in-job", "slurm: {nodeList: gpu1}\nmodules: [viewer/1.0]\n" + Inside.IN_JOB));

        assertThat(bob.sh("echo $SITE $VIEWER_HOME $SLURM_JOB_ID $PWD $(id -Gn)"))
                .isEqualTo("lab /opt/viewer " + bob.session().jobId() + " /home/bob bob lab-b");
        assertThat(bob.sh("ls /tmp")).as("the job's private /tmp").doesNotContain("on-the-node");
        assertThat(bob.sh("x11perf -repeat 1 -reps 5 -shmput100")).containsPattern("reps @.*ShmPutImage");
        missing.await(
                "the cause",
                status ->
                        status.phase() == Phase.Failed && status.message().contains("cannot load the module absent/1"));
    }

    @Test
    void anImageNeedsNoShellAndNoPasswdFile(Lab lab) {
        // It holds one static program and nothing else.
        Session session = lab.session("bob", "bare-image", "app: {image: 'slurmvis-lab/pause:lab', command: [/pause]}")
                .awaitReady();

        String app = session.host()
                .sh(
                        "pgrep -u bob -fx /pause | while read -r pid; do grep -q slurm /proc/$pid/cgroup && echo $pid; done; true");
        assertThat(session.host().sh("head -n 1 /proc/" + app + "/root/etc/passwd"))
                .startsWith("bob:x:20199891:");
    }

    @Test
    void aPrivateImageIsPulledWithTheSessionsSecret(Lab lab) {
        Host node = lab.host("gpu1");
        String image = "localhost:5000/private:" + System.currentTimeMillis();
        String registry = node.sh("""
                cd "$(mktemp -d)" && perl -e 'print "alice:", crypt("sesame", q($2b$04$) . "." x 22)' >users
                echo "{version: 0.1, storage: {inmemory: {}}, http: {addr: 'localhost:5000'}, auth: {htpasswd: {realm: lab, path: $PWD/users}}}" >config
                setsid docker-registry serve config >log 2>&1 & echo $!""");
        lab.afterTest(() -> node.sh("kill " + registry));
        lab.eventually(
                "the image is pushed",
                () -> assertThat(node.run("ctr -n k8s.io images push --plain-http --user alice:sesame " + image
                                        + " $(ctr -n k8s.io images ls -q | grep lab/pause:)")
                                .succeeded())
                        .isTrue());
        lab.apply(lab.kubectl(
                                "create",
                                "secret",
                                "docker-registry",
                                "private",
                                "-n",
                                "alice",
                                "--docker-server=localhost:5000",
                                "--docker-username=alice",
                                "--docker-password=sesame",
                                "--dry-run=client",
                                "-o",
                                "yaml")
                        .output())
                .output();
        String spec =
                "{slurm: {nodeList: gpu1}, app: {image: '" + image + "', command: [/pause], imagePullSecrets: [%s]}}";

        assertThat(lab.session("bob", "private", spec.formatted(""))
                        .awaitReason("ImagePullFailed")
                        .message())
                .contains(image, "app.imagePullSecrets");
        assertThat(lab.session("alice", "private", spec.formatted("private"))
                        .awaitReady()
                        .pidsOf("pause"))
                .hasSize(1);
    }

    @Test
    void mistakesInTheAppAreNamed(Lab lab) {
        Session command =
                lab.session("alice", "no-command", "app: {image: '" + Lab.APP_IMAGE + "', command: [absent]}");
        Session folder = lab.session(
                "alice", "no-folder", "app: {image: '" + Lab.APP_IMAGE + "', command: [id], workingDir: absent}");

        command.await(
                "the cause",
                status -> status.phase() == Phase.Failed && status.message().contains("cannot run absent"));
        folder.await(
                "the cause",
                status -> status.phase() == Phase.Failed && status.message().contains("/home/alice/absent"));
    }

    @Test
    void anImagesGroupFileGainsTheUserNoGroup(Lab lab) {
        lab.loadImage(
                "gpu1",
                "slurmvis-lab/grouped:lab",
                "FROM " + Lab.APP_IMAGE
                        + "\nRUN echo owner:x:2001:2001::/:/bin/sh >>/etc/passwd && sed -i /^disk:/s/$/owner/ /etc/group");
        Session session = lab.session(
                "alice",
                "grouped",
                "{slurm: {nodeList: gpu1}, app: {image: 'slurmvis-lab/grouped:lab', command: [id]}}");

        assertThat(session.awaitReason("ImageAddsGroups").message()).contains("[6]");
        assertThat(session.output()).doesNotContain("uid=");
    }

    @Test
    void aHomeThatRootCannotEnterWorksAndSoDoesOneMountedLate(Lab lab) {
        // FUSE shuts out root as a root-squashed export does. A mount after the start is what autofs makes.
        Host node = lab.host("gpu1");
        lab.afterTest(() -> node.sh("umount -l /home/late /home/alice; rm -r /srv/alice; rmdir /home/late"));
        node.sh(
                "[ -e /dev/fuse ] || mknod /dev/fuse c 10 229; chmod 666 /dev/fuse; install -d -o alice -m 700 /srv/alice");
        // It shuts out slurmstepd too, as NFS does not. So the agent is held back until the job has its output file.
        String agent = node.sh("pgrep -of '^java .*agent.Main'");
        lab.repairAfterTest(() -> node.sh("kill -CONT " + agent));
        node.sh("kill -STOP " + agent);
        Session session = lab.session("alice", "squashed", "slurm: {nodeList: gpu1}\n" + Inside.IN_IMAGE);
        lab.eventually(
                "the job runs",
                () -> assertThat(node.run("pgrep -f 'gate check-in .*[n]ame=squashed'")
                                .succeeded())
                        .isTrue());
        node.as("alice").sh("bindfs --no-allow-other -o nonempty /srv/alice /home/alice");
        assertThat(node.run("ls /home/alice").error()).contains("Permission denied");

        node.sh("kill -CONT " + agent);
        Inside alice = Inside.of(session);
        assertThat(alice.sh("pwd; touch written")).isEqualTo("/home/alice");
        assertThat(node.sh("ls /srv/alice")).contains("written");

        node.sh("mkdir -p /home/late && mount --bind /etc/slurm /home/late");
        assertThat(alice.sh("ls /home/late")).contains("slurm.conf");
    }

    @Test
    @Tag(Lab.SLOW)
    void blenderOpensFromItsProfileAndObeysTheViewer(Lab lab) throws IOException {
        lab.loadImage("gpu1", "slurmvis/blender:0.1.0", Files.readString(Path.of("images/blender/Dockerfile")));
        Session session = lab.session("alice", "blender", """
                profile: blender
                slurm: {nodeList: gpu1, cpusPerTask: 2, memory: 3G}
                display: {resolution: 1440x900}
                app:
                  args:
                    - --python-expr
                    - |
                      import bpy
                      def count():
                          print("objects", len(bpy.data.objects), flush=True)
                          return 1
                      bpy.app.timers.register(count)
                """).awaitReady();
        RfbClient viewer = session.vnc();
        lab.eventually("Blender runs", () -> assertThat(session.output()).contains("objects 3"));

        lab.eventually("the cube has been copied", () -> {
            // Dismisses the splash screen, then Shift+D and a move.
            viewer.pointer(300, 600, 0);
            viewer.key(Keys.ESCAPE);
            viewer.pointer(600, 450, 0);
            viewer.key(Keys.SHIFT, true);
            viewer.key('D');
            viewer.key(Keys.SHIFT, false);
            viewer.type("y3\n");
            lab.eventually(
                    "a copy",
                    Duration.ofSeconds(20),
                    () -> assertThat(session.output()).contains("objects 4"));
        });
        lab.eventually("the scene shows", () -> {
            Frame frame = viewer.capture();
            Pictures.save(frame, Path.of("e2e/target/blender.png"));
            assertThat(frame.pixel(720, 660) & 0xff)
                    .as("the splash screen has gone")
                    .isGreaterThan(0x30);
        });
    }
}
