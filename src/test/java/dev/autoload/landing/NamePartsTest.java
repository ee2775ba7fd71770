package dev.autoload.landing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.spec.MetadataKeys.NameDateOrder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NamePartsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            order_line_20240228.csv                    | order_line      | 2024-02-28            | ''
            2024-03-01_sales.csv                       | sales           | 2024-03-01            | ''
            20240301 Daily Sales (1).csv               | daily_sales     | 2024-03-01            | ''
            2024_budget.xlsx                           | budget          | 2024                  | ''
            export_20240301_orders.csv                 | export_orders   | 2024-03-01            | ''
            orders (2024-03-01).csv                    | orders          | 2024-03-01            | ''
            sales2024-3-1.csv                          | sales           | 2024-03-01            | ''
            cases_12-31-2020.csv                       | cases           | 2020-12-31            | ''
            cases_12312020.csv                         | cases           | 2020-12-31            | ''
            stock_31.01.2024.csv                       | stock           | 2024-01-31            | ''
            stock_1.2.2024.csv                         | stock           | 2024-02-01            | ''
            stock_31.01.24.csv                         | stock           | 2024-01-31            | ''
            Payroll March 2024.xlsx                    | payroll         | 2024-03               | ''
            PayrollMarch2024.xlsx                      | payroll         | 2024-03               | ''
            Umsatz März 2024.csv                       | umsatz          | 2024-03               | ''
            price_Jan_2024.csv                         | price           | 2024-01               | ''
            price_2024-01.csv                          | price           | 2024-01               | ''
            price_01-2024.csv                          | price           | 2024-01               | ''
            price_202401.csv                           | price           | 2024-01               | ''
            lines 3 Feb 2024.csv                       | lines           | 2024-02-03            | ''
            lines 3rd February 2024.csv                | lines           | 2024-02-03            | ''
            'lines Feb 3, 2024.csv'                    | lines           | 2024-02-03            | ''
            lines_03-FEB-24.csv                        | lines           | 2024-02-03            | ''
            lines_03FEB2024.csv                        | lines           | 2024-02-03            | ''
            lines_2024-Feb-03.csv                      | lines           | 2024-02-03            | ''
            report_Q1_2024.csv                         | report          | 2024-Q1               | ''
            report_FY24_Q1.csv                         | report          | 2024-Q1               | ''
            Report Q1 FY2024.csv                       | report          | 2024-Q1               | ''
            2024Q1 report.csv                          | report          | 2024-Q1               | ''
            report_2024-W09.csv                        | report          | 2024-W9               | ''
            report week 9 2024.csv                     | report          | 2024-W9               | ''
            spend_2024-03-01_to_2024-03-07.csv         | spend           | 2024-03-01/2024-03-07 | ''
            spend_from_2024-03-01_2024-03-07.csv       | spend           | 2024-03-01/2024-03-07 | ''
            spend_20240301-20240307.csv                | spend           | 2024-03-01/2024-03-07 | ''
            sales.20240303_061500.csv                  | sales           | 2024-03-03T061500     | ''
            sales_202403030615.csv                     | sales           | 2024-03-03T061500     | ''
            sales_2024-03-03T06:15:00Z.csv             | sales           | 2024-03-03T061500     | ''
            sales_2024-03-03_06-15-00.csv              | sales           | 2024-03-03T061500     | ''
            sales_20240303T071500+0100.csv             | sales           | 2024-03-03T061500     | ''
            sales 2024-03-03 at 6.15.00 PM.csv         | sales           | 2024-03-03T181500     | ''
            sales_1709446500.csv                       | sales           | 2024-03-03T061500     | ''
            events_20240301_3f9a1c2e.json              | events          | 2024-03-01            | 3f9a1c2e
            sales_20240304_part02.csv.gz               | sales           | 2024-03-04            | 2
            sales_20240304_2_of_3.csv                  | sales           | 2024-03-04            | 2 of 3
            store_12_20240304.csv                      | store           | 2024-03-04            | 12
            sales_20240301_v2.csv                      | sales           | 2024-03-01            | ''
            2024-03-01_sales_rev2.csv                  | sales           | 2024-03-01            | ''
            sales_20240301 copy 2.csv                  | sales           | 2024-03-01            | ''
            sales_20240301v2.csv                       | sales           | 2024-03-01            | ''
            sales_20240301_v1.1.csv                    | sales           | 2024-03-01            | ''
            sales_20240301_FINAL_v2.csv                | sales           | 2024-03-01            | ''
            sales 2024-03-01 (corrected).csv           | sales           | 2024-03-01            | ''
            Copy of sales_20240301.csv                 | sales           | 2024-03-01            | ''
            sales_20240301 - Kopie.csv                 | sales           | 2024-03-01            | ''
            sales_20240301.csv.csv                     | sales           | 2024-03-01            | ''
            sales_20240301 (1 of 2).csv                | sales           | 2024-03-01            | 1 of 2
            sales_2024年3月1日.csv                     | sales           | 2024-03-01            | ''
            sales_2024_H2.csv                          | sales           | 2024-H2               | ''
            exam_final.csv                             | exam_final      | ''                    | ''
            2024/03/01/data.csv                        | data            | 2024-03-01            | ''
            year=2024/month=3/day=1/part-0.csv         | ''              | 2024-03-01            | 0
            sales-part-00007.snappy.parquet            | sales           | ''                    | 7
            events_3f9a1c2e.json                       | events          | ''                    | 3f9a1c2e
            e_20240301-1111-4222-8333-444455556666.csv | e               | ''                    | 20240301 1111 4222 8333 444455556666
            sales_20241345.csv                         | sales           | ''                    | 20241345
            sales_v2.csv                               | sales_v2        | ''                    | ''
            marketing copy.csv                         | marketing_copy  | ''                    | ''
            region_2_stores.csv                        | region_2_stores | ''                    | ''
            top_2000_songs.csv                         | top_2000_songs  | ''                    | ''
            iso12345678.csv                            | iso12345678     | ''                    | ''
            dismay_2024_facade.csv                     | dismay_2024_facade | ''                 | ''
            """)
    void givesATableAPeriodAndAPart(String name, String table, String period, String part) {
        NameParts parts = NameParts.of(name);

        assertThat(parts.table()).isEqualTo(table);
        assertThat(
                        parts.period() == null
                                ? ""
                                : parts.period().under(NameDateOrder.DMY).text())
                .isEqualTo(period);
        assertThat(parts.part().text()).isEqualTo(part);
    }

    @Test
    void aDateInTheTablesOwnNameIsNoPeriod() {
        assertThat(NameParts.of("2024_budget.csv", "2024_budget").isPlain()).isTrue();
        assertThat(NameParts.of("2024_budget.csv", "budget").isPlain()).isFalse();
    }
}
