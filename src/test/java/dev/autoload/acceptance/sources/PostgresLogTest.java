package dev.autoload.acceptance.sources;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.support.DataDirectory;
import dev.autoload.support.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("servers")
class PostgresLogTest extends LogContract {
    private static final String PUBLISHED = "SELECT tablename FROM pg_publication_tables";

    PostgresLogTest() throws IOException, InterruptedException {
        super(SourceServer.postgres());
    }

    @Override
    String position() throws SQLException {
        return db.sql("SELECT pg_current_wal_insert_lsn()").get(0);
    }

    @Override
    void loseLog() throws SQLException {
        db.sql("SELECT pg_drop_replication_slot('autoload_shop')");
        assertThat(data.run(2, "extract", "shop", "--no-load").err()).contains("has no replication slot autoload_shop");
        db.sql("SELECT pg_create_logical_replication_slot('autoload_shop', 'pgoutput')");
    }

    @Test
    void typesAgreeWithFull() throws IOException, SQLException {
        db.sql("""
                CREATE TYPE mood AS ENUM ('sad', 'glad');
                CREATE TYPE pair AS (a int, b text);
                CREATE DOMAIN price AS numeric(8,2)""");
        assertTypesAgree("""
                bo boolean, i2 smallint, i8 bigint, o oid, r real, d double precision, n numeric(20,4), wide numeric, m money, p price,
                c char(4), tx text DEFAULT 'x', bin bytea, dt date, ts timestamp, tz timestamptz, tm time, ttz timetz, iv interval,
                u uuid, j json, jb jsonb, ip inet, b1 bit(1), bits varbit, e mood, co pair, pt point, bx box, tr tstzrange, tv tsvector,
                ints int[], texts text[], times timestamptz[], bins bytea[], sums money[], moods mood[]""", """
                true, -32768, 9223372036854775807, 4294967295, 1.1, 0.1, -1234567890123456.7891, 1e40, -1234567.89, 9.5,
                'ab', E'é😀\\n"', '\\x00ff', '1582-10-05', '2024-09-29 02:50:00.000001', '1890-01-01 00:00:00+05:30', '24:00:00', '01:02:03.5+05:30',
                '-1 year -2 months 3 days -04:05:06.25', 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11', '{"a":  1}', '{"b": [1.0]}', '10.0.0.1/8', '1', '0101', 'glad',
                '(1,"x y")', '(1,-2.5e-7)', '(1e20,2),(0.1,0)', '[2024-01-01 00:00+02,2024-02-01 00:00+02)', 'a fat cat',
                '{1,NULL}', '{"a,b","NULL","","q\\""}', '{"2024-01-01 00:00:00+01"}', ARRAY['\\x01'::bytea], ARRAY[1000.5::money, 2::money, (-3)::money], '{sad}'""", """
                false, 0, 0, 0, 'NaN', '-Infinity', 'NaN', 'NaN', 0, 0,
                '', '__debezium_unavailable_value', '', 'infinity', '-infinity', '0044-03-15 00:00:00+00', '00:00:00.120', '23:59:59-00', '-00:00:00.000001',
                NULL, 'null', '""', '::1', '0', '', 'sad', '(,)', '(0,0)', NULL, 'empty', '', '{}', '{{a},{b}}', '{}', '{}', '{}', '{}'""", "NULL, ".repeat(18) + "'0', " + "NULL, ".repeat(17) + "NULL");
    }

    @Test
    void intervalsOfAnySizeAndOtherOddValuesArriveAsTheyAre() throws IOException, SQLException {
        db.sql("CREATE DOMAIN span AS interval");
        assertTypesAgree(
                "iv interval DEFAULT '1 day', part interval day to second(2), own span, ivs interval[], ttz timetz, ci circle, pa path",
                "'2562047788:00:54.775807', '3 days 0.25 s', '-2562047788 hours', '{\"3000000:00:00\"}', '24:00:00+15:59', '<(NaN,0),1>', '[(Infinity,0),(1,1)]'",
                "'178000000 years -2147483648 days', '0', '-0.5 s', '{}', NULL, NULL, NULL");
    }

    @Test
    void losesNoRowWhileTwoShareADeferrableKey() throws IOException, SQLException {
        db.source(ALL).sql("""
                CREATE TABLE t (id int PRIMARY KEY DEFERRABLE INITIALLY DEFERRED, v text);
                ALTER TABLE t REPLICA IDENTITY FULL;
                INSERT INTO t VALUES (1, 'a'), (2, 'b'), (3, NULL), (10, 'kept'), (20, 'old'), (30, 'x'), (31, 'y'), (32, 'z')""");
        assertThat(data.run("extract", "shop").err()).doesNotContain("warning");
        db.sql("""
                BEGIN;
                UPDATE t SET id = id + 1 WHERE id < 10;
                INSERT INTO t VALUES (10, 'passing'), (20, 'new');
                UPDATE t SET v = 'still kept' WHERE v = 'kept';
                DELETE FROM t WHERE v IN ('passing', 'old');
                UPDATE t SET id = 40 WHERE id >= 30;
                UPDATE t SET id = ascii(v) WHERE v IN ('x', 'z');
                COMMIT""");
        land();
        assertCopied("t", "id, v");
    }

    @Test
    void takesASnapshotWhenALabelOfAnEnumIsRenamed() throws IOException, SQLException {
        db.source(ALL).sql("""
                CREATE TYPE mood AS ENUM ('sad');
                CREATE DOMAIN moods AS mood[];
                CREATE TABLE t (id int PRIMARY KEY, v moods);
                INSERT INTO t VALUES (1, '{sad}')""");
        land();
        db.sql("ALTER TYPE mood ADD VALUE 'glad'");
        assertThat(land()).isEmpty();
        db.sql("ALTER TYPE mood RENAME VALUE 'sad' TO 'blue'");
        assertThat(land()).containsExactly("t:tr");
    }

    @Test
    void keepsLargeValuesThatAnUpdateLeftAlone() throws IOException, SQLException {
        db.source(ALL).sql("""
                CREATE TABLE t (id int PRIMARY KEY, n int, body text, bin bytea, ints int[], sums float8[], bits varbit);
                ALTER TABLE t ALTER body SET STORAGE EXTERNAL, ALTER bin SET STORAGE EXTERNAL, ALTER ints SET STORAGE EXTERNAL, ALTER sums SET STORAGE EXTERNAL, ALTER bits SET STORAGE EXTERNAL;
                INSERT INTO t SELECT i, 0, repeat(i::text, 9000), repeat('b', 9000)::bytea, array_fill(i, ARRAY[3000]), array_fill(i, ARRAY[3000]), repeat('10', 20000)::varbit FROM generate_series(1, 2) i""");
        data.run("extract", "shop");
        db.sql("UPDATE t SET n = 1;\nUPDATE t SET id = 7 WHERE id = 2");
        assertThat(land()).containsExactly("t:uuu");
        assertThat(data.read("incoming/"
                        + data.files("incoming").stream()
                                .filter(file -> file.endsWith(".jsonl"))
                                .findFirst()
                                .orElseThrow()))
                .contains("\"unchanged\":[\"body\",\"bin\",\"ints\",\"sums\",\"bits\"]");
        assertCopied("t", "id, n, md5(body), octet_length(bin), ints[3000], sums[3000]::int, md5(bits::text)");
    }

    @Test
    void movesTheSlotPastOtherTablesAndDropsIt() throws IOException, SQLException {
        createTable();
        db.source(ALL + "select: [t]");
        land();
        db.sql("CREATE TABLE busy AS SELECT generate_series(1, 10000) AS i");
        String written = position();
        assertThat(land()).isEmpty();
        assertThat(db.sql("SELECT slot_name, confirmed_flush_lsn > '" + written + "' FROM pg_replication_slots"))
                .containsExactly("autoload_shop|t");

        DataDirectory other = new DataDirectory(Files.createDirectory(folder.resolve("other")))
                .with("SL_CONNECTION_SHOP_DB_PASSWORD", Server.PASSWORD);
        for (String file : List.of("metadata/application.sl.yml", "metadata/sources/shop.sl.yml")) {
            other.write(file, data.read(file));
        }
        assertThat(other.run(2, "extract", "shop").err()).contains("was not made from this data directory");

        db.source("select: [t]");
        assertThat(data.run("extract", "shop", "--no-load").err()).contains("`autoload extract shop --drop-slot`");
        assertThat(db.sql(PUBLISHED)).isEmpty();
        assertThat(data.run("extract", "shop", "--drop-slot").all())
                .contains("Dropped the slot autoload_shop and the publication autoload_shop.");
        assertThat(db.sql("SELECT slot_name FROM pg_replication_slots UNION SELECT pubname FROM pg_publication"))
                .isEmpty();
    }

    @Test
    void aFaultOfATableThatWasNotAskedForIsOnlyAWarning() throws IOException, SQLException {
        db.source(ALL).sql("CREATE TABLE good (id int PRIMARY KEY);\nCREATE TABLE keyless (id int)");

        assertThat(data.run("extract", "shop", "--no-load", "--tables", "good").err())
                .contains("warning: shop.keyless", "REPLICA IDENTITY FULL");
        assertThat(db.sql(PUBLISHED)).containsExactly("good");
        data.run(2, "extract", "shop", "--no-load", "--tables", "keyless");
    }

    @Test
    void aGeneratedColumnInTheIdentityNeverCostsTheTableItsWriters() throws IOException, SQLException {
        db.source(ALL + "select: ['*', '!*.twice']\n").sql("""
                CREATE TABLE t (id int PRIMARY KEY, v int, twice int GENERATED ALWAYS AS (2 * id) STORED);
                ALTER TABLE t REPLICA IDENTITY FULL;
                INSERT INTO t VALUES (1, 1)""");
        boolean refusesIt = Integer.parseInt(db.sql("SHOW server_version_num").get(0)) >= 180_000;

        String findings =
                data.run(refusesIt ? 2 : 0, "extract", "shop", "--no-load").err();
        assertThat(findings.contains("has a generated column")).isEqualTo(refusesIt);
        assertThat(db.sql("UPDATE t SET v = 2 RETURNING v")).containsExactly("2");

        db.sql("ALTER TABLE t REPLICA IDENTITY DEFAULT");
        land();
        assertCopied("t", "id, v");
    }

    @Test
    void publishesOnlyTablesThatPassAndSaysHowToMendTheOthers() throws IOException, SQLException {
        db.source("tables: {'*': {method: LOG}, by_code: {key: [code]}, parted: {key: [id]}}")
                .sql("""
                CREATE TABLE good (id int PRIMARY KEY);
                CREATE TABLE keyless (id int);
                CREATE TABLE late_key (id int PRIMARY KEY DEFERRABLE);
                CREATE TABLE no_identity (id int PRIMARY KEY);
                ALTER TABLE no_identity REPLICA IDENTITY NOTHING;
                CREATE TABLE by_code (id int, code int, PRIMARY KEY (id) INCLUDE (code));
                CREATE UNLOGGED TABLE fleeting (id int PRIMARY KEY);
                CREATE TABLE parted (id int PRIMARY KEY) PARTITION BY LIST (id);
                CREATE TABLE part_1 PARTITION OF parted FOR VALUES IN (1);
                CREATE TABLE part_2 PARTITION OF parted FOR VALUES IN (2);
                ALTER TABLE part_1 REPLICA IDENTITY NOTHING;
                ALTER TABLE part_2 REPLICA IDENTITY NOTHING;
                CREATE TABLE computed (id int PRIMARY KEY, twice int GENERATED ALWAYS AS (2 * id) STORED);
                CREATE VIEW seen AS SELECT 1 AS id""");
        String findings = data.run(2, "extract", "shop", "--no-load").err();
        assertThat(findings)
                .contains(
                        "ALTER TABLE keyless REPLICA IDENTITY FULL;",
                        "ALTER TABLE late_key REPLICA IDENTITY FULL;",
                        "ALTER TABLE no_identity REPLICA IDENTITY DEFAULT;",
                        "ALTER TABLE by_code REPLICA IDENTITY FULL;",
                        "ALTER TABLE fleeting SET LOGGED;",
                        "ALTER TABLE part_1 REPLICA IDENTITY DEFAULT; ALTER TABLE part_2 REPLICA IDENTITY DEFAULT;",
                        "Add \"!public-computed.twice\" to 'select'",
                        "is a view");
        assertThat(db.sql(PUBLISHED)).containsExactly("good");

        db.sql(Pattern.compile("ALTER TABLE [^;]*;")
                .matcher(findings)
                .results()
                .map(MatchResult::group)
                .collect(Collectors.joining("\n")));
        db.source(
                "select: ['*.*', '!seen', '!good', '!public-computed.twice']\ntables: {'*': {method: LOG}, by_code: {key: [code]}, parted: {key: [id]}}");
        assertThat(land()).hasSize(7);
        assertThat(db.sql(PUBLISHED)).hasSize(7).doesNotContain("good");
        db.sql("""
                INSERT INTO parted VALUES (1);
                UPDATE parted SET id = 2;
                INSERT INTO by_code VALUES (1, 10), (2, 20);
                UPDATE by_code SET code = 30 WHERE id = 1;
                UPDATE by_code SET id = 3 WHERE id = 2;
                INSERT INTO keyless VALUES (1), (1)""");
        assertThat(land()).containsExactly("by_code:ccuu", "keyless:cc", "parted:cdc");
        assertCopied("by_code", "id, code");
        assertCopied("parted", "id");
        assertThat(data.rows("shop.keyless", "id, _op")).contains("1|c", "1|c");
    }

    @Test
    void leavesItToTheOwnerToPublishATableWhoseNewPartitionsWouldRefuseWrites() throws IOException, SQLException {
        db.source("tables: {t: {method: LOG, key: [id]}}\nselect: [t]").sql("""
                CREATE TABLE t (id int) PARTITION BY LIST (id);
                CREATE TABLE one PARTITION OF t FOR VALUES IN (1);
                ALTER TABLE t REPLICA IDENTITY FULL;
                ALTER TABLE one REPLICA IDENTITY FULL""");
        assertThat(data.run(2, "extract", "shop").err()).contains("no primary key that a new partition would get");
        assertThat(db.sql(PUBLISHED)).isEmpty();

        db.sql("CREATE PUBLICATION autoload_shop FOR TABLE t WITH (publish_via_partition_root = true)");
        assertThat(land()).containsExactly("t:t");
    }

    @Test
    void seesPartitionsComeAndGo() throws IOException, SQLException {
        db.source(ALL + "select: [t]").sql("CREATE TABLE t (id int PRIMARY KEY) PARTITION BY LIST (id)");
        land();
        db.sql("CREATE TABLE one PARTITION OF t FOR VALUES IN (1);\nINSERT INTO t VALUES (1)");
        assertThat(land()).containsExactly("t:c");
        db.sql(
                "CREATE TABLE two (id int PRIMARY KEY);\nINSERT INTO two VALUES (2);\nALTER TABLE t ATTACH PARTITION two FOR VALUES IN (2)");
        assertThat(land()).containsExactly("t:trr");
        db.sql("TRUNCATE one");
        assertThat(land()).containsExactly("t:tr");
        String attach =
                "BEGIN;\nCREATE TABLE p%1$d (LIKE t INCLUDING ALL);\n%2$sALTER TABLE t ATTACH PARTITION p%1$d FOR VALUES IN (%1$d);\nCOMMIT";
        db.sql(attach.formatted(3, ""));
        assertThat(land()).isEmpty();
        db.sql(attach.formatted(4, "INSERT INTO p4 VALUES (4);\n"));
        assertThat(land()).containsExactly("t:trr");
    }

    @Test
    void aLaterTableWaitsForWhatWasWrittenBeforeItWasPublished() throws IOException, SQLException {
        createTable();
        land();
        db.source(ALL + "log: {maxWait: 1s}").sql("CREATE TABLE later (id int PRIMARY KEY)");
        try (Connection connection = db.connect();
                Statement sql = connection.createStatement()) {
            connection.setAutoCommit(false);
            sql.execute("INSERT INTO later VALUES (1)");
            assertThat(data.run(1, "extract", "shop", "--no-load").err())
                    .contains("Waited 1 second for the transactions that write", "log.maxWait");
            connection.commit();
        }
        assertThat(land()).containsExactly("later:tr");
    }

    @Test
    void readsThroughTheOwnersPublicationWithTheLeastPrivileges() throws IOException, SQLException {
        createTable();
        db.sql("CREATE ROLE reader LOGIN PASSWORD '" + Server.PASSWORD + "'");
        data.edit("metadata/application.sl.yml", "user: " + Server.USER, "user: reader");
        String findings = data.run(2, "extract", "shop").err();
        assertThat(findings)
                .contains(
                        "ALTER ROLE reader REPLICATION;",
                        "GRANT CREATE ON DATABASE " + db.name() + " TO reader;",
                        "Only its owner, loader, may publish public.t");
        db.sql(Pattern.compile("(ALTER ROLE|GRANT SELECT|\\w+ PUBLICATION) [^;]*;")
                .matcher(findings)
                .results()
                .map(MatchResult::group)
                .collect(Collectors.joining("\n")));
        assertThat(land()).containsExactly("t:trr");
        db.sql("DELETE FROM t");
        assertThat(land()).containsExactly("t:dd");
        data.run("extract", "shop", "--drop-slot");
        assertThat(db.sql(PUBLISHED)).containsExactly("t");
    }

    @Test
    void namesEverySettingOfTheServerAtOnce() throws Exception {
        try (SourceServer plain = new SourceServer(
                Server.postgres(false, "-c", "max_replication_slots=0", "-c", "max_wal_senders=0"), true)) {
            SourceServer.Database unready = plain.newDatabase(Files.createDirectory(folder.resolve("unready")))
                    .source(ALL);
            unready.sql("CREATE TABLE t (id int)");
            assertThat(unready.data().run(2, "extract", "shop").err())
                    .contains(
                            "ALTER SYSTEM SET wal_level = logical;",
                            "SET max_replication_slots = 4;",
                            "SET max_wal_senders = 4;",
                            "REPLICA IDENTITY FULL;");
            assertThat(unready.sql("SELECT pubname FROM pg_publication")).isEmpty();
        }
    }
}
