package dev.autoload.acceptance.reading;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.support.DataDirectory;
import dev.autoload.type.Names;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Numbers with units, and types that go by a column's name. */
class UnitsTest {
    private static final String ITEM = "shop.item";

    @TempDir
    Path root;

    DataDirectory data;

    @BeforeEach
    void openDirectory() {
        data = new DataDirectory(root);
    }

    private DataDirectory drop(int number, String column, String values) throws IOException {
        List<String> cells = List.of(values.split(";"));
        return data.drop(
                "shop/item_" + number + ".csv",
                IntStream.range(0, cells.size())
                        .mapToObj(i -> number + "" + i + ",\"" + cells.get(i) + "\"\n")
                        .collect(Collectors.joining("", "id," + column + "\n", "")));
    }

    private String values(String column) throws IOException {
        return data.rows(ITEM, "id, " + column).stream()
                .map(row -> row.substring(row.indexOf('|') + 1))
                .collect(Collectors.joining(";"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "$1,200.50;($45.00);-$3;$-4;$.50;N/A|1200.5;-45.0;-3.0;-4.0;0.5;null",
                "1.234,50 €;5 €;3,00- €|1234.5;5.0;-3.0",
                "1 200,50 kr;7 kr|1200.5;7.0",
                "12.5%;+7 %;100%;0.1%|0.125;0.07;1.0;0.001",
                "5 kg;12kg|5;12",
                "$1,200;$35|1200;35",
                "USD 5;USD 7.5|5.0;7.5",
                "-3 °C;21 °C|-3;21",
                "$5;€5|$5;€5",
                "12D;14D|12D;14D",
                "5m;7m|5m;7m",
                "$5;7|$5;7",
                "USD-100;USD-200|USD-100;USD-200",
                "1.200 €;3.500 €|1.200 €;3.500 €",
                "$5-$7;$8|$5-$7;$8",
                "Room 5;Room 6|Room 5;Room 6",
                "007 kg;5 kg|007 kg;5 kg"
            })
    void aColumnOfOneUnitIsNumbers(String given, String stored) throws IOException {
        drop(1, "v", given).run();

        assertThat(values("v")).isEqualTo(stored);
    }

    @Test
    void anotherUnitIsRejectedAndTheSameOneWidens() throws IOException {
        drop(1, "v", "$5").run();
        assertThat(drop(2, "v", "$2.50;€3;4").run().err()).contains("'€3' is not in the column's unit, $");

        assertThat(values("v")).isEqualTo("5.0;2.5;4.0");
    }

    @Test
    void aPercentageWithoutItsSignIsRejected() throws IOException {
        drop(1, "v", "5%").run();
        drop(2, "v", "12.5;0;6%").run();

        assertThat(values("v")).isEqualTo("0.05;0.0;0.06");
    }

    @Test
    void aStatedUnitMayBeAnyText() throws IOException {
        data.spec(ITEM, "attributes: [{name: id, type: long}, {name: v, type: double, unit: crates}]\n");
        drop(1, "v", "1,5 crates;1,250 crates").run();

        assertThat(values("v")).isEqualTo("1.5;1.25");
    }

    @Test
    void aTextColumnStaysTextUntilItIsInferredAnew() throws IOException {
        data.spec(
                ITEM,
                "metadata: {schemaDrift: EVOLVE}\nattributes: [{name: id, type: long}, {name: v, type: string}]\n");
        drop(1, "v", "$5;$6").run();
        data.run("rebuild", ITEM);
        assertThat(values("v")).isEqualTo("$5;$6");

        data.run("rebuild", "--infer", ITEM);
        assertThat(values("v")).isEqualTo("5;6");
    }

    @ParameterizedTest
    @CsvSource({
        "Zip Code, 10001, VARCHAR",
        "billing_postcode, 8001, VARCHAR",
        "Phone, 4155550100, VARCHAR",
        "mobile, 1200, BIGINT",
        "zip_count, 7, BIGINT",
        "stop_id, 7, BIGINT"
    })
    void theNamesOfCodesAreText(String column, String value, String type) throws IOException {
        drop(1, column, value).run();

        assertThat(values("typeof(" + Names.snakeCase(column) + ")")).isEqualTo(type);
    }

    @Test
    void columnTypesNameTheTypesOfNewColumns() throws IOException {
        data.write(
                "metadata/load/shop/_config.sl.yml",
                "version: 1\nload:\n  metadata:\n    columnTypes: {'*_ID': string, 'price*': 'decimal(9,2)', zip: long}\n");
        data.drop("shop/item_1.csv", "id,StopId,price,zip,next_id\n1,7,$1.50,8001,\n")
                .run();
        data.drop("shop/item_2.csv", "id,StopId,price,zip,next_id,trip_id\n2,7a,$2,8002,5,6\n")
                .run();

        assertThat(data.rows(ITEM, "stop_id, price, zip + 1, typeof(next_id), typeof(trip_id)"))
                .containsExactly("7a|2.00|8003|VARCHAR|VARCHAR", "7|1.50|8002|VARCHAR|VARCHAR");
        data.edit("metadata/load/shop/_config.sl.yml", "long", "lng");
        assertThat(data.run(2, "validate").all()).contains("_config.sl.yml:4", "lng");
    }
}
