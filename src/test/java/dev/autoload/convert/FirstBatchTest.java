package dev.autoload.convert;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.format.Input;
import dev.autoload.format.Limits;
import dev.autoload.io.Location;
import dev.autoload.parquet.PartWriter;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Decimal;
import dev.autoload.type.DataType.Scalar;
import dev.autoload.type.Field;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FirstBatchTest {
    private Table table;

    @BeforeEach
    void createTable(@TempDir Path scratch) throws IOException {
        table = new Table(scratch);
    }

    @Test
    void keepsEveryColumnUnderANameOfItsOwn() throws IOException {
        table.load(",Order ID,orderId,a,a,%\n0,501,9001,x,y,1\n1,502,9002,x,y,2\n");
        assertThat(table.schema())
                .isEqualTo("column_1:long,order_id:long,order_id_2:long,a:string,a_2:string,column_6:long");

        table.load("a,%,a,orderId,Order ID,\np,3,q,9003,503,2\n");
        assertThat(table.rows()).containsExactly("2|503|9003|p|q|3");
    }

    @Test
    void takesTypesFromEveryFileAndNamesTheFileOfAMisfit() throws IOException {
        table.load("id,zip,kilos\n1,75001,2\n", "Kilos,ID,zip,note\n2.5,2,02134,late\n");

        assertThat(table.schema()).isEqualTo("id:long,zip:string,kilos:double,note:string");
        assertThat(table.rows()).containsExactly("1|75001|2.0|null", "2|02134|2.5|late");
        assertThat(table.document.text())
                .contains("leading zeros, first on line 2 of item_2.csv")
                .doesNotContain("02134");
    }

    @Test
    void aFileThatFailsHasNoSayInTheTypes() throws IOException {
        table.load(
                "id,day\n1,25/03/2024\n",
                "id,day\nx,03/25/2024\n",
                "id,day\ny,01/02/2024\n" + "1,2,3\n".repeat(11) + "y,01/02/2024\n".repeat(20),
                "a,b,c\n1,2,3\n",
                "id,day\n2,01/02/2024\n");

        assertThat(table.fates())
                .containsExactly("ok", "FILE_DATE_ORDER_CONFLICT", "FILE_TOO_MANY_REJECTED", "FILE_WRONG_TABLE", "ok");
        assertThat(table.schema()).isEqualTo("id:long,day:date");
        assertThat(table.rows()).containsExactly("1|2024-03-25", "2|2024-02-01");
        assertThat(table.rejects()).hasSize(11);
    }

    @Test
    void otherColumnsProveTheMarkAndTheOrder() throws IOException {
        table.load("a;b;c;d\n1.250;2,5;03/04/2024;13/04/2024\n");

        assertThat(table.rows()).containsExactly("1250|2.5|2024-04-03|2024-04-13");
    }

    @Test
    void threeDigitsAfterAPointStayTextBetweenSemicolons() throws IOException {
        table.load("a;b\n1.250;x\n");

        assertThat(table.schema()).isEqualTo("a:string,b:string");
        assertThat(table.notices()).contains("WARNING Column 'a'", "decimalMark");
    }

    @Test
    void inheritedSettingsShapeInference() throws IOException {
        table.with("load/shop/_config.sl.yml", """
                        version: 1
                        load:
                          metadata: {dateOrder: MDY, fractions: DECIMAL, nullValue: "-", timezone: Asia/Tokyo}
                        """).load("day,price,at\n03/04/2024,12.50,2024-01-01 09:00\n-,-,-\n");

        assertThat(table.rows()).containsExactly("2024-03-04|12.50|2024-01-01 00:00:00+00", "null|null|null");
    }

    @Test
    void jsonKeepsItsKindsAndTurnsConflictsIntoText() throws IOException {
        table.load("""
                {"no":"41","on":"2024-02-28","mix":{"é":[1.50]},"none":{},"at":{"geoX":1},"grid":[[1],[]],"blank":""}
                {"no":"42","on":null,"mix":"a","none":{},"at":{"y":true},"grid":[[2.5]],"tags":[]}
                """);

        assertThat(table.schema())
                .isEqualTo("no:string,on:date,mix:string,none:string,at:struct<geo_x:long,y:boolean>,"
                        + "grid:array<array<double>>,blank:string,tags:array<string>");
        assertThat(table.rows())
                .containsExactly(
                        "41|2024-02-28|{\"é\":[1.50]}|{}|{'geo_x': 1, 'y': NULL}|[[1.0], []]||null",
                        "42|null|a|{}|{'geo_x': NULL, 'y': true}|[[2.5]]|null|[]");
    }

    @Test
    void anObjectWithOverAThousandKeysIsText() throws IOException {
        table.load(IntStream.range(0, 1_001)
                .mapToObj(i -> "{\"m\":{\"k" + i + "\":1}}\n")
                .collect(Collectors.joining()));

        assertThat(table.schema()).isEqualTo("m:string");
        assertThat(table.rows()).hasSize(1_001).endsWith("{\"k1000\":1}");
    }

    @Test
    void tooManyKeysInTheRecordsFailTheFile() throws IOException {
        Input input =
                table.file("item.json", "{\"a\":1}\n{\"b\":1}\n{\"c\":1}\n").input();
        table.load(List.of(
                BatchFile.of(new Input(input.location(), input.name(), new Limits(1 << 20, 2, 9, 9)), null)));

        assertThat(table.result(0).failure().message()).contains("maxColumns");
        assertThat(table.document.exists()).isFalse();
    }

    @Test
    void xmlMakesListsOfRepeatsAndStructsOfAttributes() throws IOException {
        table.load("""
                <all>
                  <item id="1"><id>a</id><tag>x</tag><price>9.5</price></item>
                  <item id="2"><id>b</id><tag>y</tag><price in="EUR">7</price><tag>z</tag></item>
                </all>
                """);

        assertThat(table.schema())
                .isEqualTo("id:long,id_2:string,tag:array<string>,price:struct<in:string,value:double>");
        assertThat(table.rows())
                .containsExactly("1|a|[x]|{'in': NULL, 'value': 9.5}", "2|b|[y, z]|{'in': EUR, 'value': 7.0}");
    }

    @Test
    void deeplyNestedXmlListsAreReadOnce() throws IOException {
        String single = "<n>".repeat(35) + "1" + "</n>".repeat(35);
        String repeating = "<n>".repeat(35) + "1" + "</n><n/>".repeat(35);
        table.with("load/shop/_config.sl.yml", "version: 1\nload: {metadata: {options: {rowTag: i}}}\n")
                .load("<r><i>" + single + "</i><i>" + repeating + "</i></r>");

        assertThat(table.schema()).startsWith("n:array<struct<n:array<");
        assertThat(table.result(0).accepted()).isEqualTo(2);
    }

    @Test
    void parquetKeepsItsTypes() throws IOException {
        DataType.Struct schema = new DataType.Struct(List.of(
                new Field("smallOne", Scalar.INT),
                new Field("code", Scalar.STRING),
                new Field("ratio", Scalar.FLOAT),
                new Field("price", new Decimal(5, 2)),
                new Field("never", Scalar.DATE),
                new Field("list", new DataType.ListOf(Scalar.DOUBLE))));
        Location folder = table.file("x", "").input().location().parent();
        try (PartWriter writer = new PartWriter(schema, List.of(), folder)) {
            writer.writeRow(Arrays.asList(
                    1,
                    "2024-01-01",
                    0.1f / 3,
                    new BigDecimal("1.50"),
                    null,
                    List.of(Double.valueOf("2e23"), Double.NaN)));
            table.load(List.of(
                    BatchFile.of(new Input(writer.finish().get(0).file(), "item.parquet", Limits.DEFAULT), null)));
        }

        assertThat(table.schema())
                .isEqualTo("small_one:int,code:string,ratio:float,price:decimal(5,2),never:date,list:array<double>");
        assertThat(table.rows()).containsExactly("1|2024-01-01|0.033333335|1.50|null|[2e+23, nan]");
    }

    @Test
    void filesWithoutColumnsMakeNoSpec() throws IOException {
        table.load("", "[]", "{}\n{}\n", "[{\"a\":1},{\"a\":");

        assertThat(table.fates()).containsExactly("ok", "ok", "FILE_UNREADABLE", "FILE_UNREADABLE");
        assertThat(table.batch.files()).extracting(FileResult::noBytes).containsExactly(true, false, false, false);
        assertThat(table.document.exists()).isFalse();
        assertThat(table.batch.parts()).isEmpty();
    }

    @Test
    void aSpecWithoutAttributesGetsThemFromTheWholeBatch() throws IOException {
        table.with("load/shop/item.sl.yml", "version: 1\ntable:\n  name: item\n  metadata: {schemaDrift: EVOLVE}\n")
                .load("a,b\n1,2\n", "a,b\nx,3\n");

        assertThat(table.rows()).containsExactly("1|2", "x|3");
        assertThat(table.batch.changes()).hasSize(2);
    }
}
