package dev.autoload.acceptance.targets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.acceptance.changes.ChangeModelTest;
import dev.autoload.progress.RunListener;
import dev.autoload.support.CrashScenario;
import dev.autoload.support.Ports;
import dev.autoload.support.Server;
import dev.autoload.support.Warehouse;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What holds for the databases that are reached over a network. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class ServerContract extends DatabaseContract {
    @AutoClose
    private final Server server;

    private final Warehouse warehouse;

    ServerContract(Server server) {
        this.server = server;
        this.warehouse = Warehouse.on(server);
    }

    @Override
    Warehouse warehouse() {
        return warehouse;
    }

    @Override
    List<CrashScenario> crashScenarios() {
        return List.of(CrashScenario.SCHEMA_CHANGE, CrashScenario.UPSERT);
    }

    @Nested
    class Changes extends ChangeModelTest {
        @Override
        protected Warehouse warehouse() {
            return ServerContract.this.warehouse();
        }
    }

    @Nested
    class Shaping extends ShapingContract {
        @Override
        Warehouse warehouse() {
            return warehouse;
        }
    }

    @Nested
    class RelatedTables extends RelatedTablesContract {
        @Override
        Warehouse warehouse() {
            return warehouse;
        }
    }

    @Nested
    class Strategies extends WriteStrategyModelTest {
        @Override
        Warehouse warehouse() {
            return warehouse;
        }
    }

    @ParameterizedTest(name = "the commit arrives: {0}")
    @ValueSource(booleans = {true, false})
    void aConnectionThatDropsDuringTheCommitLoadsTheRowsOnce(boolean arrives) throws IOException {
        data.drop("shop/item_2021.csv", "id\n1\n").run();
        try (CommitCutter proxy = new CommitCutter(server.port(), arrives)) {
            data.edit(APPLICATION, ":" + server.port(), ":" + proxy.port())
                    .drop("shop/item_2022.csv", "id\n2\n")
                    .run();
            assertThat(proxy.hasCut()).isTrue();
        }

        assertThat(rows(ITEM, "id")).containsExactly("1", "2");
        assertThat(rows("audit.audit", "file_name")).containsExactly("item_2021.csv", "item_2022.csv");
    }

    @Test
    void aServerThatIsDownGetsOneLine() throws IOException {
        String closed = ":" + Ports.reserve();
        data.drop("shop/item_2021.csv", "id\n1\n").run();
        data.edit(APPLICATION, ":" + server.port(), closed);
        assertOneLineAndFilesWait("refused");

        data.edit(APPLICATION, closed, ":" + server.port()).run();
        assertThat(rows(ITEM, "id")).containsExactly("1", "2");
    }

    @Test
    void aWrongPasswordGetsOneLineAndNoPasswordIsKeptOrShown() throws IOException {
        String wrong = Server.PASSWORD + "-not";
        StringBuilder shown = new StringBuilder(
                data.drop("shop/item_2021.csv", "id\n1\n").run("--verbose").all());
        data.edit("metadata/env.sl.yml", Server.PASSWORD, wrong);
        assertOneLineAndFilesWait("password");
        shown.append(data.run(2, "validate").all());
        data.edit(APPLICATION, "://", "://loader:{{DWH_PASSWORD}}@");
        for (String command : List.of("load", "validate", "config", "status", "errors", "report")) {
            shown.append(data.attempt(RunListener.NONE, command, "--verbose").all());
        }
        for (String file : data.files("")) {
            if (!file.equals("metadata/env.sl.yml")) {
                shown.append(Files.readString(root.resolve(file), StandardCharsets.ISO_8859_1));
            }
        }

        assertThat(shown.indexOf(Server.PASSWORD)).isNegative();
    }

    @Test
    void overlongTextAndDatesOutOfRangeAreRejectedRows() throws IOException {
        mapTo("string", "VARCHAR(3)");
        data.spec(ITEM, "attributes: [{name: code, type: mapped}, {name: due, type: date, format: uuuu-MM-dd}]")
                .drop("shop/item_1.csv", "code,due\n😀😀😀,\nabcd,\n\"abc \",\nabc,+12024-01-01\n")
                .run();

        assertThat(rows(ITEM, "code")).containsExactly("😀😀😀");
        assertThat(rows("audit.rejected", "line, column_name")).containsExactly("3|code", "4|code", "5|due");
    }

    @Test
    void aReaderSeesTheOldRowsUntilAnOverwriteCommits() throws Exception {
        data.drop("shop/item.csv", "id\n0\n").run();
        AtomicBoolean loading = new AtomicBoolean(true);
        CompletableFuture<Set<Long>> counts = CompletableFuture.supplyAsync(() -> {
            Set<Long> seen = new HashSet<>();
            try (Connection reader = server.connect();
                    Statement sql = reader.createStatement()) {
                do {
                    ResultSet count = sql.executeQuery(
                            "SELECT count(*) FROM " + warehouse().schema(root, "shop") + ".item");
                    count.next();
                    seen.add(count.getLong(1));
                } while (loading.get());
            } catch (SQLException failure) {
                throw new IllegalStateException(failure);
            }
            return seen;
        });
        try {
            data.drop("shop/item.csv", "id\n" + "1\n".repeat(50_000)).run();
            data.drop("shop/item.csv", "id\n" + "1.5\n".repeat(50_000)).run();
        } finally {
            loading.set(false);
        }

        assertThat(counts.get()).containsExactlyInAnyOrder(1L, 50_000L);
    }

    @Test
    void aGrantSurvivesARebuildThatChangesAType() throws IOException {
        data.drop("shop/item.csv", "id,qty\n1,1\n").run();
        sql("CREATE ROLE analyst");
        sql("GRANT SELECT ON shop.item TO analyst");
        data.spec(ITEM, ID_AND_QTY.replace("qty, type: long", "qty, type: string"))
                .run("rebuild", ITEM);

        assertThat(
                        sql(
                                "SELECT table_name, privilege_type FROM information_schema.table_privileges WHERE grantee LIKE '%analyst%'"))
                .containsExactly("item|SELECT");
    }
}
