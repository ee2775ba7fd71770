package dev.autoload.acceptance.reading;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.support.DataDirectory;
import dev.autoload.support.Packed;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Columns that an attribute's {@code from} fills. */
class FileValuesTest {
    private static final String SALE = "shop.sale";

    @TempDir
    Path root;

    DataDirectory data;

    @BeforeEach
    void openDirectory() {
        data = new DataDirectory(root);
    }

    private DataDirectory spec(String head, String attributes) throws IOException {
        return data.spec(SALE, head + "\nattributes: [" + attributes + "]\n");
    }

    @Test
    void theDateAndTheNameOutlastAReplayAndARebuild() throws IOException {
        spec(
                "metadata: {dateFormat: dd/MM/yyyy}",
                "{name: day, from: FILE_DATE}, {name: id, type: long}, {name: file, from: FILE_NAME}, {name: loaded, from: LOAD_TIME}");
        data.drop("shop/Sale March 2024.csv", "id\n1\nx\n")
                .drop("shop/north_2024-04-02.zip", Packed.zip("sale.csv", "id\n3\n"))
                .run();
        data.edit("datasets/replay/shop/" + data.files("datasets/replay/shop").get(0), "x", "2")
                .run("replay");

        assertThat(data.rows(SALE, "id, day, file"))
                .containsExactly(
                        "1|2024-03-01|Sale March 2024.csv",
                        "2|2024-03-01|Sale March 2024.csv",
                        "3|2024-04-02|sale.csv");
        List<String> times = data.rows(SALE, "epoch_us(loaded)");
        assertThat(Set.copyOf(times)).hasSize(1).doesNotContain("null");
        data.run("rebuild", SALE);
        assertThat(data.rows(SALE, "epoch_us(loaded)")).isEqualTo(times);
    }

    @Test
    void otherNamesProveTheOrderOfDayAndMonth() throws IOException {
        spec("metadata: {schemaDrift: EVOLVE}", "{name: day, from: FILE_DATE}");
        assertThat(data.drop("shop/sale_03-04-2024.csv", "id,day\n1,mon\n")
                        .run(1)
                        .err())
                .contains("may be 2024-04-03 or 2024-03-04", "nameDateOrder");

        data.drop("shop/sale_03-31-2024.csv", "id,day\n2,sun\n").run();
        data.run("retry");

        assertThat(data.rows(SALE, "id, day, day_2")).containsExactly("1|2024-03-04|mon", "2|2024-03-31|sun");
    }

    @Test
    void aFileWithoutTheValueFailsUnlessThereIsADefault() throws IOException {
        spec("", "{name: id}, {name: day, from: FILE_DATE}");
        assertThat(data.drop("shop/sale.csv", "id\n1\n").run(1).err())
                .contains("sale.sl.yml:5", "its name has no date");

        data.edit(DataDirectory.specPath(SALE), "FILE_DATE", "FILE_DATE, default: 2000-01-01")
                .run("retry");
        assertThat(data.rows(SALE, "day")).containsExactly("2000-01-01");
    }

    @Test
    void groupsOfThePatternAreTypedAndCanBePartOfTheKey() throws IOException {
        spec(
                "pattern: '(?<shop>[a-z]+)-(?<till>\\d+)\\.csv'\nmetadata: {writeStrategy: {type: UPSERT_BY_KEY, key: [shop, id]}}",
                "{name: shop, from: shop}, {name: till, from: till, type: long}, {name: id}");
        data.drop("shop/oslo-1.csv", "id\na\n")
                .drop("shop/rome-2.csv", "id\na\n")
                .drop("shop/oslo-3.csv", "id\na\n")
                .run();

        assertThat(data.rows(SALE, "shop, till + 1, id")).containsExactly("oslo|4|a", "rome|3|a");
    }

    @Test
    void eachSheetGivesItsName() throws IOException {
        data.write(
                "metadata/load/shop/sale_north.sl.yml",
                "version: 1\ntable:\n  attributes: [{name: id, type: long}, {name: tab, from: SHEET}]\n");
        data.drop("shop/sale.xlsx", Packed.workbook("North", "id\n1\n", "South", "id\n2\n"))
                .run();

        assertThat(data.rows("shop.sale_north", "id, tab")).containsExactly("1|North");
    }

    @Test
    void aValueOfTheEnvelopeIsFoundAfterTheRecordsToo() throws IOException {
        spec(
                "metadata: {schemaDrift: EVOLVE, recordPath: rows}",
                "{name: id, type: long}, {name: branch, from: branch.name}, {name: made, from: meta.made, type: date}");
        data.drop(
                        "shop/sale_1.json",
                        "{\"branch\":{\"name\":\"Oslo\"},\"rows\":[{\"id\":1},{\"id\":\"x\"}],\"meta\":{\"made\":\"2024-03-01\"}}")
                .run();
        assertThat(data.rows("audit.rejected", "error_code")).containsExactly("VALUE_WRONG_TYPE");
        data.edit("datasets/replay/shop/sale_1.replay.jsonl", "\"x\"", "2").run("replay");

        assertThat(data.rows(SALE, "id, branch, made")).containsExactly("1|Oslo|2024-03-01", "2|Oslo|2024-03-01");
        assertThat(data.drop("shop/sale_2.json", "{\"rows\":[{\"id\":3}]}")
                        .run(1)
                        .err())
                .contains("`from: branch.name`", "no single value at that path");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "sale_1.xml|<all><bill><no>1</no><line><id>1</id></line></bill><bill><no>2</no><line><id>2</id></line></bill></all>",
                "sale_1.xml|<all><bill no='1'><line><id>1</id></line></bill><bill><line><id>2</id></line></bill></all>",
                "sale_1.json|{\"id\":1,\"bill\":{\"no\":1}} {\"id\":2,\"bill\":{\"no\":2}}",
                "sale_1.json|{\"id\":1,\"bill\":{\"no\":1}} {\"id\":2}"
            })
    void aValueThatDiffersWithinTheFileFailsIt(String name, String content) throws IOException {
        spec(
                "metadata: {schemaDrift: EVOLVE, rowTag: line}",
                "{name: id, type: long}, {name: number, from: bill.no, default: none}");

        assertThat(data.drop("shop/" + name, content).run(1).err())
                .contains("`bill.no` is not the same in all parts of the file");
    }

    @Test
    void aValueThatEveryPartRepeatsFillsTheColumn() throws IOException {
        spec("metadata: {schemaDrift: EVOLVE, rowTag: line}", "{name: id, type: long}, {name: number, from: bill.no}");
        data.drop(
                        "shop/sale_1.xml",
                        "<all><bill><no>7</no><line><id>1</id></line></bill><bill><no>7</no><line><id>2</id></line></bill></all>")
                .run();

        assertThat(data.rows(SALE, "id, number")).containsExactly("1|7", "2|7");
    }

    @Test
    void anXmlPathLeadsToAnElementOrAnAttribute() throws IOException {
        spec(
                "metadata: {schemaDrift: EVOLVE, rowTag: line}",
                "{name: sku}, {name: number, from: head/number}, {name: currency, from: invoice/@currency}, {name: buyer, from: buyer}");
        data.drop(
                        "shop/sale_1.xml",
                        "<i:invoice currency='EUR'><head><i:number>A7</i:number></head><buyer>Ann</buyer><line><sku>a</sku></line><line><sku>b</sku></line></i:invoice>")
                .run();

        assertThat(data.rows(SALE, "sku, number, currency, buyer")).containsExactly("a|A7|EUR|Ann", "b|A7|EUR|Ann");
        assertThat(data.files("datasets/replay")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "from: FILE_DAY|Did you mean 'FILE_DATE'",
                "from: FILE_NAME, privacy: MD5|cannot hide FILE_NAME",
                "from: SHEET, array: true|single values"
            })
    void aSlipIsFoundByValidate(String keys, String message) throws IOException {
        spec("metadata: {format: DSV}", "{name: id}, {name: x, " + keys + "}");

        assertThat(data.run(2, "validate").all()).contains("sale.sl.yml:5", message);
    }
}
