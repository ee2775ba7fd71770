package dev.autoload.change.memory;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.autoload.archive.JsonLines;
import dev.autoload.convert.event.EventSnapshot;
import dev.autoload.format.change.SourceTable;
import dev.autoload.io.FileInfo;
import dev.autoload.io.Location;
import dev.autoload.problem.ErrorCode;
import dev.autoload.rows.change.BorrowedValues;
import dev.autoload.rows.change.ChangeCopy;
import dev.autoload.spec.Application;
import dev.autoload.spec.ChangeKeys;
import dev.autoload.spec.TableId;
import dev.autoload.spec.TableSpec;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Stores what a table of change events needs beside its rows: its mode and key, and what was deleted from it. It lies
 * in {@code datasets/changes/<domain>/<table>/}, where tasks can read it and a lost ledger does not take it along. A
 * batch writes its state before it commits, under its own number, so a state counts once the table has that number.
 */
public record ChangeMemory(Location folder) {
    private static final int VERSION = 1;
    private static final Pattern STATE_FILE = Pattern.compile("state-(\\d{1,18})\\.json");

    /**
     * The stored form.
     *
     * @param sourceTables as {@link SourceTableNames#spell} has them
     * @param keyTypes those of the files of deleted keys
     * @param truncatedAt the position of each source table's latest truncate
     * @param deletedKeys Parquet files in the folder
     * @param ignored as {@link ChangeRules} has them; null where an earlier release wrote the state, as are the others
     * @param snapshotAt where each source table's latest complete snapshot begins
     * @param snapshots how far each source table's latest snapshot has come
     * @param trailingDelete the latest place of a delete with which a file ended
     */
    public record State(
            int version,
            ChangeKeys.Mode mode,
            List<String> key,
            List<String> keyPrivacy,
            List<String> sourceTables,
            String keyTypes,
            Map<String, String> truncatedAt,
            List<String> deletedKeys,
            @Nullable List<String> ignored,
            @Nullable Map<String, String> snapshotAt,
            @Nullable Map<String, SnapshotProgress> snapshots,
            @Nullable String trailingDelete,
            @Nullable BorrowedValues borrowed) {
        public List<SourceTable> sources() {
            return sourceTables.stream().map(SourceTableNames::parse).toList();
        }
    }

    /**
     * What is remembered of a source's latest snapshot.
     *
     * @param marksFirstRows whether the source has ever marked a first row. Debezium 1 marks only the last.
     * @param filesWithRejects those of its files that have rejected rows, which it would otherwise seem to lack
     */
    public record SnapshotProgress(EventSnapshot snapshot, boolean marksFirstRows, Set<String> filesWithRejects) {
        /** Tells whether it was seen from its first row to its last. A table's only row is marked just as the last. */
        public boolean hasFinished() {
            return snapshot.ends() && (snapshot.begins() || !snapshot.hasBody() || !marksFirstRows);
        }

        public SnapshotProgress withoutRejectsOf(String file) {
            Set<String> others = new TreeSet<>(filesWithRejects);
            others.remove(file);
            return new SnapshotProgress(snapshot, marksFirstRows, others);
        }
    }

    /** What a batch leaves to remember, before it has the form of a {@link State}. */
    public record Contents(
            ChangeRules rules,
            List<String> keyPrivacy,
            List<SourceTable> sources,
            String keyTypes,
            ChangeCopy.Gone gone,
            Map<String, SnapshotProgress> snapshots,
            @Nullable String trailingDelete) {}

    public static ChangeMemory of(Application application, TableId table) {
        return new ChangeMemory(application.datasets().resolve("changes/" + table.domain() + "/" + table.table()));
    }

    /** Returns the state of the latest batch up to this one that has a state. */
    public Optional<State> asOf(long batchId) throws IOException {
        Map.Entry<Long, Location> file = stateFiles(folder.list()).floorEntry(batchId);
        return file == null ? Optional.empty() : Optional.of(read(file.getValue()));
    }

    /** Throws, without a look at the table, when an edit of the spec has changed its mode or key since that batch. */
    public void checkFollows(TableSpec spec, long batchId) throws IOException {
        asOf(batchId)
                .ifPresent(state -> ChangeRules.of(spec, state.sources(), List.of(state.key()))
                        .checkFollows(spec, state));
    }

    private static State read(Location file) throws IOException {
        try (JsonLines line = new JsonLines(file, VERSION)) {
            return line.header(State.class);
        } catch (JsonProcessingException damaged) {
            throw ErrorCode.IO_FAILED.exception(file + " is damaged. Delete it, and rebuild its table.", damaged);
        }
    }

    public ChangeCopy.Gone goneIn(State state) {
        return new ChangeCopy.Gone(
                state.deletedKeys().stream().map(folder::resolve).toList(),
                parsed(state.truncatedAt()),
                parsed(Objects.requireNonNullElse(state.snapshotAt(), Map.of())),
                Objects.requireNonNullElse(state.borrowed(), BorrowedValues.NOTHING));
    }

    private static Map<SourceTable, String> parsed(Map<String, String> positions) {
        Map<SourceTable, String> bySource = new HashMap<>();
        positions.forEach((source, position) -> bySource.put(SourceTableNames.parse(source), position));
        return bySource;
    }

    private static Map<String, String> spelt(Map<SourceTable, String> positions) {
        Map<String, String> byName = new TreeMap<>();
        positions.forEach((source, position) -> byName.put(SourceTableNames.spell(source), position));
        return byName;
    }

    /** Writes a batch's state, and moves its new files of deleted keys here. */
    public void write(long batchId, Contents contents) throws IOException {
        ChangeRules rules = contents.rules();
        ChangeCopy.Gone gone = contents.gone();
        List<String> names = new ArrayList<>();
        for (Location file : gone.keys()) {
            if (file.parent().equals(folder)) {
                names.add(file.name());
            } else {
                names.add(prefixOf(batchId) + file.name());
                file.moveTo(folder.resolve(prefixOf(batchId) + file.name()));
            }
        }
        State state = new State(
                VERSION,
                rules.mode(),
                rules.key(),
                contents.keyPrivacy(),
                contents.sources().stream().map(SourceTableNames::spell).toList(),
                contents.keyTypes(),
                spelt(gone.truncatedAt()),
                names,
                rules.ignored(),
                spelt(gone.snapshotAt()),
                contents.snapshots(),
                contents.trailingDelete(),
                gone.borrowed());
        folder.resolve(nameOf(batchId)).replace(Location.Content.of(JsonLines.JSON.writeValueAsString(state)));
    }

    /** Deletes the state of a batch that left the table as it was, or it would count from the next batch on. */
    public void discard(long batchId) throws IOException {
        for (FileInfo file : folder.list()) {
            if (file.name().equals(nameOf(batchId)) || file.name().startsWith(prefixOf(batchId))) {
                file.location().delete();
            }
        }
    }

    /** Deletes what a committed batch's state does not need. If it has none, only a rebuild deletes anything. */
    public void keepOnly(long batchId, boolean isRebuild) throws IOException {
        List<FileInfo> files = folder.list();
        Location own = stateFiles(files).get(batchId);
        Set<String> needed = new HashSet<>();
        if (own != null) {
            needed.addAll(read(own).deletedKeys());
            needed.add(own.name());
        }
        for (FileInfo file : files) {
            if ((own != null || isRebuild) && !needed.contains(file.name())) {
                file.location().delete();
            }
        }
    }

    private static NavigableMap<Long, Location> stateFiles(List<FileInfo> files) {
        NavigableMap<Long, Location> byBatch = new TreeMap<>();
        for (FileInfo file : files) {
            Matcher name = STATE_FILE.matcher(file.name());
            if (name.matches()) {
                byBatch.put(Long.parseLong(name.group(1)), file.location());
            }
        }
        return byBatch;
    }

    private static String nameOf(long batchId) {
        return "state-" + batchId + ".json";
    }

    private static String prefixOf(long batchId) {
        return "b" + batchId + "-";
    }
}
