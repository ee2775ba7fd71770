package dev.autoload.rows.merge;

import dev.autoload.convert.event.EventColumns;
import dev.autoload.io.Location;
import dev.autoload.rows.KeyFilter;
import dev.autoload.rows.RowJobs;
import dev.autoload.rows.RowSource;
import dev.autoload.rows.RowTest;
import dev.autoload.rows.Rows;
import dev.autoload.rows.Written;
import dev.autoload.rows.sort.Groups;
import dev.autoload.rows.sort.Run;
import dev.autoload.rows.sort.Sorted;
import dev.autoload.target.Filter;
import dev.autoload.target.Merge;
import dev.autoload.target.ParquetFiles;
import dev.autoload.target.Projection;
import dev.autoload.target.Removal;
import dev.autoload.target.RowEngine;
import dev.autoload.target.StoredFiles;
import dev.autoload.target.TableDefinition;
import dev.autoload.type.DataType;
import dev.autoload.type.Lineage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Takes rows out of stored files and merges others in, by copy on write. It decides from the few columns that have a
 * say, and then copies only the files that change. Rows stay in the order of their arrival, so recent keys touch few
 * files.
 */
public final class Rewrite {
    private final RowJobs jobs;
    private final TableDefinition table;
    private final Location folder;
    private final StoredFiles stored;
    private Rows incoming;
    private @Nullable Merge merge;
    private Filter.@Nullable Condition removed;
    private Removal.@Nullable Expiry expiry;

    /** The rows are written into the folder, with the table's columns and partitions. */
    public Rewrite(RowJobs jobs, StoredFiles stored, TableDefinition table, Location folder) {
        this.jobs = jobs;
        this.stored = stored;
        this.table = table;
        this.folder = folder;
        this.incoming = Rows.none(table.schema());
    }

    /** Takes out the stored rows that meet the condition, before any are added. */
    public Rewrite without(Filter.Condition condition) {
        removed = condition;

        return this;
    }

    /** Adds rows, or merges them. For an ordered merge they have the columns of {@link Lineage#ORDER}. */
    public Rewrite with(Rows rows, @Nullable Merge how) {
        incoming = rows;
        merge = rows.sources().isEmpty() ? null : how;
        return this;
    }

    /** Takes out the expired rows at the very end, incoming ones too. */
    public Rewrite expiring(Removal.@Nullable Expiry last) {
        expiry = last;
        return this;
    }

    /** Returns all rows as they are afterwards. */
    public ParquetFiles writeAll() throws IOException {
        return write(Set.copyOf(stored.locations())).written();
    }

    /** Writes the incoming rows, the stored files that change, and those that are named whether they change or not. */
    public RowEngine.Rewritten write(Set<Location> inAnyCase) throws IOException {
        int incomingCount = incoming.sources().size();
        List<RowEdits.Result> found = findEdits();
        BitSet edited = new BitSet();
        found.forEach(task -> edited.or(task.sources()));
        Sorted edits = Sorted.ofRuns(
                jobs,
                RowEdits.WIDTH,
                found.stream().flatMap(task -> task.runs().stream()).toList(),
                folder);

        List<NumberedSource> sources = sources(table.schema());
        List<CopyTask.Source> copied = new ArrayList<>();
        Set<Location> replaced = new HashSet<>();
        for (NumberedSource source : sources.subList(incomingCount, sources.size())) {
            StoredFiles.File file = stored.files().get(source.number() - incomingCount);
            if (edited.get(source.number()) || inAnyCase.contains(file.location())) {
                replaced.add(file.location());
                copied.add(new CopyTask.Source(
                        source.rows(), edits.between(source.number(), source.number() + 1L), partitionOf(file)));
            }
        }
        for (NumberedSource source : sources.subList(0, incomingCount)) {
            copied.add(new CopyTask.Source(source.rows(), edits.between(source.number(), source.number() + 1L), null));
        }
        List<CopyTask> tasks = jobs.shareOut(copied, source -> source.rows().sizeBytes()).stream()
                .map(lot -> new CopyTask(
                        lot,
                        table.schema(),
                        table.partitionColumns(),
                        RowTest.isExpired(expiry, table.schema()),
                        folder,
                        jobs.sizes()))
                .toList();
        return new RowEngine.Rewritten(
                Written.together(table.schema(), jobs.runner().run(tasks)), replaced);
    }

    /** Returns null for a small file that incoming rows may join, since rows of a known partition get files of their own. */
    private @Nullable List<@Nullable String> partitionOf(StoredFiles.File file) {
        List<String> columns = table.partitionColumns();
        boolean isKnown = !columns.isEmpty()
                && columns.equals(stored.partitionColumns())
                && columns.stream()
                        .allMatch(name -> stored.schema()
                                .field(name)
                                .equals(table.schema().field(name)))
                && (incoming.sources().isEmpty() || file.sizeBytes() > RowEngine.SMALL_BYTES);
        return isKnown
                ? columns.stream()
                        .<@Nullable String>map(file.partitionValues()::get)
                        .toList()
                : null;
    }

    /** Returns the incoming sources and then the stored ones, as they are numbered. */
    private List<NumberedSource> sources(DataType.Struct schema) {
        List<RowSource> all = incoming.conformedTo(schema, table.zone())
                .and(Rows.of(stored).conformedTo(schema, table.zone()))
                .sources();
        return IntStream.range(0, all.size())
                .mapToObj(i -> new NumberedSource(i, all.get(i)))
                .toList();
    }

    private List<RowEdits.Result> findEdits() throws IOException {
        Merge how = merge;
        if (how == null && removed == null && expiry == null) {
            return List.of();
        }
        DataType.Struct read = decidingColumns();
        MergeColumns columns = how == null ? null : new MergeColumns(how, read, table);
        // A removal, an expiry or a mirror may take a row with any key.
        boolean looksAtKeys = removed == null && expiry == null && (how == null || !how.mirrors());
        KeyFilter ofIncoming = how != null && looksAtKeys ? rivalledKeys(how) : KeyFilter.ALL;
        KeyFilter ofStored = how != null && looksAtKeys ? incomingKeys(how) : KeyFilter.ALL;
        RowTest isRemoved = removed == null ? row -> false : RowTest.of(removed, read);
        int incomingCount = incoming.sources().size();
        RowJobs.Sizes sizes = jobs.sizes();
        List<MarkTask.Result> marked = jobs.runner()
                .run(jobs.shareOut(sources(read), NumberedSource::sizeBytes).stream()
                        .map(lot -> new MarkTask(
                                lot,
                                read,
                                incomingCount,
                                isRemoved,
                                RowTest.isExpired(expiry, read),
                                columns,
                                ofIncoming,
                                ofStored,
                                folder,
                                sizes))
                        .toList());
        List<RowEdits.Result> edits =
                new ArrayList<>(marked.stream().map(MarkTask.Result::edits).toList());
        if (how != null && columns != null) {
            List<Run> claims =
                    marked.stream().flatMap(task -> task.claims().stream()).toList();
            edits.addAll(Sorted.ofRuns(jobs, columns.claimWidth(), claims, folder)
                    .reduce(jobs, new Decide(how, columns, table.schema(), incomingCount, folder, sizes)));
        }
        return edits;
    }

    private record Decide(
            Merge merge,
            MergeColumns columns,
            DataType.Struct table,
            int incomingCount,
            Location folder,
            RowJobs.Sizes sizes)
            implements Sorted.Reduce<RowEdits.Result> {
        @Override
        public RowEdits.Result over(Groups keys) throws IOException {
            RowEdits edits = new RowEdits(folder, sizes);
            if (merge.mirrors()) {
                new KeyMirror(merge, columns, incomingCount, edits).apply(keys);
            } else {
                new KeyMerge(merge, columns, table, incomingCount, edits).apply(keys);
            }
            return edits.finish();
        }
    }

    private KeyFilter incomingKeys(Merge how) throws IOException {
        return stored.files().isEmpty() ? KeyFilter.ALL : KeyFilter.of(jobs, incoming, keyOf(how), table.zone());
    }

    /** With no stored row to meet, a row that is alone with its key stays as it is, unless it is a version or a delete. */
    private KeyFilter rivalledKeys(Merge how) throws IOException {
        boolean keepsLoneRows = stored.files().isEmpty()
                && !how.keepsVersions()
                && !incoming.schema().fields().contains(EventColumns.DELETES);
        return keepsLoneRows ? KeyFilter.ofRepeats(jobs, incoming, keyOf(how), table.zone()) : KeyFilter.ALL;
    }

    private DataType.Struct keyOf(Merge how) {
        return Projection.of(how.key()).apply(table.schema());
    }

    private DataType.Struct decidingColumns() {
        List<String> names = new ArrayList<>(removed == null ? List.of() : removed.columns());
        names.addAll(expiry == null ? List.of() : List.of(expiry.column()));
        names.addAll(merge == null ? List.of() : merge.decidingColumns());
        DataType.Struct columns = merge != null && merge.mirrors()
                ? table.schema()
                : Projection.of(names).apply(table.schema());
        return merge == null ? columns : columns.with(Lineage.ORDER).with(List.of(EventColumns.DELETES));
    }
}
