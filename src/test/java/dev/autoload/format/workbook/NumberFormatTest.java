package dev.autoload.format.workbook;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.format.workbook.sheet.NumberFormat;
import dev.autoload.format.workbook.sheet.SheetCell;
import dev.autoload.support.Seeds;
import dev.autoload.type.ValueKind;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NumberFormatTest {
    @RegisterExtension
    final Seeds seeds = new Seeds();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            General | 1.1000000000000001 | NUMBER | 1.1
            General | 0.30000000000000004 | NUMBER | 0.3
            General | 19.989999999999998 | NUMBER | 19.99
            General | 76507.200000000012 | NUMBER | 76507.2
            General | -0.33333333333333331 | NUMBER | -0.333333333333333
            General | 19.98999999999999843680598 | NUMBER | 19.99
            General | 7.0000000000000007E-2 | NUMBER | 0.07
            General | 2.9999999999999996 | NUMBER | 3
            General | 1.2345678901234499E+19 | NUMBER | 12345678901234500000
            General | 4.111111111111111E15 | NUMBER | 4111111111111111
            General | 5.0 | NUMBER | 5
            General | 1E+3 | NUMBER | 1000
            General | 1.5E-3 | NUMBER | 0.0015
            General | 1E+300 | NUMBER | 1E+300
            General | -12345678901234567 | NUMBER | -12345678901234567
            General | 1234567890123456789 | NUMBER | 1234567890123456789
            0.00% | 0.125 | NUMBER | 0.125
            0.00E+00 | 1200 | NUMBER | 1200
            '#,##0 "days";[Red]-#,##0' | 45000 | NUMBER | 45000
            0.0\\m | 3 | NUMBER | 3
            00000 | 2134 | TEXT | 02134
            000\\-00\\-0000 | 1234567 | STRING | 001-23-4567
            00000;@ | 2134 | TEXT | 02134
            00000_) | 2134 | TEXT | 02134
            [$-409][Blue]00000;-00000 | 2134.0 | TEXT | 02134
            000\\.000\\.000\\-00 | 1234567890 | STRING | 012.345.678-90
            000\\.000 | 123456 | STRING | 123.456
            "INV-"0000 | 42 | STRING | INV-0042
            "Day; "00 | 7 | STRING | Day; 07
            \\(000\\)\\ 000\\-0000 | 215550100 | STRING | (021) 555-0100
            '0#" "##" "##" "##" "##' | 612345678 | STRING | 06 12 34 56 78
            [<=99999]00000;00000\\-0000 | 2134 | TEXT | 02134
            [<=99999]00000;00000\\-0000 | 21341234 | STRING | 02134-1234
            0 | 5 | NUMBER | 5
            00.00 | 5 | NUMBER | 5
            00% | 1 | NUMBER | 1
            0,000 | 5 | NUMBER | 5
            "$"00 | 5 | NUMBER | 5
            '#\\ ##0' | 1500 | NUMBER | 1500
            '# ?/100' | 2 | NUMBER | 2
            00000 | -5 | NUMBER | -5
            [$-411]ggge"年"m"月"d"日" | 45351 | DATE | 2024-02-29
            [$-411]ggge"年" | 45351 | DATE | 2024-02-29
            [$-411]aaaa | 45351 | DATE | 2024-02-29
            [$-41E]bbbb | 45351 | DATE | 2024-02-29
            ว/ด/ปปปป | 45351 | DATE | 2024-02-29
            000 | 12345 | TEXT | 12345
            000 | 1.5 | NUMBER | 1.5
            yyyy-mm-dd | 45351 | DATE | 2024-02-29
            [$-409]mmmm | 45351 | DATE | 2024-02-29
            dd/mm/yyyy;@ | 45351.5 | TIMESTAMP | 2024-02-29T12:00:00
            m/d/yy h:mm AM/PM | 45351 | TIMESTAMP | 2024-02-29T00:00:00
            yyyy-mm-dd hh:mm:ss.000 | 45351.999999999 | TIMESTAMP | 2024-03-01T00:00:00
            yyyy-mm-dd | 59 | DATE | 1900-02-28
            yyyy-mm-dd | 60 | TEXT | 1900-02-29
            yyyy-mm-dd | 61 | DATE | 1900-03-01
            yyyy-mm-dd | 2958465 | DATE | 9999-12-31
            yyyy-mm-dd | 20240229 | NUMBER | 20240229
            yyyy-mm-dd | -1 | NUMBER | -1
            h:mm | 0.395833333333333 | TEXT | 09:30:00
            h:mm | 45351.25 | TIMESTAMP | 2024-02-29T06:00:00
            [h]:mm | 1.5 | TEXT | 36:00:00
            """)
    void readsANumberAsItsFormatMeansIt(String format, String stored, ValueKind kind, String text) {
        assertThat(NumberFormat.of(format).cell(0, stored, false)).isEqualTo(new SheetCell(0, kind, text));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            14 17 27 31 36 50 58 71 72 73 74 81 | 45351 | 2024-02-29
            22 77 | 45351 | 2024-02-29T00:00:00
            20 32 33 34 35 55 56 75 76 78 80 | 0.5 | 12:00:00
            46 79 | 1.5 | 36:00:00
            0 3 9 37 44 48 49 59 62 67 70 | 45351 | 45351
            """)
    void knowsTheBuiltInFormatsOfEveryLocale(String ids, String stored, String text) {
        assertThat(ids.split(" ", -1))
                .allSatisfy(id -> assertThat(NumberFormat.builtIn(Integer.parseInt(id))
                                .cell(0, stored, false)
                                .text())
                        .isEqualTo(text));
    }

    /** A plus sign means nothing, but it keeps a number from the short way. */
    @Test
    void shortFractionsAndWholeSecondsAreSpeltAsOthersAre() {
        Random random = new Random(seeds.one(1));
        NumberFormat timestamps = NumberFormat.builtIn(22);
        for (int round = 0; round < 5_000; round++) {
            String number = digits(random) + "." + digits(random);
            assertThat(NumberFormat.GENERAL.cell(0, number, false))
                    .isEqualTo(NumberFormat.GENERAL.cell(0, "+" + number, false));

            long seconds = random.nextLong(100 * 86_400L, 60_000 * 86_400L)
                    / (round % 2 == 0 ? 60 : 1)
                    * (round % 2 == 0 ? 60 : 1);
            LocalDateTime moment = LocalDateTime.of(1899, 12, 30, 0, 0).plusSeconds(seconds);
            assertThat(timestamps
                            .cell(0, Double.toString(seconds / 86_400.0), false)
                            .text())
                    .isEqualTo(DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(moment));
        }
    }

    private static String digits(Random random) {
        return random.ints(1 + random.nextInt(10), 0, 4)
                .mapToObj(digit -> Integer.toString(digit * 3))
                .collect(Collectors.joining());
    }
}
