package dev.autoload.acceptance.sources;

import static dev.autoload.acceptance.sources.LogContract.ALL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.support.DataDirectory;
import dev.autoload.support.Debezium;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** What becomes of a LOG table's target when its key or types change. */
@Tag("servers")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class LogRestartTest {
    private static final String TABLE = "shop.t";
    private static final String NEW_KEY =
            "ALTER TABLE t ADD region text NOT NULL DEFAULT 'eu', DROP CONSTRAINT t_pkey, ADD PRIMARY KEY (id, region);\n"
                    + "INSERT INTO t VALUES (1, 0, 'us')";
    private static final String NEW_TYPE = "ALTER TABLE t ALTER v TYPE date USING v::text::date";

    private final SourceServer server = SourceServer.postgres();
    private SourceServer.Database db;
    private DataDirectory data;

    LogRestartTest() throws IOException, InterruptedException {}

    @BeforeEach
    void createTable(@TempDir Path folder) throws IOException, SQLException {
        db = server.newDatabase(folder).source(ALL);
        data = db.data();
        db.sql("CREATE TABLE t (id int PRIMARY KEY, v int);\nINSERT INTO t VALUES (1, 20240101), (2, 20240202)");
    }

    @AfterEach
    void dropSlot() throws IOException {
        data.run("extract", "shop", "--drop-slot");
    }

    @AfterAll
    void stopServer() throws IOException {
        server.close();
    }

    private DataDirectory.Result extractAfter(String statements, int exitCode) throws IOException, SQLException {
        db.sql(statements);
        return data.run(exitCode, "extract", "shop");
    }

    private void assertCopiedAlsoByARebuild(String columns) throws IOException, SQLException {
        assertThat(data.rows(TABLE, columns)).isEqualTo(db.sql("SELECT " + columns + " FROM t"));
        data.run("rebuild", TABLE);
        assertThat(data.rows(TABLE, columns)).isEqualTo(db.sql("SELECT " + columns + " FROM t"));
    }

    @Test
    void aCopyFollowsANewTypeAndANewKeyAlsoWhenBothWait() throws IOException, SQLException {
        data.run("extract", "shop");
        for (String change : new String[] {
            NEW_TYPE,
            "DELETE FROM t WHERE id = 2",
            NEW_KEY.replace("0, 'us'", "NULL, 'us'"),
            "UPDATE t SET id = 3 WHERE region = 'eu'"
        }) {
            db.sql(change);
            data.run("extract", "shop", "--no-load");
        }
        data.run();

        assertThat(data.table(TABLE).columns()).contains("v date");
        assertCopiedAlsoByARebuild("id, v, region");
    }

    @Test
    void aSnapshotThatFailsLeavesTheTableToLaterEvents() throws IOException, SQLException {
        data.run("extract", "shop");
        data.edit(DataDirectory.specPath(TABLE), "onError: STOP", "onError: SKIP")
                .edit(DataDirectory.specPath(TABLE), "maxRejected: 10%", "maxRejected: 0")
                .edit(DataDirectory.specPath(TABLE), "name: v\n", "name: v\n      required: true\n");
        db.sql("ALTER TABLE t ALTER v TYPE bigint USING NULL");
        data.run("extract", "shop", "--no-load");

        extractAfter("INSERT INTO t VALUES (3, 3)", 1);
        assertThat(data.rows(TABLE, "id")).containsExactly("1", "2", "3");
    }

    @Test
    void aKeyCountsOnlyWhenTheSourceKnowsIt() throws IOException, SQLException {
        data.run("extract", "shop");
        extractAfter("ALTER TABLE t DROP CONSTRAINT t_pkey, REPLICA IDENTITY FULL;\nINSERT INTO t VALUES (2, 0)", 0);
        assertThat(data.rows(TABLE, "_op, id")).containsExactly("r|1", "r|2", "r|2", "t|null");

        Debezium.configure(data, "keys: {t: [v]}");
        assertThat(data.run(2, "rebuild", TABLE).err()).contains("follows it by none", "`key` in the source's rule");

        Debezium.configure(data, "mode: COPY");
        db.source("tables: {t: {method: LOG, key: [v]}}");
        data.run("extract", "shop");
        extractAfter("UPDATE t SET v = 7 WHERE id = 1", 0);
        assertCopiedAlsoByARebuild("id, v");
    }

    @Test
    void aKeyOfTheDomainThatIsNotTheSourcesLoadsNothing() throws IOException {
        Debezium.configure(data, "keys: {t: [v]}");

        assertThat(data.run(2, "extract", "shop").err())
                .contains("Its key is [v], and the source shop follows it by [id]");
    }

    @Test
    void deletedRowsAreKeptThroughANewTypeAndGivenUpForANewKeyOnlyByForce() throws IOException, SQLException {
        Debezium.configure(data, "mode: SOFT_DELETE").run("extract", "shop");
        extractAfter("DELETE FROM t WHERE id = 2", 0);

        assertThat(extractAfter("ALTER TABLE t ALTER v TYPE text;\nUPDATE t SET v = '007'", 1)
                        .err())
                .contains("changed the type of 'v' from int32 to string", "autoload rebuild shop.t");
        String spec = DataDirectory.specPath(TABLE);
        data.write(spec, data.read(spec).replaceFirst("(name: v\\s+type:) int32", "$1 string"));
        data.run("rebuild", TABLE);
        data.run("retry");
        assertThat(data.rows(TABLE, "id, v, _deleted")).containsExactly("1|007|false", "2|20240202|true");

        assertThat(extractAfter(NEW_KEY, 1).err()).contains("The source's key is now [id, region]");
        data.run("retry", "--force");
        assertCopiedAlsoByARebuild("id, v, region");
    }
}
