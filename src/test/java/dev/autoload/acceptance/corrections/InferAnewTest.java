package dev.autoload.acceptance.corrections;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.support.DataDirectory;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code rebuild --infer}, {@code preview --set}, and the suggestions that lead to them. */
class InferAnewTest {
    private static final String BILL = "shop.bill";
    private static final String SPEC = DataDirectory.specPath(BILL);
    private static final String BILLS =
            "<bills><bill><no>1</no><email>a@b.c</email><line><sku>a</sku></line><line><sku>b</sku></line></bill></bills>";

    @TempDir
    Path root;

    DataDirectory data;

    @BeforeEach
    void openDirectory() {
        data = new DataDirectory(root);
    }

    @Test
    void anotherRowTagGivesOtherColumns() throws IOException {
        data.spec(BILL, "metadata: {schemaDrift: EVOLVE, rowTag: line, otherValues: WARN}\n")
                .drop("shop/bill_1.xml", BILLS)
                .run();
        data.drop("shop/bill_2.xml", BILLS.replace("1", "2"));
        String spec = data.read(SPEC);

        assertThat(data.run("preview", "--set", "rowTag=bill", "incoming/shop/bill_2.xml")
                        .out())
                .contains("email", "a@b.c");
        assertThat(data.read(SPEC)).isEqualTo(spec);
        data.edit(SPEC, "rowTag: line", "rowTag: bill");
        assertThat(data.run(1, "rebuild", BILL).err()).contains("--infer");
        assertThat(data.run("rebuild", "--infer", "--dry-run", BILL).all()).contains("removed sku");
        data.run("rebuild", "--infer", BILL);
        data.run();

        assertThat(data.rows(BILL, "no, email, line[2].sku")).containsExactly("1|a@b.c|b", "2|a@b.c|b");
    }

    @Test
    void theRulesOfColumnsThatRemainAreKept() throws IOException {
        data.spec(BILL, """
   metadata: {schemaDrift: EVOLVE}
   attributes:
     # The sender's own number.
     - {name: No, rename: number, aliases: [Nr], required: true}
     - {name: gone}
     - {name: mail, privacy: MD5}
     - {name: cost, type: "decimal(9,2)"}
     - {name: due, type: date, format: dd/MM/yyyy}
     - {name: qty, nullValues: ["-"]}
     - {name: day, from: FILE_DATE}
   """);
        data.drop("shop/bill_20240301.csv", "No,mail,cost,due,qty\n1,5,1.5,01/02/2024,-\n")
                .drop("shop/bill_20240302.csv", "Nr,mail,cost,due,qty\n2,5,2,03/04/2024,4\n")
                .run();

        data.run("rebuild", "--infer", BILL);

        assertThat(data.rows(BILL, "number + 1, length(mail), cost, due, qty + 1, day"))
                .containsExactly("2|32|1.50|2024-02-01|null|2024-03-01", "3|32|2.00|2024-04-03|5|2024-03-02");
        assertThat(data.read(SPEC))
                .contains("# The sender's own number.", "aliases: [Nr], required: true")
                .doesNotContain("gone");
    }

    @Test
    void aPrivateColumnThatMovesIsNotStoredInTheClear() throws IOException {
        data.spec(BILL, "metadata: {rowTag: bill}\nattributes: [{name: no}, {name: email, privacy: MD5}]\n")
                .drop("shop/bill_1.xml", BILLS)
                .run();
        data.edit(SPEC, "rowTag: bill", "rowTag: bills");

        assertThat(data.run(2, "rebuild", "--infer", BILL).err())
                .contains("no longer give 'email', which the spec keeps private");

        data.edit(SPEC, "{name: email, privacy: MD5}", "{name: bill, attributes: [{name: email, privacy: MD5}]}")
                .run("rebuild", "--infer", BILL);
        assertThat(data.rows(BILL, "bill.no, length(bill.email)")).containsExactly("1|32");
    }

    @Test
    void eachSuggestionWorksOnceItsCommentIsRemoved() throws IOException {
        data.drop("shop/bill_20240301.xml", BILLS)
                .drop("shop/plan.csv", "Region,Jan 24,Feb 24,Mar 24,Total\nnorth,1,2,4,7\n");
        assertThat(data.run().err())
                .contains(
                        "`nested: TABLES`",
                        "`{name: file_date, from: FILE_DATE}`",
                        "`unpivot: {keep: [region], name: month, value: amount}`");

        data.edit(SPEC, "# nested", "nested")
                .edit(SPEC, "# - {name", "- {name")
                .edit(DataDirectory.specPath("shop.plan"), "# unpivot", "unpivot");
        assertThat(data.run(2).err()).contains("autoload rebuild --infer shop.plan");
        data.run("rebuild", "--all", "--infer");

        assertThat(data.rows(BILL, "no, file_date")).containsExactly("1|2024-03-01");
        assertThat(data.rows(BILL + "__line", "sku")).containsExactly("a", "b");
        assertThat(data.rows("shop.plan", "month, amount")).containsExactly("Feb 24|2", "Jan 24|1", "Mar 24|4");
    }

    @Test
    void anOrdinaryFileGetsNoSuggestion() throws IOException {
        assertThat(data.drop("shop/bill_20240301.csv", "id,may,sold\n1,2,2024-03-01 10:00:00\n")
                        .run()
                        .err())
                .isEmpty();
    }

    @Test
    void aTriedSettingIsCheckedAndAppliesOutsideIncoming() throws IOException {
        data.write("a.csv", "k|x|y\n1|2|3\n").write("b.json", "{\"a\":{\"b\":{\"c\":\"007\"}}}");

        assertThat(data.run(
                                "preview",
                                "--set",
                                "separator=|",
                                "--set",
                                "unpivot.keep=[k]",
                                "--set",
                                "unpivot.name=axis",
                                "a.csv")
                        .out())
                .contains("2 rows of 3 columns", "axis");
        assertThat(data.run("preview", "--raw", "--set", "nested=flatten", "b.json")
                        .out())
                .contains("a_b_c", "007");
        assertThat(data.run(2, "preview", "--set", "nestd=TABLES", "b.json").err())
                .contains("Did you mean 'nested'");
    }
}
