package dev.autoload.convert;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.convert.reject.RecordId;
import dev.autoload.convert.reject.RecordIds;
import java.util.Collection;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecordIdsTest {
    private final Random random = new Random(1);

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 32, 33, 500})
    void behavesAsAListOfItsIds(int size) {
        List<RecordId> shuffled = Stream.generate(this::anyId).limit(size).toList();
        List<RecordId> sorted = List.copyOf(new TreeSet<>(shuffled));
        TreeSet<RecordId> others =
                new TreeSet<>(Stream.generate(this::anyId).limit(100).toList());

        assertThat(IntStream.range(0, size).mapToObj(idsOf(shuffled)::get)).containsExactlyElementsOf(shuffled);
        RecordIds ids = idsOf(shuffled).sorted();
        RecordIds union = ids.union(idsOf(others));
        others.addAll(sorted);
        assertThat(union).containsExactlyElementsOf(others);
        others.forEach(id -> assertThat(ids.indexOf(id)).isEqualTo(sorted.indexOf(id)));
    }

    private RecordId anyId() {
        return new RecordId(1L << random.nextInt(40), (1 << random.nextInt(31)) - 1);
    }

    static RecordIds idsOf(Collection<RecordId> ids) {
        RecordIds.Builder builder = new RecordIds.Builder();
        ids.forEach(builder::add);
        return builder.build();
    }
}
