package dev.autoload.target;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Scalar;
import dev.autoload.type.Field;
import java.util.List;
import org.junit.jupiter.api.Test;

class SchemasTest {
    private static final Field ID = new Field("id", Scalar.INT);
    private static final Field NOTE = new Field("note", Scalar.STRING);
    private static final Field DAY = new Field("day", Scalar.DATE);

    @Test
    void storedColumnsKeepTheirPlaceAndSpellingAndNoneIsDropped() {
        assertThat(Schemas.evolved(struct(ID, NOTE), struct(DAY, new Field("ID", Scalar.LONG))))
                .isEqualTo(struct(new Field("id", Scalar.LONG), NOTE, DAY));
    }

    @Test
    void theMembersOfAListOfStructsEvolveToo() {
        assertThat(Schemas.evolved(linesOf(ID, NOTE), linesOf(DAY, ID))).isEqualTo(linesOf(ID, NOTE, DAY));
    }

    @Test
    void filesCanStayOnlyIfNoColumnIsRetypedOrDropped() {
        assertThat(Schemas.onlyAdds(linesOf(ID), linesOf(ID, NOTE))).isTrue();
        assertThat(Schemas.onlyAdds(linesOf(ID), linesOf(new Field("id", Scalar.LONG))))
                .isFalse();
        assertThat(Schemas.onlyAdds(struct(ID, NOTE), struct(ID))).isFalse();
    }

    @Test
    void aTypeWidensOnlyIfNoValueCanChange() {
        assertThat(Schemas.alwaysWidens(Scalar.INT, Scalar.DOUBLE)).isTrue();
        assertThat(Schemas.alwaysWidens(Scalar.LONG, Scalar.DOUBLE)).isFalse();
        assertThat(Schemas.alwaysWidens(Scalar.LONG, Scalar.INT)).isFalse();
        assertThat(Schemas.alwaysWidens(Scalar.LONG, new DataType.Decimal(21, 2)))
                .isTrue();
        assertThat(Schemas.alwaysWidens(Scalar.LONG, new DataType.Decimal(20, 2)))
                .isFalse();
        assertThat(Schemas.alwaysWidens(new DataType.Decimal(5, 2), new DataType.Decimal(5, 3)))
                .isFalse();
    }

    private static DataType.Struct struct(Field... fields) {
        return new DataType.Struct(List.of(fields));
    }

    private static DataType.Struct linesOf(Field... members) {
        return struct(new Field("lines", new DataType.ListOf(struct(members))));
    }
}
