package dev.autoload.format.xlsx;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.type.ValueKind;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NumberFormatTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            General | 1.1000000000000001 | NUMBER | 1.1
            General | 0.30000000000000004 | NUMBER | 0.30000000000000004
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
            000\\-00\\-0000 | 1234567 | TEXT | 001-23-4567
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
        assertThat(NumberFormat.of(format).cell(0, stored, false)).isEqualTo(new Cell(0, kind, text));
    }
}
