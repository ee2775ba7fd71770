package dev.autoload.table;

import dev.autoload.convert.event.EventColumns;
import dev.autoload.nested.FamilyWriter;
import dev.autoload.parquet.Part;
import dev.autoload.rows.KeyFilter;
import dev.autoload.rows.RowJobs;
import dev.autoload.rows.Rows;
import dev.autoload.rows.merge.Rewrite;
import dev.autoload.rows.nested.Shredder;
import dev.autoload.rows.sort.Sorted;
import dev.autoload.spec.ChildTable;
import dev.autoload.spec.MetadataKeys;
import dev.autoload.spec.TableSpec;
import dev.autoload.spec.WriteStrategy;
import dev.autoload.target.Filter;
import dev.autoload.target.KeyRanges;
import dev.autoload.target.Merge;
import dev.autoload.target.MergeRule;
import dev.autoload.target.ParquetFiles;
import dev.autoload.target.Projection;
import dev.autoload.target.Removal;
import dev.autoload.target.StoredFiles;
import dev.autoload.target.TableChange;
import dev.autoload.target.TableDefinition;
import dev.autoload.type.DataType;
import dev.autoload.type.Field;
import dev.autoload.type.Lineage;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.io.function.IOBiFunction;
import org.jspecify.annotations.Nullable;

/** Turns the change of a table whose columns include arrays into that of the table and of its child tables. */
public record FamilyChanges(TableFamily family, TableSpec spec, TableChange whole) {
    private static final List<String> BY_ID = List.of(Lineage.ROW_ID.name());

    /**
     * Returns the change to commit.
     *
     * @param shredded the parts of the child tables by suffix, if the incoming rows were written without their arrays
     * @param stored the table's columns before the change, arrays included; null if it is new
     */
    public TableChange split(@Nullable Map<String, List<Part>> shredded, DataType.@Nullable Struct stored)
            throws IOException {
        if (shredded != null) {
            return alike(whole.incoming(), filesOf(shredded, spec.schema(), spec.get(MetadataKeys.LINEAGE)), stored);
        }
        Rows incoming = Rows.of(whole.incoming());
        List<String> key = whole.definition().primaryKey();
        incoming = key.isEmpty() ? incoming : Shredder.identifiedBy(key, incoming);
        Merge merge = whole.merge();
        if ((merge == null || merge.mirrors()) && whole.removal().expiry() == null) {
            FamilyWriter.Parts parts = shredder()
                    .write(
                            conformed(incoming),
                            merge == null ? whole.definition().partitionColumns() : List.of());
            return alike(
                    new ParquetFiles(ChildTable.without(spec.childTables(), schema()), parts.parent()),
                    filesOf(parts),
                    stored);
        }
        return merged(incoming, stored);
    }

    /** Returns the parts of each child table with the columns that they were written with. */
    private Map<String, ParquetFiles> filesOf(
            Map<String, List<Part>> parts, DataType.Struct written, boolean hasLineage) {
        Map<String, ParquetFiles> files = new HashMap<>();
        ChildTable.schemasIn(written, spec.childTables(), hasLineage)
                .forEach((suffix, schema) ->
                        files.put(suffix, new ParquetFiles(schema, parts.getOrDefault(suffix, List.of()))));
        return files;
    }

    private Map<String, ParquetFiles> filesOf(FamilyWriter.Parts parts) {
        return filesOf(parts.children(), schema(), schema().field(Lineage.FILE).isPresent());
    }

    private DataType.Struct schema() {
        return whole.definition().schema();
    }

    private Rows conformed(Rows rows) {
        return rows.conformedTo(schema(), whole.definition().zone());
    }

    private Shredder shredder() {
        return new Shredder(family.jobs(), schema(), spec.childTables(), whole.workFolder());
    }

    /** Each child table gets what its parent gets: it loses the same files' rows and gains its own, or it is mirrored. */
    private TableChange alike(ParquetFiles parent, Map<String, ParquetFiles> children, DataType.@Nullable Struct stored)
            throws IOException {
        Merge merge = whole.merge();
        return withChildren(parent, stored, (table, definition) -> {
            ParquetFiles rows = Objects.requireNonNull(children.get(table.suffix()));
            return merge == null
                    ? changeOf(table, definition, whole.removal(), rows, null)
                    : rows.rowCount() == 0
                            ? changeOf(table, definition, Removal.ALL, rows, null)
                            : changeOf(
                                    table, definition, Removal.NONE, rows, Merge.mirroring(BY_ID, merge.uncompared()));
        });
    }

    /**
     * The target merges the parent as it does any table. The same merge is worked out here for the rows that it may touch, with
     * their arrays, and their children afterwards take the place of those before. So children follow every strategy.
     */
    private TableChange merged(Rows incoming, DataType.@Nullable Struct stored) throws IOException {
        RowJobs jobs = family.jobs();
        Removal removal = whole.removal();
        ParquetFiles before = jobs.write(
                stored == null || removal.all() ? Rows.none(schema()) : touchedRows(incoming),
                List.of(),
                whole.workFolder());
        Rewrite rewrite = new Rewrite(
                        jobs, StoredFiles.of(before), whole.definition().with(schema(), List.of()), whole.workFolder())
                .with(incoming, whole.merge())
                .expiring(removal.expiry());
        ParquetFiles after =
                (removal.matches().isEmpty() ? rewrite : rewrite.without(new Filter.RemovedBy(removal))).writeAll();
        Map<String, ParquetFiles> going = filesOf(shredder().write(Rows.of(before), List.of()));
        Map<String, ParquetFiles> coming = filesOf(shredder().write(Rows.of(after), List.of()));
        Rows own = incoming.conformedTo(
                ChildTable.without(spec.childTables(), incoming.schema()),
                whole.definition().zone());
        ParquetFiles parent = jobs.write(
                own, whole.merge() == null ? whole.definition().partitionColumns() : List.of(), whole.workFolder());
        return withChildren(parent, stored, (table, definition) -> {
            ParquetFiles gone = Objects.requireNonNull(going.get(table.suffix()));
            ParquetFiles come = Objects.requireNonNull(coming.get(table.suffix()));
            return gone.rowCount() == 0
                    ? changeOf(table, definition, removal.then(null), come, null)
                    : changeOf(
                            table,
                            definition,
                            removal.then(null),
                            replacing(gone, come),
                            Merge.byKey(WriteStrategy.Type.UPSERT_BY_KEY, BY_ID));
        });
    }

    /** Returns, with their arrays, at least the stored rows that have an incoming key. An expiry may take any row. */
    private Rows touchedRows(Rows incoming) throws IOException {
        Merge merge = whole.merge();
        ZoneId zone = whole.definition().zone();
        KeyFilter keys = KeyFilter.ALL;
        Filter filter = Filter.ALL;
        if (merge != null && whole.removal().expiry() == null) {
            DataType.Struct key = Projection.of(merge.key()).apply(schema());
            keys = KeyFilter.of(family.jobs(), incoming, key, zone);
            filter = merge.rule().key() == MergeRule.Key.PARTITION
                    ? Filter.ALL
                    : new Filter.WithKeys(
                            key,
                            KeyRanges.of(whole.incoming(), merge.key()),
                            () -> Sorted.distinct(family.jobs(), incoming.conformedTo(key, zone), whole.workFolder()));
        }
        Rows parents = keys.applyTo(conformed(Rows.of(family.target().scan(family.id(), Projection.ALL, filter))));
        return family.assembler(zone, whole.workFolder()).assemble(parents, spec.childTables());
    }

    /** Returns a batch of two files: the first deletes the rows that go, and the second has those that come. */
    private ParquetFiles replacing(ParquetFiles gone, ParquetFiles come) throws IOException {
        DataType.Struct schema = come.schema().with(Lineage.ORDER).with(List.of(EventColumns.DELETES));
        Rows deletes = Rows.of(gone)
                .select(BY_ID)
                .conformedTo(come.schema(), whole.definition().zone())
                .map(
                        schema,
                        (row, out) -> out.add(row, 0, row.width())
                                .addNumber(0)
                                .addNumber(0)
                                .addNumber(0)
                                .addNumber(1)
                                .build());
        Rows rows = Rows.of(come)
                .map(
                        schema,
                        (row, out) -> out.add(row, 0, row.width())
                                .addNumber(1)
                                .addNumber(0)
                                .addNumber(0)
                                .addNull()
                                .build());
        return family.jobs().write(deletes.and(rows), List.of(), whole.workFolder());
    }

    private TableChange changeOf(
            ChildTable table, TableDefinition definition, Removal removal, ParquetFiles rows, @Nullable Merge merge) {
        return new TableChange(
                table.under(whole.table()),
                whole.writer(),
                whole.number(),
                definition,
                removal,
                rows,
                merge,
                List.of(),
                List.of(),
                whole.workFolder());
    }

    private TableChange withChildren(
            ParquetFiles parent,
            DataType.@Nullable Struct stored,
            IOBiFunction<ChildTable, TableDefinition, TableChange> changing)
            throws IOException {
        List<TableChange> children = new ArrayList<>();
        addChildren(spec.childTables(), schema(), stored, changing, children);
        DataType.Struct columns = ChildTable.without(spec.childTables(), schema());
        Merge merge = whole.merge();
        return new TableChange(
                whole.table(),
                whole.writer(),
                whole.number(),
                whole.definition().with(columns, whole.definition().partitionColumns()),
                whole.removal(),
                parent,
                merge == null ? null : merge.among(columns),
                whole.presql(),
                whole.postsql(),
                whole.workFolder(),
                children);
    }

    /** Leaves out the tables that stay as they are, so that a document with many kinds of array costs few commits. */
    private void addChildren(
            List<ChildTable> some,
            DataType.Struct parent,
            DataType.@Nullable Struct stored,
            IOBiFunction<ChildTable, TableDefinition, TableChange> changing,
            List<TableChange> changes)
            throws IOException {
        for (ChildTable table : some) {
            Field array = parent.field(table.column()).orElseThrow();
            Field before = stored == null
                    ? null
                    : stored.field(table.column())
                            .filter(field -> field.type() instanceof DataType.ListOf)
                            .orElse(null);
            TableChange change = changing.apply(table, TableFamily.definitionOf(table, parent, whole.definition()));
            if (!array.equals(before)
                    || change.incoming().rowCount() > 0
                    || !change.removal().equals(Removal.NONE)) {
                changes.add(change);
            }
            addChildren(
                    table.children(),
                    table.columnsIn(parent),
                    stored == null || before == null ? null : table.columnsIn(stored),
                    changing,
                    changes);
        }
    }
}
