package dev.autoload.target.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Scalar;
import dev.autoload.type.Field;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Holds what is written into a user's database to the form that earlier releases wrote. */
class StoredFormatsTest {
    @Test
    void theColumnsInTheMarkerTableAreReadAndWrittenAlike() throws IOException {
        String stored = """
                {"version":1,"columns":[{"type":"LONG","name":"id","sqlType":null,"pending":false},\
                {"element":{"fields":[{"precision":9,"scale":2,"name":"net"}]},"name":"prices","sqlType":"json","pending":true}]}""";
        DataType prices =
                new DataType.ListOf(new DataType.Struct(List.of(new Field("net", new DataType.Decimal(9, 2)))));
        List<RecordedColumn> columns = List.of(
                new RecordedColumn(new Field("id", Scalar.LONG), null, false),
                new RecordedColumn(new Field("prices", prices), "json", true));

        RecordedTable table = new RecordedTable(columns, List.of(), null);

        assertThat(RecordedTable.parse(stored)).isEqualTo(table);
        assertThat(table.text()).isEqualTo(stored);
    }

    @Test
    void thePrimaryKeyAndTheParentAreReadAndWrittenAlike() throws IOException {
        String stored = """
                {"version":1,"columns":[],"primaryKey":["_row_id"],"parent":"order"}""";
        RecordedTable table = new RecordedTable(List.of(), List.of("_row_id"), "order");

        assertThat(RecordedTable.parse(stored)).isEqualTo(table);
        assertThat(table.text()).isEqualTo(stored);
    }

    @Test
    void theColumnsOfANewerReleaseAreRefused() {
        assertThatThrownBy(() -> RecordedTable.parse("{\"version\":2}")).hasMessageContaining("newer release");
    }

    @Test
    void aCommentHasOneStampAtItsEnd() {
        String stamped = IdentityStamp.put("Items [autoload 00000000] for sale", "3f9c02ab");

        assertThat(stamped).isEqualTo("Items for sale [autoload 3f9c02ab]");
        assertThat(IdentityStamp.in(stamped)).isEqualTo("3f9c02ab");
        assertThat(IdentityStamp.in("Items")).isEmpty();
    }

    @Test
    void aNameThatIsCutOrChangedEndsInTheChecksumOfTheWhole() {
        String longest = "x".repeat(63);
        String tooLong = "é".repeat(32);

        assertThat(StoredNames.fitted(longest, longest)).isEqualTo(longest);
        assertThat(StoredNames.fitted(tooLong, tooLong)).matches("é{27}_\\p{XDigit}{8}");
        assertThat(StoredNames.fitted("123456789", "a")).isEqualTo("a_cbf43926");
    }
}
