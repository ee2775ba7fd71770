package dev.autoload.acceptance.sources;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.io.Location;
import dev.autoload.problem.ErrorCode;
import dev.autoload.progress.RunListener;
import dev.autoload.source.Shipment;
import dev.autoload.support.Await;
import dev.autoload.support.DataDirectory;
import dev.autoload.support.DataDirectory.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The frame of sources, over a DuckDB file: a database that is known only through JDBC. */
class SourceCommandsTest {
    private static final String STATE = "datasets/.autoload/sources/shop/default";

    private final DataDirectory data;

    SourceCommandsTest(@TempDir Path root) throws IOException, SQLException {
        data = new DataDirectory(root)
                .write("metadata/application.sl.yml", """
                version: 1
                application:
                  connections:
                    shop_db: {type: jdbc, options: {url: '%s'}}
                    other: {type: jdbc, options: {url: 'jdbc:none:', password: hunter22}}
                """.formatted("jdbc:duckdb:" + root.resolve("source.duckdb")));
        source("shop", "connectionRef: shop_db");
        sql(
                "CREATE TABLE t (id int PRIMARY KEY, price decimal(6,2), day date, seen timestamp, zoned timestamptz, raw blob, ok boolean, v text);"
                        + "INSERT INTO t VALUES (1, 1.5, '2024-02-29', '2024-09-29 02:50:00.5', '2024-09-29 02:50:00+02', 'a', true, 'é')");
    }

    private void source(String name, String keys) throws IOException {
        Location.of(data.root().resolve("metadata/sources/" + name + ".sl.yml"))
                .replace(Location.Content.of("version: 1\nsource: {" + keys + "}"));
    }

    private void sql(String statements) throws SQLException {
        try (Connection connection =
                        DriverManager.getConnection("jdbc:duckdb:" + data.root().resolve("source.duckdb"));
                Statement sql = connection.createStatement()) {
            sql.execute(statements);
        }
    }

    private static RunListener atStep(Shipment.Step wanted, Runnable action) {
        return new RunListener() {
            @Override
            public void shipping(Shipment.Step step) {
                if (step == wanted) {
                    action.run();
                }
            }
        };
    }

    @Test
    void anyDriverGivesTypesKeysAndChanges() throws IOException, SQLException {
        source("shop", "connectionRef: shop_db, tables: {t: {method: KEY, cursor: seen, lookback: 1 hour}}");
        data.run("extract", "shop");
        assertThat(data.rows("shop.t", "id, price, day, seen, zoned, raw, ok, v"))
                .containsExactly("1|1.50|2024-02-29|2024-09-29 02:50:00.5|2024-09-29 00:50:00|a|true|é");
        assertThat(data.run("extract", "shop").out()).contains("nothing new");
        sql("DELETE FROM t; INSERT INTO t (id, seen) VALUES (2, '2024-09-29 02:00:00')");
        assertThat(data.run("extract", "shop", "--no-load", "--format", "json").out())
                .contains("\"strategy\":\"UPSERT_BY_KEY\",\"deliveries\":1,\"rows\":2");
        assertThat(Files.getPosixFilePermissions(data.root().resolve(STATE)))
                .isEqualTo(PosixFilePermissions.fromString("rwx------"));
    }

    @ParameterizedTest
    @EnumSource(Shipment.Step.class)
    void aCommitThatFailsAtAnyStepLandsItsDeliveryOnceOrNotAtAll(Shipment.Step step) throws IOException {
        source("shop", "connectionRef: shop_db, tables: {t: {method: KEY, cursor: id}}");
        RunListener fullDisk = atStep(step, () -> {
            throw ErrorCode.IO_FAILED.exception("The disk is full.");
        });
        assertThat(data.attempt(fullDisk, "extract", "shop", "--no-load").exitCode())
                .isEqualTo(1);
        data.run("extract", "shop", "--no-load");
        assertThat(data.files("incoming")).hasSize(2).anyMatch(file -> file.endsWith(".delivery/manifest.json"));
    }

    @Test
    void oneExtractAtATimeHoldsASourceAndNotTheDirectory() throws IOException {
        data.drop("files/a.csv", "x\n1\n");
        List<Integer> beside = new ArrayList<>();
        RunListener others = atStep(
                Shipment.Step.WRITTEN,
                () -> Stream.of("extract shop", "state clear shop", "state get shop", "--quiet")
                        .forEach(command -> beside.add(data.attempt(RunListener.NONE, command.split(" "))
                                .exitCode())));
        assertThat(data.attempt(others, "extract", "shop").exitCode()).isZero();
        assertThat(beside).containsExactly(3, 3, 0, 0);
        assertThat(data.rows("shop.t", "id")).containsExactly("1");
    }

    @Test
    void stateIsKeptDigitForDigitForEachEnvironmentAndShowsNoSecret() throws IOException {
        source("shop", "tap: {command: [never-run]}");
        data.write("metadata/env.PROD.sl.yml", "version: 1\nenv: {}");
        data.run(
                "state",
                "set",
                "shop",
                "{\"a\": {\"n\": 1.10e0, \"big\": 123456789012345678901234567890}, \"l\": [1, 2], \"refresh_token\": \"abc\", \"u\": \"x:hunter22\"}");
        data.run("state", "merge", "shop", "{\"a\": {\"more\": null}, \"l\": [3]}");
        String shown = data.run("state", "get", "shop", "--format", "json").out();
        assertThat(shown.strip())
                .isEqualTo(
                        "{\"a\":{\"n\":1.10e0,\"big\":123456789012345678901234567890,\"more\":null},\"l\":[3],\"refresh_token\":\"********\",\"u\":\"x:********\"}");
        data.write("edited.json", shown).run("state", "set", "shop", "--file", "edited.json");
        assertThat(data.read(STATE + "/state.json")).contains("\"abc\"", "x:hunter22");
        assertThat(data.run("state", "get", "shop", "--env", "PROD").out().strip())
                .isEqualTo("{}");
        assertThat(data.run(2, "state", "set", "shop", "--file", "edited.json", "--env", "PROD")
                        .err())
                .contains("'/refresh_token' holds the mask");
        assertThat(data.run(2, "state", "merge", "shop", "{\"u\": \"y:********\"}")
                        .err())
                .contains("'/u' holds the mask");
        assertThat(data.run(2, "state", "set", "shop", "{\"a\": hush}").err())
                .contains("not one JSON value")
                .doesNotContain("hush");
        assertThat(data.run(2, "state", "get", "shpo").err()).contains("Did you mean 'shop'?");
        data.run("state", "clear", "shop");
        assertThat(data.run("state", "list").out()).containsPattern("shop +- +never +none");
    }

    @Test
    void aMisspeltExclusionAndAVanishedTableAreTold() throws IOException, SQLException {
        sql("CREATE TABLE gone (id int)");
        source("shop", "connectionRef: shop_db, select: ['*', '!t.prize', '!*.*_secret']");
        assertThat(data.run("extract", "shop", "--no-load").err().lines())
                .singleElement()
                .asString()
                .contains("'!t.prize'", "matches nothing");
        assertThat(data.run("validate").out()).contains("shop.sl.yml:2: warning: '!t.prize'");
        sql("DROP TABLE gone");
        source("shop", "connectionRef: shop_db, tables: {t: {types: {prize: string}}}");
        data.run("state", "merge", "shop", "{\"tables\": {\"t\": {}}}");
        assertThat(data.run("extract", "shop", "--no-load").err())
                .contains("main.gone was extracted before", "'prize' under 'types'", "calls that table 'main.t'");
    }

    @Test
    void aMergeForATableThatTheStateLacksIsTold() throws IOException {
        source("shop", "connectionRef: shop_db, tables: {t: {method: KEY, cursor: id}}");
        data.run("extract", "shop", "--no-load");
        String cursor = "{\"tables\": {\"%s\": {\"cursor\": {\"id\": \"0\"}}}}";

        assertThat(data.run("state", "merge", "shop", cursor.formatted("main.t"))
                        .err())
                .isEmpty();
        assertThat(data.run("state", "merge", "shop", cursor.formatted("mian.t"))
                        .err())
                .contains("no table 'mian.t'", "Did you mean 'main.t'?");
    }

    @Test
    void aCursorOfAnyNameIsShownAndNanHidesNoChange() throws IOException, SQLException {
        sql("ALTER TABLE t ADD secret_rev double DEFAULT 1; ALTER TABLE t ADD _autoload_deleted int");
        source("shop", "connectionRef: shop_db, tables: {t: {method: KEY, cursor: secret_rev}}");
        data.run("extract", "shop", "--no-load");
        assertThat(data.run("state", "get", "shop").out()).contains("\"secret_rev\" : \"1.0\"");

        sql("INSERT INTO t (id, secret_rev) VALUES (2, 'NaN')");
        data.run("extract", "shop", "--no-load");
        sql("UPDATE t SET secret_rev = 2 WHERE id = 1");
        assertThat(data.run("extract", "shop", "--no-load").out()).containsPattern("1 +upsert by key");
        List<String> manifests = data.files("incoming").stream()
                .filter(file -> file.endsWith(".json"))
                .sorted()
                .toList();
        assertThat(data.read("incoming/" + manifests.get(2))).contains("\"_autoload_deleted_\"");
    }

    @Test
    void aTypeThatCouldMakeTwoKeysOneIsRefused() throws IOException {
        for (String rule : List.of("key: v, types: {v: long}", "types: {id: double}")) {
            source("shop", "connectionRef: shop_db, tables: {t: {method: KEY, cursor: seen, " + rule + "}}");
            assertThat(data.run(2, "select", "shop").err()).contains("keys that differ could become equal");
        }
    }

    @Test
    void anOverwriteTakesOutNoRowsThatCameAnotherWayUnlessItIsForced() throws IOException {
        data.drop("shop/t_2024.csv", "id,v\n9,file\n").run();
        assertThat(data.run(1, "extract", "shop").err()).contains("rows that shop.t has from plain files");
        assertThat(data.rows("shop.t", "id")).containsExactly("9");
        data.run("retry", "--force");
        assertThat(data.rows("shop.t", "id")).containsExactly("1");

        assertThat(data.drop("shop/t.csv", "id,v\n8,file\n").run(1).err()).contains("has from the source shop");
        source("twin", "connectionRef: shop_db, domain: shop, tables: {t: {rename: t}}");
        assertThat(data.run(1, "extract", "twin").err())
                .contains("It comes from the source twin", "has from the source shop");
    }

    @Test
    void theSpecFollowsTypesAndKeyInTheSourceAndInTheRules() throws IOException, SQLException {
        sql("ALTER TABLE t ADD flag int DEFAULT 1");
        data.run("extract", "shop");
        sql(
                "ALTER TABLE t ALTER day TYPE text; UPDATE t SET day = 'soon'; ALTER TABLE t ALTER price TYPE decimal(12,4); UPDATE t SET price = 12345678.1234");
        sql("ALTER TABLE t ADD \"Line No\" int DEFAULT 1");
        source("shop", "connectionRef: shop_db, tables: {t: {types: {flag: boolean}, key: [id, Line No]}}");
        data.run("extract", "shop");
        assertThat(data.rows("shop.t", "day, price, flag")).containsExactly("soon|12345678.1234|true");
        assertThat(data.read(DataDirectory.specPath("shop.t"))).contains("  primaryKey: [id, line_no]\n");
    }

    @Test
    void aBrokenSourceHoldsBackNothingElse() throws IOException {
        source("bad", "connectionRef: shop_db, treads: 2");
        source("odd", "connectionRef: other");
        assertThat(data.run(2, "extract", "bad").err())
                .contains("metadata/sources/bad.sl.yml:2", "Did you mean 'threads'?");
        assertThat(data.run(2, "validate").out()).contains("bad.sl.yml:2: error", "lib/ext", "3 sources: 2 errors");
        data.run("extract", "shop");
        assertThat(data.run(2, "extract", "shop", "--tables", "t,none").err())
                .contains("--tables names no selected table with 'none'");
        assertThat(data.run("status", "--format", "prometheus").out())
                .contains("source_failing{source=\"bad\"} 1", "source_failing{source=\"shop\"} 0");
    }

    @Test
    void watchExtractsAtTheIntervalAndASlowSourceHoldsUpNoFile() throws Exception {
        source("shop", "connectionRef: shop_db, interval: 1 second");
        source("odd", "connectionRef: other, interval: 1 second");
        Semaphore slow = new Semaphore(0);
        AtomicBoolean stop = new AtomicBoolean();
        RunListener observer = new RunListener() {
            @Override
            public void shipping(Shipment.Step step) {
                if (step == Shipment.Step.WRITTEN) {
                    slow.acquireUninterruptibly();
                }
            }

            @Override
            public boolean wantsStop() {
                return stop.get();
            }
        };
        CompletableFuture<Result> watch = CompletableFuture.supplyAsync(
                () -> data.attempt(observer, "watch", "--interval", "0.01"), task -> new Thread(task).start());
        try {
            Await.until("the source is being read", slow::hasQueuedThreads);
            data.drop("files/a.csv", "x\n1\n");
            Await.until("the file is loaded", () -> Files.exists(data.root().resolve("datasets/archive/files/a.csv")));
            slow.release(2);
            Await.until(
                    "two snapshots are loaded",
                    () -> data.files("datasets/archive/shop").stream()
                                    .filter(file -> file.endsWith("manifest.json"))
                                    .count()
                            == 2);
        } finally {
            stop.set(true);
            slow.release(1000);
        }
        assertThat(watch.get().exitCode()).isZero();
        assertThat(watch.get().err()).containsOnlyOnce("No driver takes its url");
        assertThat(data.rows("shop.t", "id")).containsExactly("1");
    }
}
