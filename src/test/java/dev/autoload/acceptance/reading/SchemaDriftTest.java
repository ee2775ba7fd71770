package dev.autoload.acceptance.reading;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.support.DataDirectory;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files that change over time, through the real command. */
class SchemaDriftTest {
    private static final String SPEC = DataDirectory.specPath("shop.sale");

    private DataDirectory data;

    @BeforeEach
    void open(@TempDir Path root) {
        data = new DataDirectory(root);
    }

    @Test
    void aNewColumnIsAddedRefusedOrLeftOut() throws IOException {
        List<String> modes = List.of("EVOLVE", "FAIL", "IGNORE");
        for (String mode : modes) {
            data.spec(
                            "shop." + mode.toLowerCase(Locale.ROOT),
                            "metadata: {schemaDrift: " + mode
                                    + ", writeStrategy: {type: APPEND}}\nattributes:\n  - {name: id, type: long}\n")
                    .drop("shop/" + mode + "_1.csv", "id\n1\n");
        }
        data.run();
        for (String mode : modes) {
            data.drop("shop/" + mode + "_2.csv", "colour,ID\nred,2\n");
        }

        assertThat(data.run(1).err()).contains("`schemaDrift` is FAIL", "left out");
        assertThat(data.rows("shop.evolve", "*")).containsExactly("1|null", "2|red");
        assertThat(data.rows("shop.fail", "*")).containsExactly("1");
        assertThat(data.rows("shop.ignore", "*")).containsExactly("1", "2");
    }

    @Test
    void aTypeOf32BitsGoesByTheNameThatASpecHasForIt() throws IOException {
        data.spec("shop.sale", "metadata: {maxRejected: 100%}\nattributes:\n  - {name: id, type: int32}\n")
                .drop("shop/sale_1.csv", "id\n1\n3000000000\n");
        assertThat(data.run().err()).contains("does not fit the type int32");

        data.edit(SPEC, "int32", "short");
        assertThat(data.run(2).err()).contains("short in the spec and int32 in the table");
    }

    @Test
    void nestedFieldsComeAndSettleAndTheUsersLinesStay() throws IOException {
        data.drop("shop/sale_1.json", """
                {"id": 1, "note": null, "to": {"town": "Nice", "floor": null}, "lines": [{"n": 1}]}""").run();
        data.edit(SPEC, "  attributes:\n", "\n  # Agreed with finance.\n  attributes:   # keep this order\n")
                .edit(SPEC, "name: town", "name: 'town'  # as on the label");
        data.drop("shop/sale_2.json", """
                {"id": 2, "note": {"by": "Al"}, "to": {"floor": 3, "zip": "06000"}, "lines": [{"n": 1.5, "sku": "a"}]}""").run();

        assertThat(data.rows(
                        "shop.sale",
                        "id, note.by, \"to\".town, \"to\".floor + 1, \"to\".zip, lines[1].n, lines[1].sku"))
                .containsExactly("1|null|Nice|null|null|1.0|null", "2|Al|null|4|06000|1.5|a");
        assertThat(data.read(SPEC))
                .contains(
                        "\n\n  # Agreed with finance.\n  attributes:   # keep this order\n",
                        "name: 'town'  # as on the label")
                .doesNotContain("provisional");
    }

    @Test
    void anXmlChildBecomesAnArrayAndAnotherAStruct() throws IOException {
        data.drop("shop/sale_1.xml", "<r><s><id>1</id><tag>a</tag><sum>5</sum></s><s><id>2</id></s></r>")
                .run();
        data.drop("shop/sale_2.xml", "<r><s><id>3</id><tag>b</tag><tag>c</tag><sum in='EUR'>6</sum></s></r>")
                .run();

        assertThat(data.rows("shop.sale", "id, tag, sum.value, sum.in"))
                .containsExactly("1|[a]|5|null", "2|null|null|null", "3|[b, c]|6|EUR");
    }

    @Test
    void wideningKeepsStoredValuesExactly() throws IOException {
        data.drop("shop/sale_1.csv", "a,b,c,d\n0.1,9007199254740993,7,2024-03-01\n")
                .run();
        data.drop("shop/sale_2.csv", "a,b,c,d\n1234567890123456789.25,0.5,0.5,2024-03-02 10:00\n")
                .run();

        assertThat(data.table("shop.sale").columns())
                .startsWith("a decimal(38,2)", "b decimal(38,1)", "c double", "d timestamp");
        assertThat(data.rows("shop.sale", "a, b, c, d"))
                .containsExactly(
                        "0.10|9007199254740993.0|7.0|2024-03-01 00:00:00",
                        "1234567890123456789.25|0.5|0.5|2024-03-02 10:00:00");
    }

    @Test
    void aLaterCodeIsRejectedUntilTheSpecSaysWhatItIs() throws IOException {
        data.drop("shop/sale_1.csv", "id,qty\n1,5\n")
                .drop("shop/site_1.csv", "id,qty\n1,5\n")
                .run();
        String later = "id,qty\n2,007\n3,+5\n4,0\n";
        data.spec("shop.plain", "attributes:\n  - {name: id, type: long}\n  - {name: qty, type: long}\n");
        data.drop("shop/sale_2.csv", later)
                .drop("shop/site_2.csv", later)
                .drop("shop/plain.csv", later)
                .run();

        assertThat(data.rows("shop.plain", "qty")).containsExactly("0", "5");
        assertThat(data.rows("audit.rejected", "error"))
                .hasSize(5)
                .allSatisfy(reason -> assertThat(reason).contains("`type: string`", "rebuild", "`padded: true`"));

        data.edit(SPEC, "name: qty\n", "name: qty\n      padded: true\n")
                .run("replay", "datasets/replay/shop/sale_2.replay.csv");
        data.edit(DataDirectory.specPath("shop.site"), "name: qty\n      type: long", "name: qty\n      type: string")
                .run("rebuild", "shop.site");
        assertThat(data.rows("shop.sale", "id, qty")).containsExactly("1|5", "2|7", "3|5", "4|0");
        assertThat(data.rows("shop.site", "id, qty")).containsExactly("1|5", "2|007", "3|+5", "4|0");
    }

    @Test
    void theWrongFileChangesNothing() throws IOException {
        data.drop("shop/sale.csv", "id,qty,price\n1,2,3\n").run();
        String spec = data.read(SPEC);
        data.drop("shop/sale.csv", "id,name,town\n1,Al,Nice\n").run(1);

        assertThat(data.read("datasets/unresolved/shop/sale.csv.why.txt")).contains("FILE_WRONG_TABLE");
        assertThat(data.read(SPEC)).isEqualTo(spec);
        assertThat(data.rows("shop.sale", "qty")).containsExactly("2");
    }
}
