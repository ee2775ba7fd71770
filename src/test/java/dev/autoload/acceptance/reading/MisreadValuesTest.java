package dev.autoload.acceptance.reading;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.support.DataDirectory;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Through the command, a value loads as what it means, stays text or is rejected, and the message helps. */
class MisreadValuesTest {
    private DataDirectory data;

    @BeforeEach
    void createDirectory(@TempDir Path root) {
        data = new DataDirectory(root);
    }

    @Test
    void twoDigitYearsAreNotGuessedAndTheAdviceTypesThem() throws IOException {
        data.drop("s/a_20240101.csv", "name,day\nA,25/12/55\nB,14/02/85\n")
                .drop("s/b_20240317.csv", "name,day\nA,24/03/15\nB,24/03/16\n")
                .drop("s/c_20240201.csv", "name,day\nA,31/01/24\nB,15/01/24\n");

        assertThat(data.run(0).all()).contains("'day'", "`format`", "`firstYear`");
        assertThat(data.rows("s.a", "day")).containsExactlyInAnyOrder("25/12/55", "14/02/85");
        assertThat(data.rows("s.b", "day")).containsExactlyInAnyOrder("24/03/15", "24/03/16");
        assertThat(data.rows("s.c", "day")).containsExactlyInAnyOrder("2024-01-31", "2024-01-15");

        data.spec("s.a", "attributes: [{name: name}, {name: day, type: date, format: dd/MM/yy, firstYear: 1925}]");
        data.run(0, "rebuild", "s.a");
        assertThat(data.rows("s.a", "day")).containsExactlyInAnyOrder("1955-12-25", "1985-02-14");
    }

    @Test
    void zerosAndDigitsThatWouldBeLostRejectTheRowUnderAnySchemaDrift() throws IOException {
        data.spec("s.f", "attributes: [{name: id, type: long}, {name: v, type: double}]")
                .drop("s/f_1.csv", "id,v\n1,9007199254740993\n2,1\n")
                .drop("s/g_20240101.csv", "branch,n\n10001,a\n")
                .drop("s/code_20240101.csv", "item,n\n4006381333931,a\n")
                .run(0);
        data.edit(DataDirectory.specPath("s.g"), "EVOLVE", "FAIL")
                .drop("s/g_20240102.csv", "branch,n\n02134,b\n10002,c\n")
                .drop("s/code_20240102.csv", "item,n\n4.00638E+12,b\n4006381333948,c\nNaN,d\n");

        assertThat(data.run(0).all()).contains("in column 'branch': '02134'", "in column 'item': '4.00638E+12'");
        assertThat(data.rows("s.f", "id")).containsExactly("2");
        assertThat(data.rows("s.g", "branch")).containsExactlyInAnyOrder("10001", "10002");
        assertThat(data.rows("s.code", "n")).containsExactlyInAnyOrder("a", "c", "d");
    }

    @Test
    void aLateProofOfTheCommaAsksForARebuildThatCorrectsEarlierRows() throws IOException {
        data.drop("s/t_20240101.tsv", "qty\tprice\n1.250\t3\n").run(0);
        data.drop("s/t_20240102.tsv", "qty\tprice\n7\t2,50\n");

        assertThat(data.run(0).all()).contains("first to prove a decimal comma", "`autoload rebuild`");
        data.run(0, "rebuild", "s.t");
        assertThat(data.rows("s.t", "qty, price")).containsExactlyInAnyOrder("1250.0|3.0", "7.0|2.5");
    }

    @Test
    void anUnprovedPointAmongSemicolonsWaitsForItsDecimalMark() throws IOException {
        data.spec("s.t", "attributes: [{name: id, type: long}, {name: qty, type: double}]");
        data.drop("s/t_20240101.csv", "id;qty\n1;900\n").run(0);
        data.drop("s/t_20240102.csv", "id;qty\n2;1.250\n");

        assertThat(data.run(1).all()).contains("`decimalMark`", "`autoload retry s/t_20240102.csv`");
        data.run(1, "retry", "--force", "s/t_20240102.csv");
        assertThat(data.rows("s.t", "qty")).containsExactly("900.0");

        data.edit(DataDirectory.specPath("s.t"), "type: double", "type: double, decimalMark: ','");
        data.run(0, "retry", "s/t_20240102.csv");
        assertThat(data.rows("s.t", "qty")).containsExactlyInAnyOrder("900.0", "1250.0");
    }

    @Test
    void aPointThatAnArchivedFileProvesKeepsTheFeedLoading() throws IOException {
        data.spec("s.t", "attributes: [{name: id, type: long}, {name: qty, type: double}]");
        data.drop("s/t.csv", "id;qty\n1;2.5\n").run(0);
        data.drop("s/t.csv", "id;qty\n2;7\n").run(0);
        data.drop("s/t.csv", "id;qty\n3;1.250\n");

        assertThat(data.run(0).all()).contains("an earlier file proves").doesNotContain("warning");
        assertThat(data.rows("s.t", "qty")).contains("1.25");
    }

    @Test
    void aRejectedRowWidensNoColumn() throws IOException {
        data.drop("s/o_20240101.csv", "id,qty,day\n1,5,2024-01-01\n").run(0);
        data.drop("s/o_20240102.csv", "id,qty,day\n2,6,2024-01-02\njunk,2.5,2024-01-02 10:00:00\n3,7,20140526\n")
                .run(0);

        assertThat(data.table("s.o").columns()).startsWith("id long", "qty long", "day date");
        assertThat(data.rows("audit.rejected", "error"))
                .hasSize(2)
                .anySatisfy(reason -> assertThat(reason).contains("'20140526' is not a date", "`format`"));
    }

    @Test
    void aNullThatStaysTextIsToldHoweverLateItComes() throws IOException {
        data.drop("s/t.csv", "id,note\n" + "1,word\n".repeat(7_000) + "2,NULL\n");

        assertThat(data.run(0).all()).contains("'note'", "NULL stays text", "line 7002", "nullValues");
    }

    @Test
    void jsonStringsHaveTheDatesAndNullWordsOfDelimitedText() throws IOException {
        data.drop("s/t.jsonl", """
                        {"a": "2024-03-01", "b": "Feb 28, 2024", "c": "2024/2/28 24:00", "n": 1.5, "t": "N/A"}
                        {"a": "", "b": "28.2.2024", "c": "N/A", "n": "NaN", "t": ""}
                        {"a": "0000-00-00", "b": null, "c": null, "n": "", "t": "N/A"}
                        """).run(0);

        assertThat(data.table("s.t").columns()).startsWith("a date", "b date", "c timestamp", "n double", "t string");
        assertThat(data.rows("s.t", "a, b, n, t"))
                .containsExactlyInAnyOrder(
                        "2024-03-01|2024-02-28|1.5|N/A", "null|2024-02-28|nan|", "null|null|null|N/A");
    }
}
