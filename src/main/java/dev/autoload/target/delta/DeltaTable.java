package dev.autoload.target.delta;

import dev.autoload.io.FileInfo;
import dev.autoload.io.Location;
import dev.autoload.parquet.DeltaStats;
import dev.autoload.parquet.Part;
import dev.autoload.target.Filter;
import dev.autoload.target.KeyRanges;
import dev.autoload.target.RowEngine;
import dev.autoload.target.StoredFiles;
import dev.autoload.type.DataType;
import java.io.IOException;
import java.net.URI;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A Delta table's folder and its log, as they were when opened. */
record DeltaTable(RowEngine engine, Location folder, DeltaLog log) {
    static DeltaTable open(RowEngine engine, Location folder) throws IOException {
        return new DeltaTable(engine, folder, DeltaLog.open(folder));
    }

    Location locate(DataFile file) {
        URI uri = URI.create(file.path());
        return uri.isAbsolute()
                ? folder.resolveSetting(
                        uri.getScheme() + "://" + Objects.toString(uri.getAuthority(), "") + uri.getPath())
                : folder.resolve(uri.getPath());
    }

    List<StoredFiles.File> located(List<DataFile> files) {
        return files.stream()
                .map(file -> new StoredFiles.File(locate(file), file.sizeBytes(), file.partitionValues()))
                .toList();
    }

    StoredFiles stored(List<DataFile> files) {
        return new StoredFiles(log.schema(), log.partitionColumns(), located(files));
    }

    /** Returns the table's files, without those that their statistics show the filter not to need. */
    List<DataFile> filesFor(Filter filter) throws IOException {
        List<DataFile> files = log.files();
        if (filter instanceof Filter.Condition condition) {
            return files.stream().filter(file -> file.mayHold(condition)).toList();
        }
        if (filter instanceof Filter.WithKeys wanted) {
            return files.stream()
                    .filter(file -> mayHoldKeys(file, wanted.ranges()))
                    .toList();
        }
        return filter instanceof Filter.First first ? largestHolding(files, first.rowCount()) : files;
    }

    /** Returns false only when the file's statistics, or its partition, prove that it has none of the keys. */
    boolean mayHoldKeys(DataFile file, KeyRanges keys) {
        return !keys.parts().isEmpty() && file.mayHoldKeys(keys, log.schema());
    }

    // The largest files come first, so that the fewest are opened.
    private static List<DataFile> largestHolding(List<DataFile> files, int rowCount) {
        List<DataFile> bySize = new ArrayList<>(files);
        bySize.sort(Comparator.comparingLong(DataFile::sizeBytes).reversed());
        int end = 0;
        for (long rows = 0; rows < rowCount && end < bySize.size(); end++) {
            rows += bySize.get(end).rowCount().orElse(0);
        }
        return bySize.subList(0, end);
    }

    long rowCount(List<DataFile> files) throws IOException {
        long count = 0;
        List<DataFile> uncounted = new ArrayList<>();
        for (DataFile file : files) {
            OptionalLong rows = file.rowCount();
            count += rows.orElse(0);
            if (rows.isEmpty()) {
                uncounted.add(file);
            }
        }
        return uncounted.isEmpty() ? count : count + engine.count(stored(uncounted), Filter.ALL);
    }

    /** Moves finished Parquet files into the table's folder, under names that tell which commit they belong to. */
    List<DataFile> adopt(List<Part> parts, DataType.Struct schema, List<String> partitionColumns, String prefix)
            throws IOException {
        List<String> indexed = DeltaStats.indexedColumns(schema, partitionColumns, log.indexedColumnCount());
        List<DataFile> files = new ArrayList<>();
        for (Part part : parts) {
            String name = prefix + part.file().name();
            // An earlier try of the same commit may have moved it.
            if (part.file().exists()) {
                folder.resolve(name).delete();
                part.file().moveTo(folder.resolve(name));
            } else if (!folder.resolve(name).exists()) {
                throw new NoSuchFileException(part.file().toString());
            }
            Map<String, @Nullable String> partition = new LinkedHashMap<>();
            for (int i = 0; i < partitionColumns.size(); i++) {
                partition.put(partitionColumns.get(i), part.partitionValues().get(i));
            }
            Set<String> present = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
            part.stats().forEach(column -> present.add(column.path().get(0)));
            List<String> lacked = withBounds(schema, indexed, present::contains);
            files.add(new DataFile(name, partition, part.sizeBytes(), DeltaStats.json(part, indexed)).lacking(lacked));
        }
        if (!parts.isEmpty()) {
            folder.sync();
        }
        return files;
    }

    /** Returns the stored files that stay, with the statistics that they need once the table has this schema's new columns. */
    List<DataFile> restated(DataType.Struct schema, List<String> partitionColumns, List<DataFile> removed)
            throws IOException {
        DataType.Struct stored = log.exists() ? log.schema() : schema;
        List<String> added = withBounds(
                schema,
                DeltaStats.indexedColumns(schema, partitionColumns, log.indexedColumnCount()),
                name -> stored.field(name).isPresent());
        Set<DataFile> gone = new HashSet<>(removed);
        List<DataFile> files = new ArrayList<>();
        for (DataFile file : added.isEmpty() ? List.<DataFile>of() : log.files()) {
            if (!gone.contains(file) && file.stats() != null) {
                files.add(file.lacking(added));
            }
        }
        return files;
    }

    private static List<String> withBounds(DataType.Struct schema, List<String> columns, Predicate<String> isLeftOut) {
        return columns.stream()
                .filter(name -> !isLeftOut.test(name)
                        && DeltaStats.hasBounds(schema.field(name).orElseThrow().type()))
                .toList();
    }

    /** Deletes the files of the batch with this number that are not in the table. */
    void discard(long number) throws IOException {
        for (FileInfo file : unreferenced()) {
            if (file.name().startsWith(prefixOf(number))) {
                file.location().delete();
            }
        }
    }

    static String prefixOf(long number) {
        return "b" + number + "-";
    }

    /** Returns the Parquet files in the folder that are not in the table: removed ones, and those of failed commits. */
    List<FileInfo> unreferenced() throws IOException {
        Set<Location> referenced = new HashSet<>();
        log.files().forEach(file -> referenced.add(locate(file)));
        return folder.walk().stream()
                .filter(file -> file.name().endsWith(".parquet") && !referenced.contains(file.location()))
                .filter(file -> !file.location().parent().name().equals(DeltaLog.FOLDER))
                .toList();
    }
}
