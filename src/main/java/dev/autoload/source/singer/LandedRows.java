package dev.autoload.source.singer;

import dev.autoload.io.Location;
import dev.autoload.source.ExternalSorter;
import dev.autoload.source.Extraction;
import dev.autoload.source.Fingerprints;
import dev.autoload.source.RecordFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Remembers the rows that a keyless stream has landed in its table. Its files are never changed: the notes of a commit
 * name new ones, so they always go with what was landed.
 */
final class LandedRows {
    private static final String FOLDER = "rows";

    private final Extraction extraction;
    private final Path folder;
    private final List<FingerprintFile> files = new ArrayList<>();

    /** Holds the files of earlier extracts, newest first. A row that comes twice in one extract is two rows. */
    private final Map<FingerprintFile, Fingerprints> earlier = new LinkedHashMap<>();

    private final Map<Long, ExternalSorter> addedByVersion = new TreeMap<>();
    private final Set<String> columns = new HashSet<>();
    private final Set<String> unfilledColumns = new TreeSet<>();
    private final Map<FingerprintFile, Set<String>> laterColumns = new HashMap<>();
    private List<String> declared = List.of();

    LandedRows(Extraction extraction) throws IOException {
        this.extraction = extraction;
        this.folder = extraction.keptFolder(FOLDER);
    }

    /** Takes these files as all that earlier extracts landed. Returns false, and does nothing, if one is missing. */
    boolean recall(List<FingerprintFile> stored) throws IOException {
        if (!stored.stream().allMatch(file -> Files.exists(pathOf(file)))) {
            return false;
        }
        forget();
        files.addAll(stored);
        for (int i = stored.size() - 1; i >= 0; i--) {
            earlier.put(stored.get(i), Fingerprints.in(pathOf(stored.get(i))));
        }
        return true;
    }

    void forget() {
        files.clear();
        earlier.clear();
    }

    boolean hasEarlierRows() {
        return !earlier.isEmpty();
    }

    /** Tells whether any of these columns may have gone into the fingerprint of an earlier row. */
    boolean hasAnyOf(Set<String> names) {
        return earlier.keySet().stream().anyMatch(file -> !Collections.disjoint(file.columns(), names));
    }

    /** Sets the columns that the schema declares for the rows that come next. */
    void declare(List<String> names) {
        declared = names;
        columns.addAll(names);
        laterColumns.clear();
    }

    /** Pairs the row with an equal one in these earlier files that has no partner yet, and tells whether there was one. */
    boolean pair(KeylessRow row, Predicate<FingerprintFile> among) {
        Map<Set<String>, byte[]> fingerprints = new HashMap<>();
        for (Map.Entry<FingerprintFile, Fingerprints> entry : earlier.entrySet()) {
            FingerprintFile file = entry.getKey();
            if (file.mayHold(row) && among.test(file)) {
                Set<String> ignored = laterColumns.computeIfAbsent(file, this::columnsDeclaredAfter);
                if (entry.getValue().take(fingerprints.computeIfAbsent(ignored, row::fingerprint))) {
                    ignored.stream().filter(row.members()::hasNonNull).forEach(unfilledColumns::add);
                    return true;
                }
            }
        }
        return false;
    }

    private Set<String> columnsDeclaredAfter(FingerprintFile file) {
        Set<String> later = new HashSet<>(declared);
        later.removeAll(file.columns());
        later.removeAll(KeylessRow.OPTIONAL_COLUMNS);
        return later;
    }

    /** Returns the columns in which a paired row had a value, and which its earlier partner landed without. */
    Set<String> unfilledColumns() {
        return unfilledColumns;
    }

    void add(KeylessRow row) throws IOException {
        row.members().fieldNames().forEachRemaining(columns::add);
        Path scratch = extraction.scratch();
        addedByVersion
                .computeIfAbsent(row.version(), version -> new ExternalSorter(scratch))
                .add(row.fingerprint(Set.of()));
    }

    /** Writes the rows that were added to durable files, and returns all files for the notes. */
    List<FingerprintFile> seal(@Nullable String unfinishedFrom) throws IOException {
        for (Map.Entry<Long, ExternalSorter> added : addedByVersion.entrySet()) {
            Path file = newFile();
            added.getValue().finish(file);
            files.add(new FingerprintFile(synced(file), Set.copyOf(columns), added.getKey(), unfinishedFrom));
        }
        addedByVersion.clear();
        return List.copyOf(files);
    }

    /** Forgets the rows that the activation of this version removes from the table. */
    void expire(long version) {
        files.removeIf(file -> file.version() != TapStream.NO_VERSION && file.version() < version);
    }

    /** Ends an extract. Files of like size are joined, so their number grows only with the logarithm of the rows. */
    List<FingerprintFile> finish() throws IOException {
        List<FingerprintFile> joined = new ArrayList<>();
        for (FingerprintFile file : files) {
            FingerprintFile last = file.finishedAs(file.name());
            while (!joined.isEmpty() && isWorthJoining(joined.get(joined.size() - 1), last)) {
                Path both = newFile();
                RecordFile.write(
                        both, RecordFile.merged(List.of(pathOf(joined.remove(joined.size() - 1)), pathOf(last))));
                last = last.finishedAs(synced(both));
            }
            joined.add(last);
        }
        return joined;
    }

    private boolean isWorthJoining(FingerprintFile older, FingerprintFile newer) throws IOException {
        return older.canJoin(newer) && Files.size(pathOf(older)) <= 2 * Files.size(pathOf(newer));
    }

    private Path pathOf(FingerprintFile file) {
        return folder.resolve(file.name());
    }

    private Path newFile() throws IOException {
        return Files.createTempFile(folder, "", "");
    }

    private static String synced(Path path) throws IOException {
        Location file = Location.of(path);
        file.sync();
        file.parent().sync();
        return file.name();
    }

    /** Deletes the files that commits have replaced, and those of extracts that failed. */
    static void deleteUnused(Extraction extraction) throws IOException {
        extraction.deleteKeptFilesExcept(FOLDER, new TableNotes(extraction.checkpoint()).rowFileNames());
    }
}
