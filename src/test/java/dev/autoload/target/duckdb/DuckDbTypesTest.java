package dev.autoload.target.duckdb;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.target.sql.SqlType;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Scalar;
import dev.autoload.type.Field;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DuckDbTypesTest {
    private final DuckDbDialect dialect = new DuckDbDialect(Path.of("unopened.duckdb"));

    @ParameterizedTest
    @EnumSource
    void theTypeThatALoadCreatesHoldsEveryValueAlsoWhenNested(Scalar scalar) {
        DataType nested = new DataType.ListOf(new DataType.Struct(List.of(new Field("a \"b\", (c", scalar))));

        assertThat(DuckDbTypes.parse(dialect.nativeType(nested)).holdsEvery(nested))
                .isTrue();
    }

    @Test
    void aBareDecimalHasThreeDigitsAfterThePoint() {
        assertThat(DuckDbTypes.parse("DECIMAL")).returns(18L, SqlType::size).returns(3, SqlType::scale);
    }

    @Test
    void anArrayOfFixedSizeIsFoundInsideAStruct() {
        assertThat(DuckDbTypes.parse("STRUCT(pair INTEGER[2])").hasFixedList()).isTrue();
        assertThat(DuckDbTypes.parse("STRUCT(tags INTEGER[])").hasFixedList()).isFalse();
    }
}
