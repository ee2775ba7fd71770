package dev.autoload.acceptance.commands;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.acceptance.taps.ScriptedTap;
import dev.autoload.support.DataDirectory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportCommandTest {
    private static final String IN_NAME = "<img src=x onerror=alert(1)>";
    private static final String IN_VALUE = "</pre></title></svg><script>document.title='%s'</script>`<u>`";

    @TempDir
    static Path folder;

    private static DataDirectory data;

    @BeforeAll
    static void makeHistory() throws IOException {
        data = new DataDirectory(folder.resolve("<marquee>"))
                .spec("shop.order", """
                        metadata: {schemaDrift: EVOLVE, lineage: true}
                        attributes:
                          - {name: id, type: long}""")
                .drop("shop/order/" + IN_NAME + ".csv", "id,<blink>\n1,a\n2,b\n" + IN_VALUE + ",c\n")
                .drop(IN_NAME + ".csv", "id\n1\n");
        data.run(1);
        data.run("rebuild", "shop.order");
        new ScriptedTap(data).runs("echo '" + IN_NAME + "' >&2; exit 3").land(1);
        data.drop("shop/order/waits" + IN_NAME + ".csv", "id\n3\n").run("report");
    }

    @Test
    void saysWhatHappenedAndCountsARebuildsRowsOnce() throws IOException {
        assertThat(data.read("datasets/report.html").replaceAll("<[^>]*>", " ").replaceAll("\\s+", " "))
                .contains(
                        "Needs attention",
                        "Rows loaded 2 Rows rejected 1 Files loaded 1 Files waiting 1 Files unresolved 1")
                .contains("shop.order Running", "shop.order.id 1 row", "line 4", "incoming/shop/order/waits")
                .containsPattern("exit code 3.* Sources .* shop Error shop .* never Pipelines")
                .containsPattern("Schema changes shop.order .*blink");
    }

    @Test
    void asksForNothingElseAndEscapesTextFromFiles() throws IOException {
        String page = data.read("datasets/report.html");
        assertThat(page).doesNotContain("http:", "https:", "url(", "<link", "@import");
        assertStaysText(page);
    }

    @Test
    void worksBeforeAnyLoadAndRefusesAFolder(@TempDir Path empty) {
        DataDirectory fresh = new DataDirectory(empty);
        assertThat(fresh.run("report", "--out", "-").out())
                .contains("Healthy", "None yet", "No row was rejected")
                .doesNotContain("Sources");
        assertThat(fresh.run(2, "report", "--out", ".").err()).contains("is not a regular file");
    }

    @Test
    @Tag("servers")
    void markupStaysTextInARealBrowser(@TempDir Path profile) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                System.getProperty("chromium", "chromium"),
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--host-resolver-rules=MAP * ~NOTFOUND",
                "--user-data-dir=" + profile.resolve("profile"),
                "--dump-dom"));
        if (System.getProperty("user.name").equals("root")) {
            command.add("--no-sandbox");
        }
        command.add(data.root().resolve("datasets/report.html").toUri().toString());
        Path dom = profile.resolve("dom.html");
        Process browser = new ProcessBuilder(command)
                .redirectOutput(dom.toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        try {
            assertThat(browser.waitFor(2, TimeUnit.MINUTES)).isTrue();
        } finally {
            browser.destroyForcibly();
        }
        // The browser writes the elements that it made as tags, and text with its brackets escaped.
        assertStaysText(Files.readString(dom));
    }

    private static void assertStaysText(String page) {
        assertThat(page)
                .contains("<svg", "&lt;marquee&gt;", "&lt;img src=x onerror=alert(1)&gt;", "&lt;/svg&gt;&lt;script&gt;")
                .doesNotContain("<img", "<script", "<marquee", "<blink", "<u>");
    }
}
