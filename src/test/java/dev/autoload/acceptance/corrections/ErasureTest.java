package dev.autoload.acceptance.corrections;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.autoload.progress.RunListener.Step;
import dev.autoload.support.At;
import dev.autoload.support.DataDirectory;
import dev.autoload.support.DuckDb;
import dev.autoload.support.Warehouse;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ErasureTest {
    @Nested
    class InDuckDb extends ErasureContract {
        @Override
        Warehouse warehouse() {
            return Warehouse.DUCKDB;
        }

        @Test
        void theRestOfTheDatabaseStays() throws IOException {
            DataDirectory data = warehouse()
                    .open(root)
                    .spec(PERSON, spec("type: string"))
                    .drop("shop/person_1.csv", "id,ssn\n1,CLEAR-SSN\n");
            data.run();
            warehouse().query(root, """
                    CREATE SEQUENCE ids; CREATE TABLE own (id INT PRIMARY KEY DEFAULT nextval('ids'));
                    INSERT INTO own DEFAULT VALUES; CREATE VIEW every AS SELECT id FROM own""");

            data.spec(PERSON, spec("privacy: MD5")).run("rebuild", PERSON);

            assertThat(filesHolding("CLEAR-SSN")).isEmpty();
            warehouse().query(root, "INSERT INTO own DEFAULT VALUES");
            assertThat(warehouse().query(root, "SELECT * FROM every")).containsExactly("1", "2");
        }
    }

    @Nested
    class InDelta extends ErasureContract {
        @Override
        Warehouse warehouse() {
            return Warehouse.DELTA;
        }

        private DataDirectory loaded(String spec) throws IOException {
            DataDirectory data =
                    new DataDirectory(root).spec(PERSON, spec).drop("shop/person_1.csv", "id,ssn\n1,CLEAR-SSN\n");
            data.run();
            return data;
        }

        @Test
        void partitionsLeaveNoNameInAFolderOrACheckpoint() throws IOException, SQLException {
            String partitioned =
                    "metadata: {sink: {partition: [ssn]}}\nattributes: [{name: id, type: long}, {name: ssn%s}]";
            // The folder is what Spark leaves when postsql rewrites a partition.
            DataDirectory data = loaded(partitioned.formatted(""))
                    .write("datasets/shop.db/person/ssn=CLEAR-SSN/.part-0.parquet.crc", "");

            data.spec(PERSON, partitioned.formatted(", privacy: MD5")).run("rebuild", PERSON);

            assertThat(root.resolve("datasets/shop.db/person/ssn=CLEAR-SSN")).doesNotExist();
            assertThat(filesHolding("CLEAR-SSN")).isEmpty();
            try (Connection duckDb = DuckDb.connect();
                    Statement sql = duckDb.createStatement();
                    ResultSet actions = sql.executeQuery("SELECT count(add), count(remove) FROM '"
                            + root.resolve("datasets/shop.db/person/_delta_log") + "/*.parquet'")) {
                actions.next();
                assertThat(List.of(actions.getInt(1), actions.getInt(2))).containsExactly(1, 0);
            }
        }

        @ParameterizedTest
        @EnumSource(names = {"TARGET_COMMITTED", "AUDITED"})
        void theNextRunFinishesWhatARebuildLeft(Step step) throws IOException {
            DataDirectory data = loaded(spec("type: string")).spec(PERSON, spec("privacy: MD5"));
            At crash = At.step(step, () -> {
                throw new IOException("killed");
            });
            assertThatThrownBy(() -> data.attempt(crash, "rebuild", PERSON)).hasRootCauseMessage("killed");
            assertThat(filesHolding("CLEAR-SSN")).isNotEmpty();

            assertThat(data.run().all()).contains("Erased its history");
            assertThat(filesHolding("CLEAR-SSN")).isEmpty();
            assertThat(data.run().all()).doesNotContain("Erased");
        }

        @Test
        void nothingIsErasedBeforeARebuildCommits() throws IOException {
            DataDirectory data = loaded(spec("type: string")).spec(PERSON, spec("privacy: MD5"));
            assertThat(data.run("rebuild", PERSON, "--dry-run").all()).contains("Would erase");
            At crash = At.step(Step.PREPARED, () -> {
                throw new IOException("killed");
            });
            assertThatThrownBy(() -> data.attempt(crash, "rebuild", PERSON)).hasRootCauseMessage("killed");
            assertThat(data.run(2).all()).doesNotContain("Erased");

            data.run("rebuild", PERSON);
            assertThat(filesHolding("CLEAR-SSN")).isEmpty();
        }

        @Test
        void aColumnThatWasIgnoredSomeLoadsAgoIsErasedToo() throws IOException {
            DataDirectory data = loaded(spec("type: string")).spec(PERSON, spec("ignore: true"));
            data.drop("shop/person_2.csv", "id,ssn\n2,LATER-SSN\n").run();

            data.run("rebuild", PERSON);

            assertThat(filesHolding("-SSN")).isEmpty();
        }

        @Test
        void historyStaysUntilTheWayOfHidingChanges() throws IOException {
            DataDirectory data = loaded(spec("privacy: 'Mask(\"*\",1,5,0)'"));
            assertThat(data.run("rebuild", PERSON).all()).doesNotContain("Erased");
            assertThat(data.table(PERSON).commits()).isEqualTo(2);
            assertThat(filesHolding("CLEAR")).isNotEmpty();

            data.spec(PERSON, spec("privacy: MD5")).run("rebuild", PERSON);
            assertThat(filesHolding("CLEAR")).isEmpty();
            assertThat(data.run("rebuild", PERSON).all()).doesNotContain("Erased");
        }

        @Test
        void anIgnoredMemberHidesTheRecord() throws IOException {
            DataDirectory data = new DataDirectory(root)
                    .spec(PERSON, """
                            attributes:
                              - {name: id, type: long}
                              - {name: card, type: struct, attributes: [{name: kind}, {name: number, ignore: true}]}""")
                    .drop("shop/person_1.jsonl", "{\"id\":1}\n{\"id\":\"x\",\"card\":{\"number\":\"CLEAR-CARD\"}}\n");

            assertThat(data.run().all() + data.run("errors").all()).doesNotContain("CLEAR-CARD");
            assertThat(data.rows("audit.rejected", "line, record")).containsExactly("2|null");
        }
    }
}
