package dev.autoload.acceptance.targets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.support.DataDirectory;
import dev.autoload.support.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An upsert leaves alone the columns that its file lacks. The databases' tests run these too. */
class PartialUpsertTest {
    private static final String ITEM = "shop.item";
    private static final String COLUMNS = """
            attributes:
              - {name: id, type: long}
              - {name: day, type: date}
              - {name: a, type: string}
              - {name: b, type: string}
            """;

    @TempDir
    Path root;

    Warehouse warehouse() {
        return Warehouse.DELTA;
    }

    private DataDirectory open(String strategy, String columns) throws IOException {
        return warehouse()
                .open(root)
                .spec(
                        ITEM,
                        "metadata: {lineage: true, separator: ',', withHeader: true, writeStrategy: {type: " + strategy
                                + ", key: [id], timestamp: day}}\n" + columns);
    }

    private List<String> rows(String columns) throws IOException {
        return warehouse().rows(root, ITEM, columns);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UPSERT_BY_KEY", "UPSERT_BY_KEY_AND_TIMESTAMP", "SCD2"})
    void aloneInABatchAndInARebuild(String strategy) throws IOException {
        DataDirectory data = open(strategy, COLUMNS);
        data.drop(
                        "shop/item_20240101.csv",
                        "id,day,a,b\n1,2024-01-01,a1,b1\n2,2024-01-01,a1,b1\n3,2024-01-01,a1,b1\n4,2024-01-09,a1,b1\n")
                .run();
        data.drop("shop/item_20240102.csv", "id,day,a\n1,2024-01-02,a2\n5,2024-01-02,a2\n")
                .run();
        data.drop(
                        "shop/item_20240103.csv",
                        "id,day,b\n2,2024-01-03,b3\n3,2024-01-03,\n4,2024-01-03,b3\n6,2024-01-03,b3\n")
                .drop("shop/item_20240104.csv", "id,day,a\n2,2024-01-04,a4\n3,2024-01-04,a4\n6,2024-01-04,a4\n")
                .drop("shop/item_20240105.csv", "id,day,b\n2,2024-01-05,b5\n")
                .drop("shop/item_20240106.csv", "id,day,a\n4,2024-01-10,a6\n")
                .run();

        List<String> expected =
                switch (strategy) {
                    case "UPSERT_BY_KEY" ->
                        List.of("1|2|a2|b1", "2|5|a4|b5", "3|4|a4|null", "4|10|a6|b3", "5|2|a2|null", "6|4|a4|b3");
                    case "UPSERT_BY_KEY_AND_TIMESTAMP" ->
                        List.of("1|2|a2|b1", "2|5|a4|b5", "3|4|a4|null", "4|10|a6|b1", "5|2|a2|null", "6|4|a4|b3");
                    default ->
                        List.of(("1|1|a1|b1 1|2|a2|b1 2|1|a1|b1 2|3|a1|b3 2|4|a4|b3 2|5|a4|b5 3|1|a1|b1 3|3|a1|null"
                                        + " 3|4|a4|null 4|10|a6|b1 4|9|a1|b1 5|2|a2|null 6|3|null|b3 6|4|a4|b3")
                                .split(" "));
                };
        assertThat(rows("id, EXTRACT(DAY FROM day), a, b")).isEqualTo(expected);
        // A rebuild merges in Spark on every target.
        if (warehouse() == Warehouse.DELTA) {
            data.run("rebuild", ITEM);
            assertThat(rows("id, EXTRACT(DAY FROM day), a, b")).isEqualTo(expected);
        }
    }

    @Test
    void aKeyThatWasAppendedTwiceKeepsItsGreatestValue() throws IOException {
        open("APPEND", COLUMNS)
                .drop(
                        "shop/item_20240101.csv",
                        "id,day,a,b\n1,2024-01-01,x,B\n1,2024-01-01,x,a\n1,2024-01-01,x,\n2,2024-01-01,x,b\n")
                .run();
        open("UPSERT_BY_KEY", COLUMNS)
                .drop("shop/item_20240102.csv", "id,day,a\n1,2024-01-02,y\n2,2024-01-02,y\n")
                .run();

        assertThat(rows("id, a, b")).containsExactly("1|y|a", "2|y|b");
    }

    @Test
    void alsoWhatIsComputedFromThemAndWhatHasLeftTheSpec() throws IOException {
        String columns = COLUMNS + "  - {name: loud, type: string, script: upper(b)}\n";
        open("UPSERT_BY_KEY", columns + "  - {name: old, type: string}\n")
                .drop("shop/item_20240101.csv", "id,day,a,b,old\n1,2024-01-01,x,b,kept\n")
                .run();
        open("UPSERT_BY_KEY", columns)
                .drop("shop/item_20240102.csv", "id,day,a\n1,2024-01-02,y\n")
                .run();

        assertThat(rows("a, b, loud, \"old\"")).containsExactly("y|b|B|kept");
    }
}
