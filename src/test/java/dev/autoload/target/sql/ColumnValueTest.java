package dev.autoload.target.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.autoload.type.DataType.Scalar;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ColumnValueTest {
    private static Object converted(String text, String type) throws Misfit {
        return ColumnValue.of(Scalar.STRING, text, SqlType.of(type, type));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            smallint     | -32768                           | -32768
            decimal(5,2) | 1.250                            | 1.25
            boolean      | TRUE                             | 1
            date         | 20240229                         | 2024-02-29
            timestamp    | 2024-01-02T03:04:05+01:00        | 2024-01-02 02:04:05
            time         | 12:30 AM                         | 00:30:00
            interval     | P1Y2DT3H                         | 12 months 2 days 03:00:00
            uuid         | 123E4567E89B12D3A456426655440000 | 123e4567-e89b-12d3-a456-426655440000
            """)
    void aValueIsSentInASpellingThatItsColumnStoresExactly(String type, String text, String sent) throws Misfit {
        assertThat(converted(text, type)).isEqualTo(sent);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            smallint     | 32768                   | too small
            smallint     | 007                     | leading zeros
            decimal(5,2) | 1.255                   | would round
            real         | 16777217                | would round
            varchar(3)   | abcd                    | too short
            date         | 2024-01-02 10:00:00     | cut the time
            timestamp(0) | 2024-01-02 03:04:05.5   | cut the time
            time         | 10:00+01                | offset
            json         | {"a": 1, "a": 2}        | no key twice
            point        | (1,2)                   | cannot hold
            """)
    void aValueThatItsColumnWouldChangeIsAMisfit(String type, String text, String reason) {
        assertThatThrownBy(() -> converted(text, type))
                .isInstanceOf(Misfit.class)
                .hasMessageContaining(reason);
    }
}
