package dev.autoload.acceptance.sources;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.support.Await;
import dev.autoload.support.DataDirectory;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("servers")
class MariaDbSourceTest extends SourceContract {
    MariaDbSourceTest() throws IOException, InterruptedException {
        super(SourceServer.mariaDb());
    }

    @Override
    String grantToReader() {
        // A table on which a user may do nothing is not in its catalog.
        return "CREATE USER reader@'127.0.0.1' IDENTIFIED BY 'r3ad-only';\nGRANT SELECT ON t TO reader@'127.0.0.1';\nGRANT INSERT ON secret TO reader@'127.0.0.1'";
    }

    @Test
    void keepsEveryTypeAndComment() throws IOException, SQLException {
        db.source("tables: {t: {types: {yes: boolean}}}").sql("""
                CREATE TABLE t (id bigint unsigned PRIMARY KEY, flag tinyint(1), yes tinyint(1), ut tinyint unsigned, us smallint unsigned,
                  ui int(10) unsigned zerofill, f float, d double, p decimal(7,2) COMMENT 'It''s net', wide decimal(65,30), day date, dt datetime(6),
                  ts timestamp(3) NULL, tm time, y year, j json, u uuid, e enum('ok', 'sad unsigned'), s set('a', 'b'), one bit(1), bits bit(64),
                  raw varbinary(4), txt text, old varchar(5) CHARACTER SET latin1, pt point) COMMENT 'All of: it';
                INSERT INTO t VALUES (18446744073709551615, 127, 1, 255, 65535, 42, 16777215, 0.30000000000000004, -12345.6, 1e34, '1582-10-10',
                  '2024-09-29 02:50:00.000001', '2024-09-29 02:50:00.5', '-838:59:59', 1901, '{"a":  1.10}', '123e4567-e89b-12d3-a456-426614174000',
                  'sad unsigned', 'a,b', 1, 0x8000000000000001, 0x00ff, 'é😀', 'é', POINT(1, 2));
                INSERT INTO t (id, txt) VALUES (2, '')""");
        data.run("extract", "shop");
        assertThat(
                        data.rows(
                                "shop.t",
                                "id, flag, yes, ut, us, ui, f, d, p, length(wide), day, dt, ts, tm, y, j, u, e, s, one, bits, hex(raw), txt, old, octet_length(pt)"))
                .containsExactly(
                        "18446744073709551615|127|true|255|65535|42|16777215.0|0.30000000000000004|-12345.60|66|1582-10-10|2024-09-29 02:50:00.000001"
                                + "|2024-09-29 02:50:00.5|-838:59:59|1901|{\"a\":  1.10}|123e4567-e89b-12d3-a456-426614174000|sad unsigned|a,b|true"
                                + "|1" + "0".repeat(62) + "1|00FF|é😀|é|25",
                        "2" + "|null".repeat(21) + "||null|null");
        assertThat(data.read(DataDirectory.specPath("shop.t"))).contains("All of: it", "net");
    }

    @Test
    void aBinaryCursorKeepsItsBytesAndBitsAreNoDigits() throws IOException, SQLException {
        db.source("tables: {t: {method: KEY, cursor: [version]}}").sql("""
                CREATE TABLE t (id int PRIMARY KEY, flags bit(8), version binary(2));
                INSERT INTO t VALUES (1, 2, 0x0080)""");
        land();
        db.sql("UPDATE t SET version = 0x0081");
        assertThat(land()).containsExactly("shop.t UPSERT_BY_KEY 1");
        assertThat(data.run("state", "get", "shop").out()).contains("\"0081\"");

        db.source("tables: {t: {types: {flags: int}}}");
        assertThat(data.run(2, "extract", "shop").err()).contains("'flags'", "bit(8)", "would be misread");
    }

    @Test
    void keyLandsEachRowOnceThoughItsSplitKeyChanges() throws Exception {
        db.source("tables: {t: {method: KEY, key: id, cursor: rev, splitKey: part}}\nselect: [t]\nminRowsPerJob: 10");

        landWhile("UPDATE base SET part = 21 - part, rev = 2");

        assertThat(data.run("errors").out()).startsWith("No errors");
    }

    @Test
    void fullLandsEachRowOnceThoughItsKeyChanges() throws Exception {
        db.source("tables: {t: {key: part}}\nselect: [t]\nminRowsPerJob: 10");

        landWhile("UPDATE base SET part = 21 - part, rev = 2");

        data.run();
        assertThat(data.rows("shop.t", "count(DISTINCT id), count(DISTINCT rev)"))
                .containsExactly("20|1");
    }

    /** The statement comes after the first connection has its snapshot, and before a second could be opened. */
    private void landWhile(String statement) throws Exception {
        db.sql("""
                CREATE TABLE base AS SELECT seq + 0 AS id, seq + 0 AS part, 1 AS rev FROM seq_1_to_20;
                CREATE ALGORITHM = MERGE VIEW t AS SELECT id, rev, SLEEP(0.05) AS slowly,
                  part + 0 * (GET_LOCK('gate', 60) + RELEASE_LOCK('gate')) AS part FROM base""");
        FutureTask<List<String>> extract = new FutureTask<>(this::land);
        FutureTask<List<String>> change = new FutureTask<>(() -> db.sql(statement));
        try (Connection holder = db.connect();
                Statement sql = holder.createStatement()) {
            sql.execute("DO GET_LOCK('gate', 0)");
            new Thread(extract).start();
            Await.until("the extract to wait", () -> isWaiting("User lock"));
            new Thread(change).start();
            Await.until("the change", change::isDone);
        }
        change.get();
        assertThat(extract.get()).containsExactly("shop.t OVERWRITE 20");
    }

    private boolean isWaiting(String state) throws SQLException {
        return db.sql("SELECT state FROM information_schema.processlist").contains(state);
    }

    @Test
    void aZeroDateIsNeverChangedInSilence() throws IOException, SQLException {
        db.source("").sql("""
                CREATE TABLE t (id int PRIMARY KEY, day date, changed datetime NOT NULL, flag tinyint(1));
                INSERT INTO t VALUES (1, '0000-00-00', '0000-00-00', 2), (2, '2024-01-00', '0000-00-00', 0)""");
        assertThat(data.run(2, "extract", "shop").err()).contains("'day' of", "holds '0000-00-00'");
        db.source(
                "tables: {t: {method: KEY, cursor: [changed], types: {day: string, flag: boolean}, unfitValues: NULL}}");
        assertThat(data.run("extract", "shop").err()).contains("2 values of 'changed'", "1 value of 'flag'");
        assertThat(land()).isEmpty();
        assertThat(data.rows("shop.t", "day, changed, flag"))
                .containsExactly("0000-00-00|null|null", "2024-01-00|null|false");
    }
}
