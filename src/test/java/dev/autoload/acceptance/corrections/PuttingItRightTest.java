package dev.autoload.acceptance.corrections;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.support.DataDirectory;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PuttingItRightTest {
    private static final String TABLE = "bank.payment";
    private static final String SPEC = DataDirectory.specPath(TABLE);
    private static final String REPLAY = "datasets/replay/bank/payment_20240301.replay.csv";
    private static final String TYPED = """
            metadata: {lineage: true, onResend: REPLACE, separator: ",", writeStrategy: {type: %s, key: [id]}}
            attributes:
              - {name: id, type: long}
              - {name: amount, type: double}
            """;

    private DataDirectory data;

    @BeforeEach
    void open(@TempDir Path root) {
        data = new DataDirectory(root);
    }

    private void loadTyped(String strategy, String rows) throws IOException {
        data.spec(TABLE, TYPED.formatted(strategy))
                .drop("bank/payment_20240301.csv", "id,amount\n" + rows)
                .run();
    }

    @Test
    void oneMisfitMadeAColumnText() throws IOException {
        data.drop("bank/payment_20240301.csv", "id,amount\n1,10.5\n2,n.a.\n3,7\n");
        assertThat(data.run().err()).contains("amount", "line 3");
        assertThat(data.table(TABLE).columns()).contains("amount string");

        data.edit(SPEC, "type: string", "type: double");
        assertThat(data.run(2).err()).contains("autoload rebuild bank.payment");
        data.drop("bank/payment_20240302.csv", "id,amount\n4,1\n").run(2);
        assertThat(data.run("rebuild", TABLE, "--dry-run").out()).containsPattern("bank.payment +1 +2 +1 ");
        assertThat(data.table(TABLE).commits()).isEqualTo(1);

        data.run("rebuild", TABLE);
        assertThat(data.table(TABLE).columns()).contains("amount double");
        assertThat(data.read(REPLAY)).isEqualTo("id,amount\n2,n.a.\n");
        data.run();

        data.edit(REPLAY, "n.a.", "3.25").run("replay");
        String[] all = {
            "1|10.5|payment_20240301.csv",
            "2|3.25|payment_20240301.csv",
            "3|7.0|payment_20240301.csv",
            "4|1.0|payment_20240302.csv"
        };
        assertThat(data.rows(TABLE, "id, amount, _file")).containsExactly(all);

        data.run("rebuild", TABLE);
        assertThat(data.rows(TABLE, "id, amount, _file")).containsExactly(all);
        assertThat(data.files("datasets/replay")).isEmpty();
        assertThat(data.rows("audit.rejected", "line")).containsExactly("3");
    }

    @Test
    void whatStillFailsStaysAndNothingLoadsOrIsAuditedTwice() throws IOException {
        loadTyped("APPEND", "1,1\n2,two\n3,three\n4,four\n");
        data.run("replay");
        data.edit(REPLAY, "two", "2").edit(REPLAY, "three", "drei");
        String savedAgainByAnEditor = data.read(REPLAY);

        data.run("replay", "--dry-run");
        assertThat(data.rows(TABLE, "id")).containsExactly("1");
        data.run("replay");
        assertThat(data.read(REPLAY)).isEqualTo("id,amount\n3,drei\n4,four\n");

        data.write(REPLAY, savedAgainByAnEditor).edit(REPLAY, "four", "4").run("replay");
        assertThat(data.rows(TABLE, "id")).containsExactly("1", "2", "4");
        data.run("rebuild", TABLE);
        assertThat(data.rows(TABLE, "id")).containsExactly("1", "2", "4");
        assertThat(data.rows("audit.rejected", "line")).containsExactly("3", "4", "5");
    }

    @Test
    void aDeletedLineIsGivenUpAndAnAddedOneRefused() throws IOException {
        loadTyped("APPEND", "1,1\n2,two\n3,three\n");
        data.write(REPLAY, "id,amount\n2,2\n3,3\n9,9\n");
        assertThat(data.run(1, "replay").err()).contains("1 row more");

        data.write(REPLAY, "id,amount\n3,3\n");
        assertThat(data.run("replay").err()).contains("Given up");
        assertThat(data.files("datasets/replay")).isEmpty();
        data.write(REPLAY, "id,amount\n3,3\n").run(1, "replay");
        Files.delete(data.root().resolve(REPLAY));

        data.run("rebuild", TABLE);
        assertThat(data.rows(TABLE, "id")).containsExactly("1", "3");
        assertThat(data.read(REPLAY)).isEqualTo("id,amount\n2,two\n");
    }

    @Test
    void aRebuildKeepsEditsThatAreUnderWay() throws IOException {
        loadTyped("APPEND", "1,1\n2,two\n");
        data.edit(REPLAY, "two", "2").run("rebuild", TABLE);
        assertThat(data.read(REPLAY)).isEqualTo("id,amount\n2,2\n");

        data.edit(SPEC, "type: double", "type: string").run("rebuild", TABLE);
        assertThat(data.files("datasets/replay")).containsExactly("bank/payment_20240301.replay.csv.edited");
        assertThat(data.run("replay").out()).contains("Nothing to replay");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            json | [{"id":1,"amount":1},{"id":2,"amount":"two"},{"id":3,"amount":"three"}] | "two" | 2
            xml  | <a><p id="1" amount="1"/><p id="2" amount="two"/><p id="3" amount="three"/></a> | two | 2
            """)
    void recordsThatShareALineAreToldApart(String extension, String text, String wrong, String right)
            throws IOException {
        data.spec(TABLE, TYPED.formatted("APPEND"))
                .drop("bank/payment_1." + extension, text)
                .run();
        String replay = "datasets/replay/" + data.files("datasets/replay").get(0);

        data.edit(replay, wrong, right).run("replay");
        data.run("rebuild", TABLE);

        assertThat(data.rows(TABLE, "id, amount")).containsExactly("1|1.0", "2|2.0");
        assertThat(data.read(replay)).contains("three").doesNotContain("two");
        assertThat(data.rows("audit.rejected", "line")).hasSize(2);
    }

    @Test
    void aReplayNeverOverwritesAndRefusesTheRejectsOfAReplacedFile() throws IOException {
        data.spec(TABLE, TYPED.formatted("OVERWRITE"))
                .drop("bank/payment.csv", "id,amount\n1,1\n2,two\n3,three\n")
                .run();
        String replay = "datasets/replay/bank/payment.replay.csv";
        data.edit(replay, "two", "2").run("replay");
        assertThat(data.rows(TABLE, "id")).containsExactly("1", "2");

        data.drop("bank/payment.csv", "id,amount\n7,7\n").run();

        assertThat(data.edit(replay, "three", "3").run(1, "replay").err()).contains("overwritten");
        assertThat(data.rows(TABLE, "id")).containsExactly("7");
    }

    @Test
    void onAKeyedTableReplayMergesAndUnloadBringsBackWhatAFileReplaced() throws IOException {
        loadTyped("UPSERT_BY_KEY", "1,1\n2,2\n2,twenty\n");
        data.edit(REPLAY, "twenty", "20").run("replay");
        data.drop("bank/payment_20240302.csv", "id,amount\n1,100\n3,300\n").run();
        assertThat(data.rows(TABLE, "id, amount")).containsExactly("1|100.0", "2|20.0", "3|300.0");

        data.run("unload", TABLE, "payment_20240302.csv");

        assertThat(data.rows(TABLE, "id, amount")).containsExactly("1|1.0", "2|20.0");
    }

    @Test
    void aRebuildRefusesAnArchiveThatHasChanged() throws IOException {
        loadTyped("APPEND", "1,1\n");
        data.drop("bank/payment_20240302.csv", "id,amount\n2,2\n").run();
        data.edit("datasets/archive/bank/payment_20240301.csv", "1,1", "1,9");

        assertThat(data.run(1, "rebuild", "--all").err()).contains("datasets/archive/bank/payment_20240301.csv");
        assertThat(data.table(TABLE).commits()).isEqualTo(2);

        data.run("unload", TABLE, "payment_20240301.csv");
        data.run("rebuild", "--all");
        assertThat(data.rows(TABLE, "id")).containsExactly("2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            name: amount    | name: amount, rename: paid      | paid double
            type: double    | type: string, privacy: SHA1     | amount string
            name: payment   | 'name: payment\n  rename: paid' | amount double
            """)
    void anEditThatStoredRowsCannotFollowHoldsTheTableUntilARebuild(String from, String to, String column)
            throws IOException {
        loadTyped("APPEND", "1,1\n");
        data.edit(SPEC, from, to.replace("\\n", "\n"));

        assertThat(data.run(2).err()).contains("autoload rebuild bank.payment");
        data.run("rebuild", TABLE);
        data.run();
        assertThat(data.table(to.contains("payment") ? "bank.paid" : TABLE).columns())
                .contains(column);
    }

    @Test
    void anUnloadedFileCanBeLoadedAgain() throws IOException {
        data.drop("bank/payment_1.csv", "id\n1\n2\n")
                .drop("bank/payment_2.csv", "id\n3\n")
                .run();

        assertThat(data.run("unload", TABLE, "payment_1.csv", "--dry-run").out())
                .contains("removed 2 rows");
        assertThat(data.rows(TABLE, "id")).hasSize(3);
        assertThat(data.run("unload", TABLE, "datasets/archive/bank/payment_1.csv")
                        .out())
                .contains("removed 2 rows");
        data.run(2, "unload", TABLE, "payment_1.csv");
        data.run("rebuild", TABLE);
        assertThat(data.rows(TABLE, "id")).containsExactly("3");

        data.drop("bank/payment_1.csv", "id\n1\n2\n").run();
        assertThat(data.rows(TABLE, "id")).containsExactly("1", "2", "3");
    }

    @Test
    void aPurgeLeavesNoTraceOfTheFilesValues() throws IOException {
        String secret = "zq7Xw93Lk";
        String leaked = "id,note\n2," + secret + "\n3," + secret + ",surplus\n";
        data.drop("bank/payment_1.csv", "id,note\n1,kept\n5,kept,surplus\n")
                .drop("bank/payment_2.csv", leaked)
                .run();
        data.drop("bank/payment_2 (1).csv", leaked).run();

        data.run("unload", TABLE, "payment_2.csv", "--purge");

        for (String file : data.files("")) {
            assertThat(Files.readString(data.root().resolve(file), StandardCharsets.ISO_8859_1))
                    .as(file)
                    .doesNotContain(secret);
        }
        data.drop("bank/payment_3.csv", "id,note\n4,later\n").run();
        assertThat(data.run("sql", "select id from bank.payment order by id", "--format", "csv")
                        .out())
                .isEqualTo("id\n1\n4\n");
        assertThat(data.run("sql", "select file_name from audit.rejected", "--format", "csv")
                        .out())
                .isEqualTo("file_name\npayment_1.csv\n");
    }
}
