package dev.autoload.target;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.type.DataType;
import dev.autoload.type.Field;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ProjectionTest {
    private static final DataType.Struct TABLE = new DataType.Struct(Stream.of("Id", "day", "note")
            .map(name -> new Field(name, DataType.Scalar.STRING))
            .toList());

    @Test
    void keepsTheOrderAndSpellingOfTheTable() {
        assertThat(Projection.of(List.of("NOTE", "gone", "id")).apply(TABLE).fields())
                .extracting(Field::name)
                .containsExactly("Id", "note");
    }

    @Test
    void leavesOneColumnToCountTheRowsBy() {
        assertThat(Projection.of(List.of("gone")).apply(TABLE).fields())
                .extracting(Field::name)
                .containsExactly("Id");
    }

    @Test
    void aPartitionColumnThatIsLeftOutNeedsNoValues() {
        StoredFiles files = new StoredFiles(TABLE, List.of("day"), List.of());

        assertThat(files.select(Projection.of(List.of("id"))).partitionColumns())
                .isEmpty();
        assertThat(files.select(Projection.ALL)).isEqualTo(files);
    }
}
