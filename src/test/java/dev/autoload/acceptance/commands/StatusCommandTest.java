package dev.autoload.acceptance.commands;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.autoload.io.Location;
import dev.autoload.ledger.Batch;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.TableAddress;
import dev.autoload.report.monitor.Ledgers;
import dev.autoload.report.monitor.Overview;
import dev.autoload.spec.TableId;
import dev.autoload.spec.project.Project;
import dev.autoload.support.DataDirectory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code status} and {@code errors}. */
class StatusCommandTest {
    private static final String ID_COLUMN = "attributes:\n  - {name: id, type: long}";

    private DataDirectory data;

    @BeforeEach
    void open(@TempDir Path root) {
        data = new DataDirectory(root);
    }

    @Test
    void lookingAtANewDirectoryWritesNothing() throws IOException {
        data.drop("shop/order_1.csv", "id\n1\n");
        assertThat(data.run("status", "--check").out())
                .contains("No pipelines yet", "1 file waiting; it is incoming/shop/order_1.csv");
        assertThat(data.run("errors").out()).isEqualTo("No errors, warnings or rejected rows.\n");
        assertThat(data.files("")).containsExactly("incoming/shop/order_1.csv");
    }

    @Test
    void rejectedRowsAreNoFailureAndCountUntilReplayed() throws IOException {
        data.spec("shop.order", ID_COLUMN)
                .drop("shop/order_1.csv", "id\n1\nx\n")
                .run();
        assertThat(data.run("status", "--check").out())
                .containsPattern("shop.order +Running .* 1 +1 +1 +0 +0\n")
                .contains("1 rejected row to replay");
        assertThat(data.run("status", "--check", "--quiet").all()).isEmpty();

        String replayFile = "datasets/replay/" + data.files("datasets/replay").get(0);
        data.write(replayFile, data.read(replayFile).replace("x", "2")).run("replay");
        assertThat(status().at("/pipelines/0/rowsToReplay").asInt(-1)).isZero();
        assertThat(data.run("errors").out()).contains("line 3", "Read again since");
    }

    @Test
    void anUnresolvedFileFailsTheCheckUntilTheAdviceIsFollowed() throws IOException {
        data.spec("shop.order", ID_COLUMN).drop("shop/order_1.csv", "id\nx\n").run(1);
        assertThat(data.run(1, "status", "--check").out())
                .contains("`autoload dismiss datasets/unresolved/shop/order_1.csv`");
        assertThat(status().at("/pipelines/0/unresolvedFiles").asInt()).isEqualTo(1);
        data.run("dismiss", "datasets/unresolved/shop/order_1.csv");
        data.run("status", "--check");
    }

    @Test
    void aTableWhoseFirstLoadFailedIsInErrorAndARetriedFilesRejectsCountOnce() throws IOException {
        data.spec("shop.order", "metadata: {maxRejected: 1}\n" + ID_COLUMN)
                .drop("shop/order_1.csv", "id\n1\nx\ny\nz\n")
                .run(1);
        assertThat(data.run(1, "status", "--check").out())
                .containsPattern("shop.order +Error +never")
                .containsOnlyOnce("error:");
        assertThat(data.run("status", "--format", "prometheus").out()).containsPattern("state=.error.} 1");

        data.run(1, "retry");
        data.run("retry", "--force", "shop/order_1.csv");

        assertThat(data.run("status", "--check").out()).containsPattern("shop.order +Running .* 1 +1 +3 +0 +0\n");
        assertThat(status().at("/pipelines/0/rowsToReplay").asInt()).isEqualTo(3);
        assertThat(data.run("errors", "--verbose").out()).containsOnlyOnce("line 4");
        data.run("report");
        assertThat(data.read("datasets/report.html")).contains("Rows rejected</span><strong class='warn'>3<");

        data.drop("shop/order_2.csv", "id\nx\n").run(1);
        assertThat(data.run(1, "status", "--check").out()).containsPattern("shop.order +Running");
    }

    @Test
    void haltedAndBrokenPipelinesAreInError() throws IOException {
        data.spec("shop.order", "metadata: {onError: STOP}\n" + ID_COLUMN)
                .drop("shop/order_1.csv", "id\nx\n")
                .drop("shop/order_2.csv", "id\n2\n")
                .run(1);
        data.spec("shop.item", "attributes:\n  - {name: id, type: nonsense}");
        assertThat(data.run(1, "status", "--check").out())
                .containsPattern("shop.item +Error")
                .containsPattern("shop.order +Error")
                .contains("metadata/load/shop/item.sl.yml:5", "autoload validate", "pipeline skip shop.order");
        assertThat(status().at("/waiting").findValuesAsText("file")).contains("datasets/stage/shop/order_2.csv");
    }

    @Test
    void freshnessNoticesAFileThatNeverCameAndOneThatIsLate() throws IOException {
        data.spec("shop.order", "metadata:\n  freshness: {warn: 1h, error: 1d}\n" + ID_COLUMN);
        assertThat(data.run(1, "status", "--check").out()).contains("no file has ever been loaded");

        data.drop("shop/order_1.csv", "id\n1\n").run();
        data.run("status", "--check");
        assertThat(overviewIn(Duration.ofHours(2)).pipelines().get(0).freshness())
                .isEqualTo("late");
        assertThat(overviewIn(Duration.ofHours(2)).isHealthy()).isTrue();
        assertThat(overviewIn(Duration.ofHours(25)).isHealthy()).isFalse();
    }

    @Test
    void anOpenBatchIsInProgressOnlyWhileItsProcessLives() throws IOException {
        TableId order = new TableId("shop", "order");
        try (Ledger ledger = Ledger.openForWriting(data.root().resolve("datasets/.autoload"))) {
            ledger.batches().open(order, Batch.Kind.LOAD, new TableAddress("", order), Instant.now());
        }
        String lock = "datasets/.autoload/lock";
        data.write(lock, ProcessHandle.current().pid() + "\n");
        assertThat(data.run("status").out()).contains("Running, loading");

        // Written before this process began: the pid has been given out again.
        Files.setLastModifiedTime(data.root().resolve(lock), FileTime.from(Instant.EPOCH));
        assertThat(data.run("status").out()).contains("Running, cut off", "in the middle of batch 1");
        data.write(lock, Integer.MAX_VALUE + "\n");
        assertThat(data.run("status").out()).contains("Running, cut off");
    }

    @Test
    void namesStayTextInMetricsAndOnTheTerminal() throws IOException {
        data.spec("shop.order", ID_COLUMN)
                .drop("shop/order_1.csv", "id\n1\n2\n")
                .run();
        data.drop("a\"} 1\n\\b\u001b/x.csv", "id\n1\n");
        assertThat(data.run("status", "--format", "prometheus").out().lines())
                .contains(
                        "autoload_healthy 1",
                        "autoload_pipeline_state{domain=\"shop\",table=\"order\",state=\"running\"} 1",
                        "autoload_last_load_rows{domain=\"shop\",table=\"order\"} 2")
                .anyMatch(line -> line.startsWith("autoload_waiting_files{domain=\"a\\\"} 1\\\\n\\\\b"))
                .allMatch(line -> line.matches(
                        "# (HELP|TYPE) .*|autoload_\\w+(\\{(\\w+=\"([^\"\\\\]|\\\\[\\\\\"])*\",?)+})? \\d+"));
        assertThat(data.run("status").out()).contains("\\u001b").doesNotContain("\u001b");
    }

    @Test
    void errorsAreGroupedByFileFilteredAndKeepPrivateRowsOut() throws IOException {
        data.spec("shop.order", ID_COLUMN)
                .drop("shop/order_1.csv", "id\n1\na\nb\nc\nd\ne\n")
                .spec("crm.person", ID_COLUMN + "\n  - {name: email, type: string, privacy: SHA256}")
                .drop("crm/person_1.csv", "id,email\n1,a@example.org\nx,b@example.org\n")
                .run();
        assertThat(data.run("errors").out())
                .contains("shop.order  order_1.csv", "line 5, id", "5 rows of this file in all", "crm.person")
                .doesNotContain("line 6", "example.org");
        assertThat(data.run("errors", "crm").out()).contains("person_1.csv").doesNotContain("order_1.csv");

        JsonNode all = json("errors", "shop.order", "--since", "1h");
        assertThat(all.findValuesAsText("record")).containsExactly("a", "b", "c", "d", "e");
        assertThat(json("errors", "--limit", "2")).hasSize(2);
        assertThat(json("errors", "--since", "0s")).isEmpty();
        assertThat(json("errors", "crm.person").at("/0/record").isNull()).isTrue();
        assertThat(data.run(2, "errors", "shop.nope").err()).contains("There is no domain or pipeline shop.nope");
    }

    private Overview overviewIn(Duration time) throws IOException {
        Project project = Project.load(Location.of(data.root()), null, Map.of(), Map.of());
        return Ledgers.read(
                project.application(),
                ledger -> Overview.of(project, ledger, Instant.now().plus(time)));
    }

    private JsonNode status() throws IOException {
        return json("status");
    }

    private JsonNode json(String... command) throws IOException {
        String[] args = Arrays.copyOf(command, command.length + 1);
        args[command.length] = "--format=json";
        return new ObjectMapper().readTree(data.run(args).out());
    }
}
