package dev.slurmvis.e2e.access;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import dev.slurmvis.e2e.support.Command;
import dev.slurmvis.e2e.support.Lab;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The machine's own Chromium. It knows one name, that of the lab's ingress. */
record Chromium(Playwright playwright, Browser browser) implements AutoCloseable {
    static final String INGRESS = "vis.lab.test";

    static Chromium start() {
        Playwright playwright = Playwright.create(
                new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
        PlaywrightAssertions.setDefaultAssertionTimeout((double) Lab.PATIENCE.toMillis());
        String program = Command.of("sh", "-c", "command -v chromium").run().output();
        return new Chromium(
                playwright,
                playwright
                        .chromium()
                        .launch(new BrowserType.LaunchOptions()
                                .setExecutablePath(Path.of(program))
                                .setArgs(List.of(
                                        "--no-proxy-server",
                                        "--disable-gpu",
                                        "--disable-quic",
                                        "--host-resolver-rules=MAP " + INGRESS + " 10.213.0.10"))));
    }

    @Override
    public void close() {
        playwright.close();
    }
}
