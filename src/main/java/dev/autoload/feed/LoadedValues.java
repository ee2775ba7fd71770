package dev.autoload.feed;

import dev.autoload.archive.ArchivedFiles;
import dev.autoload.format.FieldFacts;
import dev.autoload.format.Input;
import dev.autoload.format.Layout;
import dev.autoload.format.Limits;
import dev.autoload.format.RawRecord;
import dev.autoload.format.ReadOptions;
import dev.autoload.format.RecordReader;
import dev.autoload.format.Split;
import dev.autoload.format.detect.Formats;
import dev.autoload.infer.StoredValues;
import dev.autoload.io.Location;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spark.StoredColumns;
import dev.autoload.spec.TableSpec;
import dev.autoload.type.ValueKind;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Tells what a table holds, from its rows and from the last file that it was given. */
public record LoadedValues(
        Ledger ledger, ArchivedFiles archive, TableSpec spec, StoredColumns columns, Set<String> foreignTextColumns)
        implements StoredValues {
    private static final int SAMPLED_DURATIONS = 100;

    @Override
    public boolean holdsOnlyNulls(List<String> path) throws IOException {
        return columns.holdsOnlyNulls(path);
    }

    @Override
    public boolean longsAreExactAsDoubles(List<String> path) throws IOException {
        return columns.longsAreExactAsDoubles(path);
    }

    @Override
    public Digits mostDigits(List<String> path) throws IOException {
        return columns.mostDigits(path);
    }

    @Override
    public boolean isForeignText(String column) {
        return foreignTextColumns.contains(column.toLowerCase(Locale.ROOT));
    }

    /**
     * Release 0.1.0 stored durations as each file had them, so this looks for the last file's durations in either form.
     */
    @Override
    public @Nullable TimeUnit durationUnit(List<String> path, List<String> pathInFile) throws IOException {
        try {
            Input last = lastFile();
            if (last == null) {
                return null;
            }
            Layout layout = Formats.detect(last, ReadOptions.DETECT_ALL);
            TimeUnit unit = layout.fieldFacts()
                    .getOrDefault(pathInFile, FieldFacts.NONE)
                    .durationUnit();
            if (unit == null) {
                return null;
            }
            List<Long> asInFile = sample(layout, last, pathInFile);
            List<Long> converted = asInFile.stream().map(unit::toMicros).toList();
            return columns.countHeld(path, converted) > columns.countHeld(path, asInFile)
                    ? TimeUnit.MICROSECONDS
                    : unit;
        } catch (AutoloadException refusal) {
            if (refusal.code().owner() != ErrorCode.Owner.DATA) {
                throw refusal;
            }
            return null;
        }
    }

    private @Nullable Input lastFile() throws IOException {
        LedgerFile file = ledger.files().lastLive(spec.id()).orElse(null);
        if (file == null) {
            return null;
        }
        Limits limits = Limits.of(spec.metadata());
        Location content = archive.reader(limits)
                .uncheckedContentOf(file, ledger.deliveries().get(file.deliveryId()))
                .orElse(null);
        return content == null ? null : new Input(content, content.name(), limits);
    }

    private static List<Long> sample(Layout layout, Input input, List<String> path) throws IOException {
        Set<Long> numbers = new HashSet<>();
        try (RecordReader reader = layout.open(input, Split.WHOLE_FILE)) {
            while (numbers.size() < SAMPLED_DURATIONS && reader.next()) {
                collect(reader.record(), RawRecord.ROOT, path, numbers);
            }
        }
        return List.copyOf(numbers);
    }

    private static void collect(RawRecord record, int node, List<String> path, Set<Long> numbers) {
        ValueKind kind = record.kind(node);
        if (kind == ValueKind.NUMBER) {
            numbers.add(Long.valueOf(record.text(node)));
        } else if (kind == ValueKind.ARRAY || kind == ValueKind.OBJECT) {
            for (int child = record.firstChild(node); child != RawRecord.NONE; child = record.nextSibling(child)) {
                if (kind == ValueKind.ARRAY) {
                    collect(record, child, path, numbers);
                } else if (record.name(child).equals(path.get(0))) {
                    collect(record, child, path.subList(1, path.size()), numbers);
                }
            }
        }
    }
}
