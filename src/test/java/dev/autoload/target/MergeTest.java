package dev.autoload.target;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.autoload.spec.WriteStrategy.Type;
import dev.autoload.type.Lineage;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class MergeTest {
    private record Incoming(long file, long line, @Nullable Long time) {
        @Nullable
        Long valueOf(String column) {
            return switch (column) {
                case Lineage.ORDER_FILE -> Long.valueOf(file);
                case Lineage.ORDER_LINE -> Long.valueOf(line);
                case Lineage.ORDER_INDEX -> Long.valueOf(0);
                default -> time;
            };
        }
    }

    @ParameterizedTest
    @EnumSource(Type.class)
    void exactlyTheStrategiesThatReadStoredRowsHaveARule(Type strategy) {
        if (strategy.merges() || strategy == Type.SYNC) {
            assertThat(merge(strategy).isByTimestamp()).isEqualTo(strategy.needsTimestamp());
        } else {
            assertThatThrownBy(() -> MergeRule.of(strategy)).isInstanceOf(IllegalArgumentException.class);
        }
    }

    @Test
    void withoutATimestampTheLastRowOfTheLastFileWins() {
        Incoming last = new Incoming(1, 2, 1L);

        assertThat(winner(merge(Type.UPSERT_BY_KEY).precedence(), new Incoming(0, 9, 5L), last, new Incoming(1, 1, 5L)))
                .isEqualTo(last);
    }

    @Test
    void theLatestTimestampWinsAndANullLoses() {
        Incoming latest = new Incoming(0, 1, 7L);

        assertThat(winner(
                        merge(Type.UPSERT_BY_KEY_AND_TIMESTAMP).precedence(),
                        new Incoming(0, 2, null),
                        latest,
                        new Incoming(1, 1, 6L)))
                .isEqualTo(latest);
    }

    @Test
    void aTieGoesToTheLastRowOfTheEarlierFile() {
        Incoming lastOfFirstFile = new Incoming(0, 2, 7L);

        assertThat(winner(
                        merge(Type.UPSERT_BY_KEY_AND_TIMESTAMP).precedence(),
                        new Incoming(0, 1, 7L),
                        lastOfFirstFile,
                        new Incoming(1, 3, 7L)))
                .isEqualTo(lastOfFirstFile);
    }

    @Test
    void aFileBringsOneVersionOfAKey() {
        Incoming lastOfLatest = new Incoming(0, 2, 7L);

        assertThat(winner(
                        merge(Type.SCD2).precedenceInFile(),
                        new Incoming(0, 1, 7L),
                        lastOfLatest,
                        new Incoming(0, 3, 6L)))
                .isEqualTo(lastOfLatest);
    }

    @Test
    void aVersionIsKnownByItsStartAndARowOfAPartitionByNothing() {
        assertThat(merge(Type.UPSERT_BY_KEY).rowIdentity()).containsExactly("id");
        assertThat(merge(Type.SCD2).rowIdentity()).containsExactly("id", "start");
        assertThat(merge(Type.OVERWRITE_BY_PARTITION).rowIdentity()).isEmpty();
    }

    @Test
    void onlyUpsertsOfFilesKeepTheValuesThatAFileLacks() {
        assertThat(Stream.of(Type.values())
                        .filter(type -> type.merges() && MergeRule.of(type).keepsAbsentValues()))
                .containsExactlyInAnyOrder(Type.UPSERT_BY_KEY, Type.UPSERT_BY_KEY_AND_TIMESTAMP, Type.SCD2);
    }

    @Test
    void aFinishedBatchReplacesItsKeysWhateverIsStored() {
        assertThat(merge(Type.UPSERT_BY_KEY_AND_TIMESTAMP).replacing().rule())
                .isEqualTo(MergeRule.of(Type.UPSERT_BY_KEY));
        assertThat(merge(Type.SCD2).replacing().rule()).isEqualTo(MergeRule.of(Type.DELETE_THEN_INSERT));
        assertThat(merge(Type.OVERWRITE_BY_PARTITION).replacing().rowIdentity()).isEmpty();
    }

    @Test
    void aTimestampThatTheRuleIgnoresDecidesNothing() {
        assertThat(merge(Type.DELETE_THEN_INSERT).decidingColumns()).containsExactly("id");
        assertThat(merge(Type.SCD2).decidingColumns()).containsExactly("id", "time", "start", "end");
    }

    private static Merge merge(Type strategy) {
        return new Merge(
                MergeRule.of(strategy),
                List.of("id"),
                "time",
                "start",
                "end",
                List.of(Instant.EPOCH),
                Map.of(),
                List.of());
    }

    private static Incoming winner(List<Merge.SortKey> precedence, Incoming... rows) {
        Comparator<Incoming> order = Comparator.comparing(unused -> 0);
        for (Merge.SortKey key : precedence) {
            Comparator<Long> values = key.isDescending() ? Comparator.reverseOrder() : Comparator.naturalOrder();
            order = order.thenComparing(row -> row.valueOf(key.column()), Comparator.nullsLast(values));
        }
        return Stream.of(rows).min(order).orElseThrow();
    }
}
