package dev.autoload.format.change;

import dev.autoload.format.Input;
import dev.autoload.format.Layout;
import dev.autoload.format.Split;
import dev.autoload.format.change.EventEnvelope.Kind;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Notice;
import dev.autoload.problem.Problem;
import dev.autoload.spec.ChangeKeys;
import dev.autoload.spec.FileFormat;
import dev.autoload.spec.setting.Settings;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.function.Uncheck;

/** A file of change events, read once to learn which tables it holds and how their events are to be decoded. */
public final class ChangeFile {
    private static final long STRETCH_BYTES = 4 << 20;
    private static final int MOST_STRETCHES = 1_024;

    private final EventFormat convention;
    private final Map<SourceTable, TableFacts> tables = new LinkedHashMap<>();
    private final List<StretchSurvey> surveys = new ArrayList<>();
    private long lineCount;

    /** The records that are not rows. {@code other} counts transaction markers and logical messages. */
    public record Skipped(long tombstones, long heartbeats, long ddl, long other) implements Serializable {
        public long total() {
            return tombstones + heartbeats + ddl + other;
        }
    }

    private ChangeFile(EventFormat convention) {
        this.convention = convention;
    }

    /**
     * @param path under the domain's folder
     * @param settings the domain's metadata
     * @param lenient makes a record that cannot be read a rejected one of the first table
     * @throws AutoloadException for a file that cannot be read, or has such a record, since nobody knows whose event it was
     */
    public static ChangeFile survey(Input input, String path, Settings settings, boolean lenient) throws IOException {
        return survey(input, path, settings, lenient, STRETCH_BYTES);
    }

    /** Surveys a file of Debezium's envelopes, which the layout yields. */
    public static ChangeFile survey(Input input, Layout envelopes, String path, Settings settings, boolean lenient)
            throws IOException {
        return new ChangeFile(Debezium.of(input, envelopes, new EventPath(path), settings))
                .read(input, settings, lenient, STRETCH_BYTES);
    }

    static ChangeFile survey(Input input, String path, Settings settings, boolean lenient, long stretchBytes)
            throws IOException {
        return new ChangeFile(EventFormat.detect(input, new EventPath(path), settings))
                .read(input, settings, lenient, stretchBytes);
    }

    public List<SourceTable> tables() {
        return List.copyOf(tables.keySet());
    }

    /** Returns each key that the events of these tables name, in order of first appearance. */
    public List<List<String>> keysOf(List<SourceTable> wanted) {
        return factsOf(wanted).flatMap(facts -> facts.keys.stream()).distinct().toList();
    }

    /** Returns the columns that new rows have, or a schema states. Deletes and truncates alone may show none. */
    public List<String> columnsOf(List<SourceTable> wanted) {
        return factsOf(wanted)
                .flatMap(facts -> facts.columns.all().entrySet().stream())
                .filter(column -> column.getValue().isOfRow())
                .map(Map.Entry::getKey)
                .toList();
    }

    private Stream<TableFacts> factsOf(List<SourceTable> wanted) {
        return wanted.stream().filter(tables::containsKey).map(tables::get);
    }

    public Skipped skipped() {
        return new Skipped(count(Kind.TOMBSTONE), count(Kind.HEARTBEAT), count(Kind.DDL), count(Kind.OTHER));
    }

    private long count(Kind kind) {
        return surveys.stream().mapToLong(survey -> survey.count(kind)).sum();
    }

    /**
     * Yields the rows and events of these tables. It can be split only where its own {@link Layout#splits} says.
     *
     * @param key in the source's names; empty for none
     * @param settings the table's metadata
     * @param privateColumns have no say in an event's identity, from which their values could be guessed
     */
    public Layout layoutOf(
            List<SourceTable> wanted,
            List<String> key,
            ChangeKeys.Mode mode,
            Settings settings,
            List<String> privateColumns) {
        if (!tables.isEmpty() && wanted.stream().noneMatch(tables::containsKey)) {
            throw ErrorCode.FILE_WRONG_TABLE.exception(
                    "It holds events of " + tables() + ", where those of " + wanted
                            + " were expected. If an edit changed their names, undo it. Another table's events go into incoming, as a file of their own.");
        }
        List<EventMapping> mappings = new ArrayList<>();
        Set<Notice> notices = new LinkedHashSet<>(convention.records().notices());
        tables.forEach((table, facts) -> {
            if (wanted.contains(table)) {
                mappings.add(EventMapping.of(table, facts, convention, key, settings, privateColumns));
                if (convention instanceof Debezium && facts.unplacedEvents > 0) {
                    notices.add(facts.noticeOfUnplaced());
                }
            }
        });
        boolean hasFirst = !tables.isEmpty() && wanted.contains(tables().get(0));
        return new EventLayout(
                convention,
                mappings,
                surveys.stream()
                        .map(survey -> survey.stretchOf(wanted, hasFirst))
                        .toList(),
                mode == ChangeKeys.Mode.CHANGE_LOG,
                settings.get(ChangeKeys.TRIM_TRAILING_SPACES),
                settings.get(ChangeKeys.UNAVAILABLE_VALUE),
                List.copyOf(notices));
    }

    private ChangeFile read(Input input, Settings settings, boolean lenient, long stretchBytes) throws IOException {
        Placeholder placeholder = new Placeholder(settings.get(ChangeKeys.UNAVAILABLE_VALUE));
        int count = (int) Math.min(input.location().size() / stretchBytes, MOST_STRETCHES);
        IOFunction<Split, StretchSurvey> surveyOf =
                split -> new StretchSurvey(split).read(input, convention, placeholder, lenient);
        List<StretchSurvey> guesses;
        try {
            guesses = convention.records().splits(input, Math.max(count, 1)).parallelStream()
                    .map(split -> Uncheck.apply(surveyOf, split))
                    .toList();
        } catch (UncheckedIOException failure) {
            throw failure.getCause();
        }
        boolean holdsChanges = guesses.stream().anyMatch(StretchSurvey::holdsChanges);
        AutoloadException unreadable = null;
        long offset = 0;
        for (StretchSurvey guess : guesses) {
            StretchSurvey proved =
                    guess.split.start() == offset ? guess : surveyOf.apply(new Split(offset, guess.split.end()));
            if (unreadable == null && proved.unreadable != null) {
                unreadable = refusal(proved.unreadable, lineCount + proved.unreadableLine, holdsChanges);
            }
            if (unreadable != null && !lenient) {
                throw unreadable;
            }
            if (proved.failure != null) {
                throw proved.failure;
            }
            add(proved);
            offset = proved.nextOffset;
        }
        if (unreadable != null && tables.isEmpty()) {
            throw unreadable;
        }
        return this;
    }

    private AutoloadException refusal(Problem problem, long line, boolean holdsChanges) {
        if (!holdsChanges && problem.equals(DebeziumEnvelope.NOT_AN_EVENT)) {
            return EventFormat.noEvents();
        }
        FileFormat format = convention.records().facts().format();
        String place = format == FileFormat.AVRO || format == FileFormat.PARQUET ? "Record " : "Line ";
        String advice =
                " None of the file's events were loaded. `autoload retry --force` loads it without such records.";
        return ErrorCode.FILE_UNREADABLE.exception(
                place + line + ": " + problem.message() + (holdsChanges ? advice : ""));
    }

    private void add(StretchSurvey survey) {
        survey.joinTo(tables, convention, lineCount);
        lineCount += survey.lineCount;
        if (survey.split.start() < survey.split.end()) {
            surveys.add(survey);
        }
    }
}
