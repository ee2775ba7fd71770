package dev.autoload.feed;

import dev.autoload.archive.ArchivedFiles;
import dev.autoload.convert.BatchConverter;
import dev.autoload.convert.BatchFile;
import dev.autoload.format.FieldFacts;
import dev.autoload.format.Input;
import dev.autoload.format.Layout;
import dev.autoload.format.Limits;
import dev.autoload.format.RawRecord;
import dev.autoload.format.ReadOptions;
import dev.autoload.format.RecordReader;
import dev.autoload.format.Split;
import dev.autoload.format.detect.Formats;
import dev.autoload.infer.DecimalMarkDoubts;
import dev.autoload.infer.StoredValues;
import dev.autoload.ledger.Delivery;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.TableSpec;
import dev.autoload.type.ValueKind;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.apache.commons.io.function.IOFunction;
import org.jspecify.annotations.Nullable;

/** Tells what a table holds, from its rows and from the files that it was given last. */
public record LoadedValues(
        Ledger ledger, ArchivedFiles archive, TableSpec spec, StoredColumns columns, Set<String> foreignTextColumns)
        implements StoredValues {
    private static final int SAMPLED_DURATIONS = 100;
    private static final int MOST_FILES_ASKED = 100;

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

    @Override
    public Set<Character> provedDecimalMarks() throws IOException {
        IOFunction<BatchFile, Optional<Set<Character>>> proved = file -> BatchConverter.examine(file, spec)
                .map(evidence -> DecimalMarkDoubts.marksProvedBy(evidence, spec))
                .filter(marks -> !marks.isEmpty());
        return firstAnswer(file -> true, proved).orElse(Set.of());
    }

    @Override
    public @Nullable TimeUnit durationUnit(List<String> path, List<String> pathInFile) throws IOException {
        return firstAnswer(LedgerFile::isLive, file -> unitShownBy(file.input(), path, pathInFile))
                .orElse(null);
    }

    /** Release 0.1.0 stored durations as each file had them, so this looks for the file's durations in either form. */
    private Optional<TimeUnit> unitShownBy(Input file, List<String> path, List<String> pathInFile) throws IOException {
        Layout layout = Formats.detect(file, ReadOptions.DETECT_ALL);
        TimeUnit unit =
                layout.fieldFacts().getOrDefault(pathInFile, FieldFacts.NONE).durationUnit();
        List<Long> asInFile = unit == null ? List.of() : sample(layout, file, pathInFile);
        if (unit == null || asInFile.isEmpty()) {
            return Optional.empty();
        }
        List<Long> converted = asInFile.stream().map(unit::toMicros).toList();
        return Optional.of(
                columns.countHeld(path, converted) > columns.countHeld(path, asInFile) ? TimeUnit.MICROSECONDS : unit);
    }

    /** Asks the loaded files that pass the test and are still in the archive, newest first. */
    private <T> Optional<T> firstAnswer(Predicate<LedgerFile> test, IOFunction<BatchFile, Optional<T>> question)
            throws IOException {
        Limits limits = Limits.of(spec.metadata());
        ArchivedFiles.Reader reader = archive.reader(limits);
        List<LedgerFile> latest = ledger.files().lastLoaded(spec.id(), MOST_FILES_ASKED);
        for (LedgerFile file : latest.stream().filter(test).toList()) {
            try {
                Delivery delivery = ledger.deliveries().get(file.deliveryId());
                Optional<BatchFile> found = reader.uncheckedContentOf(file, delivery)
                        .map(content -> new Input(content, content.name(), limits))
                        .map(input -> BatchFile.of(input, file.identity().sheet()));
                Optional<T> answer = found.isEmpty() ? Optional.empty() : question.apply(found.get());
                if (answer.isPresent()) {
                    return answer;
                }
            } catch (AutoloadException refusal) {
                if (refusal.code().owner() != ErrorCode.Owner.DATA) {
                    throw refusal;
                }
            }
        }
        return Optional.empty();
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
