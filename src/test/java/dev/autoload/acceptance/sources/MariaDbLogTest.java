package dev.autoload.acceptance.sources;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.support.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.SQLException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("servers")
class MariaDbLogTest extends LogContract {
    MariaDbLogTest() throws IOException, InterruptedException {
        super(SourceServer.mariaDb());
    }

    @Override
    String position() throws SQLException {
        String[] status = db.sql("SHOW MASTER STATUS").get(0).split("\\|");
        return status[0] + ":" + status[1];
    }

    /** The server keeps a file for a moment after its reader and its last transaction have gone. */
    @Override
    void loseLog() throws SQLException, InterruptedException {
        db.sql("FLUSH BINARY LOGS");
        while (db.sql("PURGE BINARY LOGS TO '" + position().split(":")[0] + "';\nSHOW BINARY LOGS")
                        .size()
                > 1) {
            Thread.sleep(50);
        }
    }

    @Test
    void typesAgreeWithFull() throws IOException, SQLException {
        assertTypesAgree(
                """
                i1 tinyint(1), u1 tinyint unsigned, u2 smallint unsigned, i3 mediumint, u3 mediumint unsigned, u4 int unsigned zerofill, i8 bigint, u8 bigint unsigned,
                f float, d double, n decimal(20,4), wide decimal(60,5), b1 bit(1), b64 bit(64), y year,
                dt date, ts datetime(6), ts0 datetime, tz timestamp(3) NULL, tm time, tm6 time(6),
                c char(4), tx text DEFAULT 'x', latin varchar(9) CHARACTER SET latin1, wide_text varchar(9) CHARACTER SET utf16, j json,
                e enum('it''s', 'a,b', '😀', 'back\\\\slash'), s set('x', 'y', 'z?'), fixed binary(4), bl blob, u uuid, ip4 inet4, ip6 inet6, pt point,
                twice bigint AS (2 * i3) VIRTUAL""", """
                -128, 255, 65535, -8388608, 16777215, 4294967295, -9223372036854775808, 18446744073709551615,
                1.2345678, 0.1, -1234567890123456.7891, 1e40, 1, b'1000000000000000000000000000000000000000000000000000000000000101', 2155,
                '1582-10-05', '2024-09-29 02:50:00.000029', '0099-01-01 00:00:00', '2038-01-19 03:14:07.999', '-838:59:59', '-00:00:01.000057',
                'ab ', 'é😀\\n"', 'é€', 'é😀', '{"a":  1}', '😀', 'x,z?', x'0100', x'00ff', '123e4567-e89b-12d3-a456-426655440000', '10.0.0.0', '2001:db8:0:1::', POINT(1, 2), DEFAULT""", """
                1, 0, 0, 0, 0, 7, 0, 0, 0, 1e300, 0, 0, 0, 0, 0,
                '0000-00-00', '2020-00-15 01:02:03', '9999-12-31 23:59:59', 0, '00:00:00', '100:00:00.5',
                '', '__debezium_unavailable_value', '', '', 'null', 4, '', '', '', '00000000-0000-0000-0000-000000000000', '0.0.0.0', '::ffff:1.2.3.4', NULL, DEFAULT""", "NULL, ".repeat(26) + "1, " + "NULL, ".repeat(5) + "'1:0:2:3:4:5:6:7', NULL, DEFAULT");
    }

    @Test
    void zeroFilledNumbersThatARuleMakesTextKeepTheirZeros() throws IOException, SQLException {
        assertRetypedAgree(
                "{whole: string, part: string}",
                "whole int(6) zerofill, part decimal(7,2) zerofill",
                "7, 1.5",
                "4294967295, 0");
    }

    @Test
    void goesOnWhenOnlyReadFilesHaveExpired() throws Exception {
        createTable();
        land();
        loseLog();
        db.sql("DELETE FROM t WHERE id = 1;\nFLUSH BINARY LOGS;\nDELETE FROM t;\nFLUSH BINARY LOGS");
        assertThat(land()).containsExactly("t:dd");
        db.sql("INSERT INTO t VALUES (1, 'a')");
        assertThat(land()).containsExactly("t:c");
    }

    @Test
    void readsHiddenColumnsAndPassesOverOtherTables() throws IOException, SQLException {
        db.source(ALL + "select: [t]")
                .sql("CREATE TABLE t (id int PRIMARY KEY, v text UNIQUE, unseen int INVISIBLE DEFAULT 3)");
        land();
        db.sql("""
                CREATE TABLE T (id int, address inet6) WITH SYSTEM VERSIONING;
                CREATE SEQUENCE numbers;
                INSERT INTO T VALUES (NEXTVAL(numbers), '::1');
                ALTER TABLE T DROP SYSTEM VERSIONING;
                INSERT INTO t VALUES (1, 'a')""");
        assertThat(land()).containsExactly("t:c");
        assertCopied("t", "id, v, unseen");
    }

    @Test
    void landsNoRowThatWasLoggedAndTakenBack() throws IOException, SQLException {
        createTable();
        db.source(ALL + "select: [t]").sql("CREATE TABLE notes (id int) ENGINE = MyISAM");
        land();
        db.sql("""
                BEGIN;
                INSERT INTO t VALUES (3, 'kept');
                SAVEPOINT s;
                INSERT INTO t VALUES (4, 'taken back');
                INSERT INTO notes VALUES (1);
                ROLLBACK TO s;
                COMMIT""");
        assertThat(land()).containsExactly("t:trrr");
    }

    @Test
    void takesASnapshotOfWhatACascadeMayHaveChangedAndOfNothingElse() throws IOException, SQLException {
        db.source(ALL + "select: [parent, child, bystander]").sql("""
                CREATE TABLE root (id int PRIMARY KEY);
                CREATE TABLE parent (id int PRIMARY KEY, v int, root int, FOREIGN KEY (root) REFERENCES root (id) ON DELETE CASCADE);
                CREATE TABLE child (id int PRIMARY KEY, parent int, FOREIGN KEY (parent) REFERENCES parent (id) ON DELETE SET NULL ON UPDATE CASCADE);
                CREATE TABLE bystander (id int PRIMARY KEY, parent int, FOREIGN KEY (parent) REFERENCES parent (id));
                INSERT INTO root VALUES (1), (2);
                INSERT INTO parent VALUES (1, 0, 1), (2, 0, 2);
                INSERT INTO child VALUES (1, 1), (2, 2)""");
        land();
        db.sql("UPDATE parent SET v = 1;\nINSERT INTO root VALUES (3)");
        assertThat(land()).containsExactly("parent:uu");
        db.sql("UPDATE parent SET id = 7 WHERE id = 1");
        assertThat(land()).containsExactly("child:trr", "parent:u");
        db.sql("FLUSH BINARY LOGS;\nDELETE FROM root WHERE id = 2");
        assertThat(land()).containsExactly("child:trr", "parent:tr");
        assertThat(land()).isEmpty();
        assertCopied("child", "id, parent");
    }

    @Test
    void takesASnapshotAfterALoggedStatementAndAfterAnXaRollback() throws IOException, SQLException {
        createTable();
        db.sql("CREATE TABLE u (id int PRIMARY KEY, v text)");
        land();
        db.sql("SET binlog_format = STATEMENT;\n/* by hand */ INSERT INTO u VALUES (1, 't');\nSET binlog_format = ROW");
        assertThat(land()).containsExactly("u:tr");
        String xa = "XA START 'x';\nINSERT INTO t VALUES (%d, 'c');\nXA END 'x';\nXA PREPARE 'x';\nXA %s 'x'";
        db.sql(xa.formatted(3, "COMMIT"));
        assertThat(land()).containsExactly("t:c");
        db.sql(xa.formatted(4, "ROLLBACK"));
        assertThat(land()).containsExactly("t:ctrrr");
    }

    @Test
    void needsOnlyTheGrantsThatItNames() throws IOException, SQLException {
        createTable();
        db.sql("""
                CREATE TABLE child (id int PRIMARY KEY, t int, FOREIGN KEY (t) REFERENCES t (id) ON DELETE CASCADE);
                GRANT SELECT ON %s.* TO reader@'127.0.0.1' IDENTIFIED BY '%s'""".formatted(db.name(), Server.PASSWORD));
        data.edit("metadata/application.sl.yml", "user: " + Server.USER, "user: reader");
        String grant = "GRANT REPLICATION SLAVE, BINLOG MONITOR ON *.* TO `reader`@`127.0.0.1`;";
        assertThat(data.run(2, "extract", "shop").err()).contains(grant);
        db.source(ALL + "log: {serverId: 77}").sql(grant);
        assertThat(land()).containsExactly("child:t", "t:trr");
        db.sql("DELETE FROM t");
        assertThat(land()).containsExactly("child:t", "t:dd");
    }

    @Test
    void namesEverySettingOfTheServerAtOnce() throws Exception {
        try (SourceServer plain = new SourceServer(
                Server.mariaDb("--binlog-row-image=MINIMAL", "--log-bin-compress", "--server-id=9"), false)) {
            SourceServer.Database unready = plain.newDatabase(Files.createDirectory(folder.resolve("unready")))
                    .source(ALL + "log: {serverId: 9}");
            unready.sql("""
                    CREATE TABLE old (id int PRIMARY KEY) ENGINE = MyISAM;
                    CREATE TABLE versioned (id int PRIMARY KEY) WITH SYSTEM VERSIONING;
                    CREATE TABLE packed (id int PRIMARY KEY, v text COMPRESSED, w text CHARACTER SET ujis)""");
            assertThat(unready.data().run(2, "extract", "shop").err())
                    .contains(
                            "Add log_bin",
                            "SET GLOBAL binlog_format = ROW;",
                            "SET GLOBAL binlog_row_image = FULL;",
                            "SET GLOBAL log_bin_compress = OFF;",
                            "is the server's own id",
                            "ENGINE = InnoDB;",
                            "system-versioned",
                            "COMPRESSED",
                            "is in ujis");
        }
    }
}
