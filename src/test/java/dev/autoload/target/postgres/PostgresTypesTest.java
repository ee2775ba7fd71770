package dev.autoload.target.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.target.sql.SqlType;
import dev.autoload.target.sql.SqlType.Kind;
import dev.autoload.target.sql.SqlType.Trait;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PostgresTypesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            character varying(9)           | TEXT        | 9
            name                           | TEXT        | 63
            bit                            | BIT_STRING  | 1
            timestamp(3) without time zone | TIMESTAMP   | 3
            macaddr8                       | MAC_ADDRESS | 8
            """)
    void aNameTellsWhatItsTypeHolds(String name, Kind kind, long size) {
        assertThat(PostgresTypes.parse(name)).returns(kind, SqlType::kind).returns(size, SqlType::size);
    }

    @Test
    void anArrayIsKnownOnlyIfItsElementsAre() {
        assertThat(PostgresTypes.parse("integer ARRAY[3]").element().kind()).isEqualTo(Kind.WHOLE);
        assertThat(PostgresTypes.parse("point[]").isKnown()).isFalse();
    }

    @Test
    void noTextHoldsANul() {
        assertThat(PostgresTypes.parse("text").traits()).contains(Trait.NO_NUL);
    }
}
