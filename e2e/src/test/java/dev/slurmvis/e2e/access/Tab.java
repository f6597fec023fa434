package dev.slurmvis.e2e.access;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.ColorScheme;
import dev.slurmvis.e2e.support.Lab;
import java.nio.file.Path;
import java.util.List;

/** A session's page in a browser profile of its own. */
record Tab(Page page) {
    /** Whether the canvas has 500 pixels for which a JavaScript test of r, g and b holds. */
    private static final String SHOWS = """
            () => {
              const canvas = document.querySelector('canvas');
              if (!canvas?.width || !document.getElementById('notice').hidden) return false;
              const data = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data;
              let count = 0;
              for (let i = 0; i < data.length; i += 4) {
                const r = data[i], g = data[i + 1], b = data[i + 2];
                if (%s) count++;
              }
              return count >= 500;
            }""";

    static Tab open(Lab lab, Chromium chromium, String link) {
        BrowserContext profile = chromium.browser()
                .newContext(new Browser.NewContextOptions()
                        .setViewportSize(1280, 760)
                        .setIgnoreHTTPSErrors(true));
        lab.afterTest(profile::close);
        profile.setDefaultTimeout((double) Lab.PATIENCE.toMillis());
        Page page = profile.newPage();
        lab.afterTest(() -> new Tab(page).save("last"));
        page.navigate(link);
        return new Tab(page);
    }

    Tab says(String headline) {
        assertThat(page.locator("#notice")).isVisible();
        assertThat(page.locator("#headline")).hasText(headline);
        return this;
    }

    Tab showsTerminal() {
        return holds(SHOWS.formatted("Math.abs(r - 0x14) + Math.abs(g - 0x18) + Math.abs(b - 0x1f) < 4"));
    }

    Tab showsGears() {
        for (String gear : List.of("r > 128 && r > 2 * (g + b)", "g > 128 && g > 2 * (r + b)")) {
            holds(SHOWS.formatted(gear));
        }
        return this;
    }

    Tab hasDesktopOf(int width, int height) {
        return holds("() => { const c = document.querySelector('canvas'); return c?.width === %d && c.height === %d; }"
                .formatted(width, height));
    }

    void type(String text) {
        page.keyboard().type(text);
    }

    /** Saves the page in light and in dark, for people to look at. */
    void save(String name) {
        for (ColorScheme scheme : List.of(ColorScheme.DARK, ColorScheme.LIGHT)) {
            page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(scheme));
            page.screenshot(
                    new Page.ScreenshotOptions().setPath(Path.of("e2e/target/page", name + "-" + scheme + ".png")));
        }
    }

    // waitForFunction would need eval, which the page's policy forbids.
    private Tab holds(String test) {
        await(test).pollInSameThread().atMost(Lab.PATIENCE).until(() -> (Boolean) page.evaluate(test));
        return this;
    }
}
