package dev.autoload.landing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileNameTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            order_20240228.json                    | order           | true
            order_line_20240228.csv                | order_line      | true
            region_2_stores.csv                    | region_2_stores | false
            product.XML                            | product         | false
            Daily Sales 2024-03-02 (1).csv         | daily_sales     | true
            daily-sales.20240303_061500.csv        | daily_sales     | true
            sales_20240304_part2.csv.gz            | sales           | true
            sales-part-00007.snappy.parquet        | sales           | true
            sales_2024-03-01T06:15:00Z.csv         | sales           | true
            sales_2024-03-01T06-15-00Z.csv         | sales           | true
            sales_20240301T061500+0100.csv         | sales           | true
            sales_01-Mar-2024.csv                  | sales           | true
            sales March 2024.xlsx                  | sales           | true
            sales_01.03.2024.csv                   | sales           | true
            sales_2024.csv                         | sales           | true
            sales20240301.csv                      | sales           | true
            sales20240301_2.csv                    | sales           | true
            sales2024-03-01.csv                    | sales           | true
            sales_20240301_v2.csv                  | sales           | true
            sales_20240301 - Copy (2).csv          | sales           | true
            sales_0007.tar.gz                      | sales           | true
            sales - Copy.csv                       | sales           | false
            sales_v2.csv                           | sales_v2        | false
            marketing copy.csv                     | marketing_copy  | false
            covid19.csv                            | covid19         | false
            iso12345678.csv                        | iso12345678     | false
            sale_2025_eu.csv                       | sale_2025_eu    | false
            OrderLines.csv                         | order_lines     | false
            counterpart2.csv                       | counterpart2    | false
            2024-03-01.csv                         | ''              | true
            part-00001.json                        | ''              | true
            """)
    void namesATableAndASuffix(String name, String table, boolean hasSuffix) {
        FileName file = FileName.of(name);

        assertThat(file.table()).isEqualTo(table);
        assertThat(file.hasSuffix()).isEqualTo(hasSuffix);
        assertThat(file).hasToString(name);
        assertThat(FileName.of(file.numbered(1234).toString()).resendKey()).isEqualTo(file.resendKey());
    }

    @ParameterizedTest
    @CsvSource({"a_1 (1).csv", "a_1 - Copy.CSV", "a_1_v2.csv", "a_1.csv.gz"})
    void aCopyIsAResendOfItsOriginal(String copy) {
        assertThat(FileName.of(copy).resendKey())
                .isEqualTo(FileName.of("a_1.csv").resendKey());
    }

    @Test
    void sortsAsPeopleCount() {
        List<String> sorted = List.of(
                "a.csv",
                "a_2.csv",
                "a_2 (1).csv",
                "a_10.csv",
                "A 2024-03-01.csv",
                "a_20240302.csv",
                "a_20240302_part2.csv",
                "a_20240302_part10.csv",
                "a-2024-03-10.csv");
        List<FileName> names = new ArrayList<>(sorted.stream().map(FileName::of).toList());
        Collections.shuffle(names, new Random(1));

        names.sort(FileName.ORDER);

        assertThat(names).map(FileName::toString).isEqualTo(sorted);
    }
}
