package dev.autoload.source.log;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PositionsTest {
    @Test
    void orderAsNumbersAndReadBack() {
        for (List<String> rising : List.of(
                List.of("0/FFFFFFFF", "9/0", "16/B374D848"),
                List.of("a.b.999999:90", "a.b.999999:100", "a.b.1000000:4"))) {
            assertThat(rising.stream().map(Position::of).toList())
                    .isSorted()
                    .map(Position::toString)
                    .isEqualTo(rising);
        }
        assertThat(Stream.of("", "16", "FFFFFFFF/0", "binlog:4", "binlog.1:-4")
                        .flatMap(text -> Position.parse(text).stream()))
                .isEmpty();
    }

    @Test
    void aSnapshotKnowsItsTransactionsAcrossTheWrapOfTheirNumbers() {
        SnapshotVisibility snapshot = SnapshotVisibility.parse("4294967290:4294967300:4294967290,4294967299");
        assertThat(Stream.of(4294967289L, 4294967290L, 4294967295L, 3L, 4L, 5L).filter(snapshot::saw))
                .containsExactly(4294967289L, 4294967295L);
    }
}
