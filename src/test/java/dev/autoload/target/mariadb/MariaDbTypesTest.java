package dev.autoload.target.mariadb;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.target.sql.SqlType;
import dev.autoload.target.sql.SqlType.Kind;
import dev.autoload.target.sql.SqlType.Trait;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MariaDbTypesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            decimal          | DECIMAL   | 10  | NO_NAN
            datetime         | TIMESTAMP | 0   | FOUR_DIGIT_YEARS
            timestamp(6)     | TIMESTAMP | 6   | SECONDS_IN_32_BITS
            tinytext         | TEXT      | 255 | COUNTS_BYTES
            int(10) zerofill | WHOLE     | 32  | UNSIGNED
            bit              | WHOLE     | 1   | BIT_FIELD
            """)
    void aNameTellsWhatItsTypeHolds(String name, Kind kind, long size, Trait trait) {
        SqlType type = MariaDbTypes.parse(name);

        assertThat(type).returns(kind, SqlType::kind).returns(size, SqlType::size);
        assertThat(type.traits()).contains(trait);
    }

    @Test
    void labelsAreReadWithoutTheirEscapes() {
        assertThat(MariaDbTypes.parse("enum('it''s','a,b','c\\\\d')").names()).containsExactly("it's", "a,b", "c\\d");
    }

    @Test
    void textInAnotherCharacterSetHasToBeLookedUp() {
        assertThat(MariaDbTypes.parse("varchar(9) CHARACTER SET utf8mb4").isKnown())
                .isTrue();
        assertThat(MariaDbTypes.parse("varchar(9) CHARACTER SET latin1").isKnown())
                .isFalse();
    }
}
