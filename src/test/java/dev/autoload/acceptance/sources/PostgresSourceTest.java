package dev.autoload.acceptance.sources;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.support.DataDirectory;
import java.io.IOException;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("servers")
class PostgresSourceTest extends SourceContract {
    PostgresSourceTest() throws IOException, InterruptedException {
        super(SourceServer.postgres());
    }

    @Override
    String grantToReader() {
        return "CREATE ROLE reader LOGIN PASSWORD 'r3ad-only';\nGRANT SELECT ON t TO reader";
    }

    @Test
    void keepsEveryTypeAndComment() throws IOException, SQLException {
        db.source("").sql("""
                CREATE TYPE mood AS ENUM ('ok', 'sad');
                CREATE DOMAIN price AS numeric(7,2);
                CREATE TABLE t (id bigint PRIMARY KEY, s smallint, b boolean, r real, d double precision, p price, wide numeric(38,10),
                  free numeric, huge numeric(50,0), m money, day date, ts timestamp, tz timestamptz, tm time, iv interval, j json, jb jsonb,
                  u uuid, e mood, one bit(1), bits varbit, raw bytea, c char(3), txt text, ints int[], words text[], raws bytea[], grid int[][]);
                COMMENT ON TABLE t IS 'All of: it';
                COMMENT ON COLUMN t.p IS 'It''s "net"';
                INSERT INTO t VALUES (-9223372036854775808, -32768, true, 1.17549435e-38, 'NaN', -12345.6, 1234567890123456789012345678.0123456789,
                  'NaN', 1e49, 1234.56, '1582-10-10', '2024-09-29 02:50:00.000001', '1890-01-01 00:00:00+05:45', '24:00', '1 mon 2 days', '{"a":  1.10}', '{"b": [1]}',
                  '00000000-0000-0000-0000-000000000001', 'sad', '1', '0010', '\\x00ff', 'a', E'é😀\\n', '{1,NULL}', ARRAY['NULL', NULL, '', 'a"\\,}'], ARRAY['\\x5c00'::bytea], '{{1},{2}}');
                INSERT INTO t (id, txt, ints, d) VALUES (2, '', '{}', '-Infinity')""");
        data.run("extract", "shop");
        assertThat(
                        data.rows(
                                "shop.t",
                                "id, s, b, r, d, p, wide, free, length(huge), m, day, ts, tz, tm, iv, j, jb, u, e, one, bits, hex(raw), c, txt, ints, to_json(words), hex(raws[1]), grid"))
                .containsExactly(
                        "-9223372036854775808|-32768|true|1.1754944e-38|nan|-12345.60|1234567890123456789012345678.0123456789|NaN|50|1234.56|1582-10-10"
                                + "|2024-09-29 02:50:00.000001|1889-12-31 18:15:00|24:00:00|P1M2D|{\"a\":  1.10}|{\"b\": [1]}|00000000-0000-0000-0000-000000000001"
                                + "|sad|true|0010|00FF|a  |é😀\n|[1, NULL]|[\"NULL\",null,\"\",\"a\\\"\\\\,}\"]|5C00|{{1},{2}}",
                        "2|null|null|null|-inf" + "|null".repeat(18) + "||[]|null|null|null");
        assertThat(data.read(DataDirectory.specPath("shop.t"))).contains("All of: it", "net");
    }

    @Test
    void aValueThatCannotBeHeldIsNeverChangedInSilence() throws IOException, SQLException {
        db.sql("""
                CREATE TABLE t (id int PRIMARY KEY, n numeric(5,2), ts timestamptz, a int[]);
                INSERT INTO t VALUES (1, 'NaN', 'infinity', '{{1}}'), (2, 1, '2024-01-01Z', '[0:0]={1}')""");
        db.source("");
        assertThat(data.run(2, "extract", "shop").err()).contains("'n' of public.t holds 'NaN'", "types: {n: string}");
        db.source("tables: {t: {types: {n: string}}}");
        assertThat(data.run(2, "extract", "shop").err()).contains("'ts' of public.t holds 'infinity'");
        assertThat(data.files("incoming")).isEmpty();
        db.source("tables: {'*': {types: {'[nt]*': string}}, t: {types: {ts: timestamp}, unfitValues: NULL}}");
        assertThat(data.run("extract", "shop").err()).contains("1 value of 'ts'", "2 values of 'a'");
        assertThat(data.rows("shop.t", "n, ts, a")).containsExactly("1.00|2024-01-01 00:00:00|null", "NaN|null|null");
    }

    @Test
    void jobsSeeOneSnapshot() throws Exception {
        // The first job waits in the view and the second gets a connection only after the table has been rewritten.
        db.source("select: [t, other]\ntables: {t: {splitKey: id, minRowsPerJob: 10, priority: 1}}\nthreads: 2")
                .sql("""
                CREATE VIEW other AS SELECT pg_advisory_xact_lock_shared(2)::text AS nothing;
                CREATE TABLE base AS SELECT i AS id, 0 AS v FROM generate_series(1, 90) i;
                CREATE FUNCTION gate() RETURNS int STABLE LANGUAGE sql AS 'SELECT pg_advisory_xact_lock_shared(1); SELECT pg_backend_pid()';
                CREATE VIEW t AS SELECT id, v, gate() AS pid FROM base""");
        FutureTask<List<String>> extract = new FutureTask<>(this::land);
        try (java.sql.Connection holder = db.connect();
                Statement sql = holder.createStatement()) {
            sql.execute("SELECT pg_advisory_lock(1), pg_advisory_lock(2)");
            new Thread(extract).start();
            awaitWaiting("1|1,2|1", extract);
            sql.execute("UPDATE base SET id = 91 - id, v = 1; SELECT pg_advisory_unlock(2)");
            awaitWaiting("1|2", extract);
        }
        assertThat(extract.get()).contains("shop.t OVERWRITE 90");
        data.run();
        assertThat(data.rows("shop.t", "count(DISTINCT id), sum(v), count(DISTINCT pid)"))
                .containsExactly("90|0|2");
    }

    @Test
    void aConnectionThatIsCutMidwayLandsNothingAndMovesNoCursor() throws IOException, SQLException {
        db.source("select: [t]\nfetchSize: 10\ntables: {t: {method: KEY, key: id, cursor: id}}")
                .sql("""
        CREATE TABLE base AS SELECT 1 AS id, false AS is_fatal;
        CREATE VIEW t AS SELECT id, CASE WHEN is_fatal THEN pg_terminate_backend(pg_backend_pid()) END AS v FROM base""");
        land();
        db.sql("INSERT INTO base SELECT i, i = 90 FROM generate_series(2, 100) i");
        assertThat(data.run(1, "extract", "shop").err().lines())
                .singleElement()
                .asString()
                .contains("Reading public.t failed");
        assertThat(data.files("incoming")).isEmpty();
        db.sql("UPDATE base SET is_fatal = false");
        assertThat(land()).containsExactly("shop.t UPSERT_BY_KEY 99");
        assertCopied("id");
    }

    private void awaitWaiting(String locksAndWaiters, FutureTask<?> extract) throws SQLException, InterruptedException {
        String query = "SELECT objid, count(*) FROM pg_locks WHERE locktype = 'advisory' AND NOT granted GROUP BY 1";
        for (int tries = 0; !String.join(",", db.sql(query)).equals(locksAndWaiters); tries++) {
            assertThat(extract.isDone() || tries > 1000)
                    .as("waited in vain for %s", locksAndWaiters)
                    .isFalse();
            Thread.sleep(20);
        }
    }

    @Test
    void tablesOfOtherSchemasKeepApartAndSelectListsThem() throws IOException, SQLException {
        db.source("select: ['*.*', '!*.*_secret', '!old*']").sql("""
                CREATE SCHEMA sales;
                CREATE TABLE "Order Line" ("Line No" int PRIMARY KEY, card_secret text) PARTITION BY RANGE ("Line No");
                CREATE TABLE first_lines PARTITION OF "Order Line" FOR VALUES FROM (0) TO (9);
                CREATE TABLE sales."Order Line" AS SELECT 2 AS "a""b?";
                CREATE TABLE old_lines (id int);
                INSERT INTO "Order Line" VALUES (1, 'hush')""");
        assertThat(data.run("select", "shop", "--all").out().replaceAll(" +", " "))
                .contains(
                        "in Order Line FULL into shop.order_line",
                        "out Order Line.card_secret",
                        "out old_lines FULL",
                        "in sales-Order Line FULL into shop.sales_order_line")
                .doesNotContain("first_lines");
        assertThat(data.run("extract", "shop", "--dry-run").out())
                .contains("shop.order_line")
                .doesNotContain("old_lines");
        assertThat(data.root().resolve("datasets")).doesNotExist();
        assertThat(land("--tables", "sales-*")).containsExactly("shop.sales_order_line OVERWRITE 1");
        data.run("extract", "shop");
        assertThat(data.table("shop.order_line").columns())
                .anyMatch(column -> column.startsWith("line_no "))
                .noneMatch(column -> column.contains("secret"));
        assertThat(data.rows("shop.sales_order_line", "a_b")).containsExactly("2");

        data.write(
                "metadata/sources/twin.sl.yml",
                "version: 1\nsource: {connectionRef: shop_db, domain: shop, select: ['sales-*']}");
        assertThat(data.run(2, "extract", "twin").err()).contains("which holds 'sales.Order Line' of the source shop");
    }

    @Test
    void aSourceLoadsIntoADatabase() throws IOException, SQLException {
        data.edit("metadata/application.sl.yml", "  connections:", "  loadConnectionRef: shop_db\n  connections:");
        db.source("schemas: [public]\ntables: {t: {method: KEY, cursor: [rev]}}")
                .sql("""
                CREATE TABLE t (id int PRIMARY KEY, v text, ts timestamptz, rev int);
                INSERT INTO t VALUES (1, 'a', now(), 1), (2, '', NULL, 1)""");
        data.run("extract", "shop");
        db.sql(
                "DELETE FROM t WHERE id = 1;\nINSERT INTO t VALUES (3, 'c', now(), 2);\nUPDATE t SET v = NULL, rev = 2 WHERE id = 2");
        data.run("extract", "shop");
        assertThat(db.sql("SELECT id, v, ts, rev FROM shop.t")).hasSize(2).isEqualTo(db.sql("SELECT * FROM t"));
        assertThat(data.run("show", "shop.t").out()).contains("ts (UTC)");
    }

    @Test
    void oneConnectionNeedsNoRightToExportASnapshot() throws IOException, SQLException {
        db.source("").sql("""
                CREATE ROLE lone LOGIN PASSWORD 'n0-snapshots';
                CREATE TABLE t AS SELECT 1 AS id;
                GRANT SELECT ON t TO lone;
                REVOKE EXECUTE ON FUNCTION pg_export_snapshot() FROM PUBLIC""");
        data.with("SL_CONNECTION_SHOP_DB_USER", "lone").with("SL_CONNECTION_SHOP_DB_PASSWORD", "n0-snapshots");

        assertThat(land()).containsExactly("shop.t OVERWRITE 1");
    }

    @Test
    void aLimitOnConnectionsOnlySlowsItAndHiddenRowsAreTold() throws IOException, SQLException {
        db.source("minRowsPerJob: 10").sql("""
                CREATE ROLE modest LOGIN PASSWORD 'on3-at-a-time' CONNECTION LIMIT 2;
                CREATE TABLE a (id int PRIMARY KEY);
                INSERT INTO a SELECT generate_series(1, 20000);
                CREATE TABLE b AS TABLE a;
                CREATE TABLE c AS TABLE a;
                CREATE TABLE d AS TABLE a;
                CREATE POLICY odd ON d USING (id % 2 = 1);
                ALTER TABLE d ENABLE ROW LEVEL SECURITY;
                GRANT SELECT ON a, b, c, d TO modest""");
        data.with("SL_CONNECTION_SHOP_DB_USER", "modest").with("SL_CONNECTION_SHOP_DB_PASSWORD", "on3-at-a-time");
        assertThat(land())
                .extracting(table -> table.replaceFirst(".* ", ""))
                .containsExactly("20000", "20000", "20000", "10000");
        assertThat(data.run("errors", "shop.d").out()).contains("Row-level security");
    }
}
