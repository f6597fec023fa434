package dev.slurmvis.e2e.access;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import dev.slurmvis.api.Links;
import dev.slurmvis.api.Phase;
import dev.slurmvis.e2e.support.Lab;
import dev.slurmvis.e2e.support.LabTest;
import dev.slurmvis.e2e.support.Session;
import dev.slurmvis.rfb.RfbClient;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The page, in real Chromium. Its screenshots are left in e2e/target/page. */
@LabTest
class BrowserIT {
    @AutoClose
    private static final Chromium chromium = Chromium.start();

    private static Tab open(Lab lab, Session session) {
        return Tab.open(
                lab,
                chromium,
                Plugin.of(lab, session.namespace()).run("open", session.name()).output());
    }

    private static void awaitTyped(Lab lab, String text) {
        lab.afterTest(() -> lab.login().sh("rm -f /home/alice/browser.txt"));
        lab.eventually(
                "the shell has written " + text,
                () -> assertThat(lab.login()
                                .run("cat /home/alice/browser.txt")
                                .stdout()
                                .strip())
                        .isEqualTo(text));
    }

    @Test
    void theOwnerTypesPastesResizesAndOutlastsTheGateway(Lab lab) {
        Session session =
                lab.session("alice", "scene", "display: {resolution: 1280x720}").awaitReady();
        Tab tab = open(lab, session).showsTerminal();
        Page page = tab.page();
        assertThat(page.url()).isEqualTo(session.status().endpoints().web().url());
        assertThat(page.locator("#time-left")).containsText("min left");

        page.mouse().click(640, 400);
        tab.type("echo typed >browser.txt\n");
        awaitTyped(lab, "typed");

        // The text gets into the browser's own clipboard as a user's would, and never by the dialog's button.
        page.keyboard().press("F8");
        page.keyboard().press("Tab");
        page.keyboard().press("Tab");
        page.keyboard().press("Enter");
        page.locator("#clipboard-text").fill("echo 'pasted é€ж' >browser.txt");
        page.keyboard().press("Control+a");
        page.keyboard().press("Control+c");
        page.keyboard().press("Escape");
        assertThat(page.locator("canvas").first()).isFocused();
        page.keyboard().press("Control+Shift+V");
        page.waitForTimeout(500); // A paste sends the page no sign that it has arrived.
        tab.type("\n");
        awaitTyped(lab, "pasted é€ж");

        tab.type(
                "clear; glxinfo -B | grep -E 'OpenGL (rend|vers)'; squeue --me; glxgears -geometry 400x330+850+320 &\n");
        tab.showsGears().save("desktop");

        page.setViewportSize(1001, 640);
        tab.hasDesktopOf(1001, 600);
        session.edit("display: {resolution: 1400x900}");
        tab.hasDesktopOf(1400, 900);
        page.setViewportSize(1280, 760);
        tab.hasDesktopOf(1280, 720).showsTerminal().save("resized");

        assertThat(lab.gateway().log(-1)).contains("Admitted").doesNotContain(session.secret(Links.TOKEN));
        lab.gateway().stop();
        tab.says("Reconnecting");
        lab.gateway().start();
        tab.showsTerminal();
        page.mouse().click(300, 300);
        tab.type("echo again >browser.txt\n");
        awaitTyped(lab, "again");

        page.reload();
        tab.showsTerminal();
        lab.login().as("alice").sh("scancel " + session.jobId());
        tab.says("The session has ended").save("ended");
        assertThat(page.locator("#message")).containsText("ancelled");
    }

    @Test
    void linksOpenOnlyWhatTheyAreFor(Lab lab) throws IOException {
        Session bobs = lab.session("bob", "shown", "display: {resolution: 800x600}");
        Session session = lab.session("alice", "shown", "{slurm: {requeue: true}, display: {resolution: 1280x720}}")
                .awaitReady();
        Plugin alice = Plugin.of(lab, "alice");
        Tab owner = open(lab, session).showsTerminal();
        owner.page().mouse().click(640, 400);
        owner.page().locator("#open-share").click();
        owner.save("share");
        String shared = owner.page().locator("#share-link").inputValue();
        owner.page().keyboard().press("Escape");
        assertThat(shared).isEqualTo(alice.run("share", "shown").output());

        Tab guest = Tab.open(lab, chromium, shared).showsTerminal();
        assertThat(guest.page().locator("#view-only")).isVisible();
        guest.page().mouse().click(640, 400);
        guest.type("echo guest >>browser.txt\n");
        try (RfbClient tries = RfbClient.connect(
                alice.connect("shown", "--view-only"), session.secret("viewPassword"), Duration.ofSeconds(30))) {
            tries.type("echo intruder >>browser.txt\n");
            tries.capture();
        }
        owner.type("echo owner >>browser.txt\n");
        awaitTyped(lab, "owner");

        String url = session.status().endpoints().web().url();
        Tab.open(lab, chromium, Links.link(url, bobs.awaitReady().secret(Links.TOKEN)))
                .says("This link does not open the session")
                .save("refused");

        String renewed = alice.run("share", "shown", "--rotate").output();
        guest.says("This link has been withdrawn");
        owner.says("This link has been withdrawn");
        Tab.open(lab, chromium, shared).says("This link does not open the session");
        guest.page().navigate(renewed);
        guest.showsTerminal();

        lab.login().sh("scontrol requeue " + session.jobId());
        guest.says("This run has ended");
        session.await("the next run", status -> status.job().restarts() == 1 && status.phase() == Phase.Running);
        Tab.open(lab, chromium, renewed).says("This link does not open the session");
        guest.page().navigate(alice.run("share", "shown").output());
        guest.showsTerminal();
    }

    @Test
    void behindAnIngressWithTlsItCopiesOutFillsTheScreenAndChangesQuality(Lab lab) {
        lab.apply(lab.login().sh("""
                        cd "$(mktemp -d)" && openssl req -quiet -x509 -newkey rsa:2048 -noenc -keyout key -out crt -subj /CN=%s
                        kubectl create secret tls vis-tls -n slurmvis --key key --cert crt --dry-run=client -o yaml
                        """.formatted(Chromium.INGRESS))).output();
        lab.login().spawn("""
                traefik --providers.kubernetesingress --global.checknewversion=false \
                --entrypoints.web.address=:8443 --entrypoints.web.http.tls""");
        lab.reconfigure("""
                gateway: {url: 'https://%s:8443', allowPlainHttp: false, ingress: {enabled: true, tlsSecret: vis-tls}}
                """.formatted(Chromium.INGRESS));
        Session session = lab.session("alice", "secure", "display: {resolution: 1280x720}")
                .awaitReady();
        Tab tab = open(lab, session);
        Page page = tab.page();
        List<String> sent = new ArrayList<>();
        page.onWebSocket(socket -> socket.onFrameSent(
                frame -> sent.add(frame.text() != null ? "" : HexFormat.of().formatHex(frame.binary()))));
        assertThat(page.reload().securityDetails().subjectName).isEqualTo(Chromium.INGRESS);
        page.context().grantPermissions(List.of("clipboard-read", "clipboard-write"));
        tab.showsTerminal();

        page.mouse().click(640, 400);
        tab.type("clear; yes $(printf '\\303\\251%.0s' {1..99}) | head -n 60; echo shown >browser.txt\n");
        awaitTyped(lab, "shown");
        lab.eventually("the browser's clipboard has the word", () -> {
            page.mouse().dblclick(640, 400);
            page.waitForTimeout(500);
            assertThat(page.evaluate("navigator.clipboard.readText()")).isEqualTo("é".repeat(99));
        });

        page.locator("#quality").selectOption("fast");
        // SetEncodings, with the pseudo-encoding of JPEG quality 3.
        page.waitForCondition(() -> sent.stream().anyMatch(hex -> hex.matches("02.*ffffffe3.*")));

        page.locator("#full-screen").click();
        tab.hasDesktopOf(1280, 760).showsTerminal();
    }

    @Test
    void aWaitingPageSaysWhyAndOpensByItself(Lab lab) {
        lab.repairAfterTest(() -> lab.login().sh("scontrol update partition=vis state=up"));
        lab.login().sh("scontrol update partition=vis state=down");
        Session session = lab.session("alice", "queued", "display: {resolution: 1280x720}");
        session.awaitPhase(Phase.Queued);
        Tab tab = open(lab, session).says("Waiting in the queue");
        assertThat(tab.page().locator("#message")).containsText("artition");
        tab.save("queued");

        lab.login().sh("scontrol update partition=vis state=up");
        tab.showsTerminal();
    }

    @Test
    void markupStaysText(Lab lab) {
        String markup = "<img src=x onerror=alert(1)><b>bold</b>";
        Session session = lab.session(
                        "alice",
                        "markup",
                        "app: {script: \"until rm fail-now; do sleep 0.1; done 2>/dev/null; echo '%s'; exit 3\"}"
                                .formatted(markup))
                .awaitReady();
        Tab tab = open(lab, session).hasDesktopOf(1280, 720);

        lab.login().as("alice").sh("touch /home/alice/fail-now");

        tab.says("The session has failed").save("failed");
        assertThat(tab.page().locator("#message")).containsText(markup);
        assertThat(tab.page().locator("#notice img, #notice b")).hasCount(0);
        String url = tab.page().url().replace("markup", "%3Cb%3Ename");
        assertThat(tab.page().navigate(url).status()).isEqualTo(404);
        assertThat(tab.page().locator("b")).hasCount(0);
    }
}
