package dev.autoload.load;

import dev.autoload.batch.BuiltBatch;
import dev.autoload.batch.OpenBatch;
import dev.autoload.convert.reject.Reject;
import dev.autoload.intake.Hold;
import dev.autoload.problem.ErrorCode;
import dev.autoload.rows.KeyFilter;
import dev.autoload.rows.RowJobs;
import dev.autoload.rows.RowOrder;
import dev.autoload.rows.RowValues;
import dev.autoload.rows.Rows;
import dev.autoload.rows.ValueText;
import dev.autoload.rows.sort.Sorted;
import dev.autoload.spec.MetadataKeys;
import dev.autoload.spec.TableSpec;
import dev.autoload.table.OpenTable;
import dev.autoload.target.Filter;
import dev.autoload.target.Projection;
import dev.autoload.type.DataType;
import dev.autoload.type.Field;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Holds a {@code SYNC} file that would delete a stored row only because its own row for that key was rejected. A rejected row
 * may have no readable key, so it is enough that the rejected texts have all the words of a key that would go.
 */
record SyncGuard(RowJobs jobs, OpenBatch batch) {
    /** With more distinct words than this among the rejected rows, any key is taken to be there. */
    private static final int MOST_WORDS = 500_000;

    private static final Pattern WORD = Pattern.compile("\\d+|[A-Za-z]+");
    private static final Pattern THOUSANDS_MARK = Pattern.compile("(?<=\\d)[,.' ](?=\\d{3})");
    private static final Field IS_STORED = new Field("_autoload_is_stored", DataType.Scalar.BOOLEAN);

    Optional<Hold> holdOf(List<LoadItem> files, BuiltBatch built) throws IOException {
        List<Reject> first = new ArrayList<>();
        Set<String> words = new HashSet<>();
        AtomicBoolean hasBadKey = new AtomicBoolean();
        List<String> key = built.converted().document().spec().writeStrategy().key();
        for (LoadItem file :
                files.stream().filter(item -> !item.arrival().isForced()).toList()) {
            Objects.requireNonNull(file.result).rejects().forEach(reject -> {
                if (!reject.code().isNoRecord()
                        && reject.code() != ErrorCode.ROW_OTHER_RECORD
                        && words.size() <= MOST_WORDS) {
                    words.addAll(wordsOf(reject.rawText()));
                    words.addAll(
                            wordsOf(THOUSANDS_MARK.matcher(reject.rawText()).replaceAll("")));
                    // A key that is itself at fault may stand for any.
                    hasBadKey.compareAndSet(
                            false,
                            reject.column() != null
                                    && key.contains(reject.column().replace('.', '_')));
                    first.addAll(first.isEmpty() ? List.of(reject) : List.of());
                }
            });
        }
        if (first.isEmpty() || !deletesKeyAmong(hasBadKey.get() || words.size() > MOST_WORDS ? null : words, built)) {
            return Optional.empty();
        }
        return Optional.of(new Hold(
                ErrorCode.FILE_SHRINKS_TABLE,
                "A row that it rejects may be a stored one, which SYNC would then delete. The first is on line "
                        + first.get(0).id().line() + ": " + first.get(0).reason(),
                "To delete such rows until they are replayed",
                "To keep them, correct the file"));
    }

    /** With no words, any key counts. */
    private boolean deletesKeyAmong(@Nullable Set<String> words, BuiltBatch built) throws IOException {
        OpenTable table = batch.table();
        TableSpec spec = built.converted().document().spec();
        List<String> key = spec.writeStrategy().key();
        Rows coming = Rows.of(built.parts()).select(key);
        DataType.Struct schema = coming.schema();
        DataType.Struct marked = schema.with(List.of(IS_STORED));
        ZoneId zone = spec.get(MetadataKeys.TIMEZONE);
        int[] spelt = IntStream.range(0, key.size())
                .filter(i -> isSpeltAsStored(spec, key.get(i)))
                .toArray();
        Rows doubtful = Rows.of(table.scannerOrEmpty(schema).scan(Projection.of(key), Filter.ALL))
                .conformedTo(schema, zone)
                .where(row -> words == null
                        || Arrays.stream(spelt)
                                .allMatch(i -> mayBeAmong(
                                        words,
                                        RowValues.get(
                                                row, i, schema.fields().get(i).type()))))
                .map(
                        marked,
                        (row, out) -> out.add(row, 0, row.width()).addNumber(1).build());
        Rows all = KeyFilter.of(jobs, doubtful, schema, zone)
                .applyTo(coming)
                .conformedTo(marked, zone)
                .and(doubtful);
        Sorted.Reduce<Boolean> anyGoes = keys -> {
            while (keys.nextGroup()) {
                if (keys.take().isTrue(key.size())) {
                    return true;
                }
            }
            return false;
        };
        return Sorted.of(
                        jobs,
                        all,
                        RowOrder.ascending(marked, key),
                        RowOrder.ascending(marked, List.of(IS_STORED.name())),
                        batch.folder())
                .reduce(jobs, anyGoes)
                .contains(true);
    }

    /** Returns whether a record shows the column's stored value. It does not show a date, a digest or a default that way. */
    private static boolean isSpeltAsStored(TableSpec spec, String name) {
        return spec.columns().stream()
                .anyMatch(column -> column.finalName().equals(name)
                        && column.isInSource()
                        && !column.isPrivate()
                        && column.defaultValue() == null
                        && column.position() == null
                        && column.holds(type -> type.isWhole() || type == DataType.Scalar.STRING));
    }

    /** A file may spell other characters than printable ASCII with escapes. */
    private static boolean mayBeAmong(Set<String> words, @Nullable Object value) {
        String text = value == null ? "" : ValueText.of(value);
        return text.chars().anyMatch(c -> c < ' ' || c > '~') || words.containsAll(wordsOf(text));
    }

    private static List<String> wordsOf(String text) {
        return WORD.matcher(text)
                .results()
                .map(word -> word.group().replaceFirst("^0+(?=.)", "").toLowerCase(Locale.ROOT))
                .toList();
    }
}
