package dev.autoload.table;

import dev.autoload.intake.FileFacts;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.Pipeline;
import dev.autoload.ledger.TableAddress;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Words;
import dev.autoload.spec.ChangeKeys;
import dev.autoload.spec.MetadataKeys;
import dev.autoload.spec.TableId;
import dev.autoload.spec.TableSpec;
import dev.autoload.spec.WriteStrategy;
import dev.autoload.spec.project.TableDocument;
import dev.autoload.target.OtherWrites;
import dev.autoload.target.Schemas;
import dev.autoload.target.StoredFiles;
import dev.autoload.target.StoredTable;
import dev.autoload.target.TableDefinition;
import dev.autoload.target.TableScanner;
import dev.autoload.target.Target;
import dev.autoload.type.DataType;
import dev.autoload.type.Field;
import dev.autoload.type.Lineage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A pipeline while a command works on it, with its spec and its table as the target has it. Only one thread may use it. */
public final class OpenTable {
    private final Ledger ledger;
    private final TableId id;
    private final TableAddress address;
    private final TableFamily family;
    private final Target target;
    private TableDocument document;
    private String textOnDisk;
    private @Nullable StoredTable stored;
    private boolean replacesSchema;
    private boolean startsOver;
    private List<FileFacts> waiting = List.of();

    OpenTable(
            Ledger ledger,
            TableId id,
            TableAddress address,
            TableFamily family,
            TableDocument document,
            String textOnDisk,
            @Nullable StoredTable stored) {
        this.ledger = ledger;
        this.id = id;
        this.address = address;
        this.family = family;
        this.target = family.target();
        this.document = document;
        this.textOnDisk = textOnDisk;
        this.stored = stored;
    }

    public static String rebuildCommand(TableId id) {
        return rebuildCommand("", id);
    }

    static String rebuildCommand(String options, TableId id) {
        return "`autoload rebuild " + options + Words.shellWord(id.toString()) + "`";
    }

    /** Returns whether the table holds batches that the ledger does not know. */
    public boolean isAhead() {
        Pipeline pipeline = pipeline();
        return stored != null
                && (pipeline.target() == null || pipeline.target().equals(address))
                && stored.lastNumber() > pipeline.lastBatch();
    }

    public void checkNotAhead() {
        if (stored != null && isAhead()) {
            throw ErrorCode.TARGET_AHEAD_OF_LEDGER.exception(
                    ("The table holds batch %d, which the ledger does not know: the ledger was restored from a backup, or a"
                                    + " second copy of this directory loads the same table. If it is the first, run"
                                    + " `autoload pipeline start %s`, which catches up from audit.audit.")
                            .formatted(stored.lastNumber(), Words.shellWord(id.toString())));
        }
    }

    /** Gives an empty table the columns of its spec, in place of those that no longer fit. */
    void replaceSchema() {
        replacesSchema = true;
    }

    /** Each load must say anew whether it gives up all rows and columns, since the one before it may have failed. */
    public void startOver(boolean withThisBatch) {
        startsOver = withThisBatch;
    }

    public boolean startsOver() {
        return startsOver;
    }

    /** Returns whether the table has no row worth keeping, and is to take the spec's columns in place of its own. */
    public boolean replacesSchema() {
        return replacesSchema || startsOver;
    }

    /** Returns what the table is to be under the spec. It keeps the columns that it has, unless it starts afresh. */
    public TableDefinition definition(TableSpec spec, boolean afresh) {
        return definition(spec, afresh, List.of());
    }

    /** Returns the definition with the columns that change events need. */
    public TableDefinition definition(TableSpec spec, boolean afresh, List<Field> ofChanges) {
        List<Field> fields = new ArrayList<>(spec.schema().fields());
        for (Field added : ofChanges) {
            if (spec.schema().field(added.name()).isPresent()) {
                throw ErrorCode.SPEC_INVALID.exception("Change events add a column '" + added.name()
                        + "', and an attribute has that name. Give it a 'rename'.");
            }
            fields.add(added);
        }
        WriteStrategy strategy = spec.writeStrategy();
        if (strategy.possibleTypes().contains(WriteStrategy.Type.SCD2)) {
            for (String name : List.of(strategy.startTs(), strategy.endTs())) {
                if (spec.schema().field(name).isEmpty()) {
                    fields.add(new Field(name, DataType.Scalar.TIMESTAMP));
                }
            }
        }
        if (spec.get(MetadataKeys.LINEAGE)) {
            fields.addAll(Lineage.STORED);
        }
        DataType.Struct wanted = new DataType.Struct(fields);
        DataType.Struct schema =
                stored == null || afresh || replacesSchema() ? wanted : Schemas.evolved(stored.schema(), wanted);
        return new TableDefinition(
                schema,
                spec.partition(),
                spec.columns(),
                spec.comment(),
                spec.tags(),
                spec.get(MetadataKeys.TIMEZONE),
                ChangeKeys.areIn(spec.metadata()) ? List.of() : strategy.uniqueKey());
    }

    /** Takes the spec and the definition that a batch has given the table. */
    public void advance(TableDocument after, TableDefinition definition, long batchId) {
        document = after;
        textOnDisk = after.text();
        stored = new StoredTable(definition.schema(), batchId);
        replacesSchema = false;
        startsOver = false;
    }

    /** Takes a spec that was inferred ahead of the first batch, which will write it. */
    public void assume(TableDocument inferred) {
        document = inferred;
    }

    /** Returns a scanner of the table, which must exist. */
    public TableScanner scanner() {
        return (columns, rows) ->
                family.scanner(spec(), Objects.requireNonNull(stored).schema()).scan(columns, rows);
    }

    public TableFamily family() {
        return family;
    }

    /** Notes the files that wait for the table, whose names may settle the dates in each other's. */
    public void expect(List<FileFacts> files) {
        waiting = files;
    }

    public List<FileFacts> waitingFiles() {
        return waiting;
    }

    /** Returns a scanner that also serves a table which is empty or, in a dry run, was never created. */
    public TableScanner scannerOrEmpty(DataType.Struct schema) {
        return (columns, rows) ->
                rowCount() == 0 ? StoredFiles.none(schema) : scanner().scan(columns, rows);
    }

    public long rowCount() throws IOException {
        return stored == null ? 0 : target.rowCount(address.table());
    }

    /**
     * Returns whether the table holds rows that no file of this pipeline brought, whenever they came. The archive cannot restore
     * those. It may read the whole table, so a usual load does not ask.
     */
    public boolean hasForeignRows() throws IOException {
        StoredTable table = stored;
        if (table == null || rowCount() == 0) {
            return false;
        }
        Pipeline pipeline = pipeline();
        if (table.lastNumber() == 0 || (pipeline.hasForeignRows() && address.equals(pipeline.target()))) {
            return true;
        }
        OtherWrites others = target.otherWrites(address.table(), writer());
        if (others.surplusRows() > 0) {
            return true;
        }
        // The spec may have been edited since, so only the last commit tells whether its rows got their file's name.
        String shape = pipeline.shape();
        if (shape != null && ColumnShapes.parse(shape).columns().containsKey(Lineage.FILE)) {
            return others.hasRowsWithoutFile();
        }
        // Missing rows may hide added ones, unless the spec's own statements explain them.
        boolean runsSql = !spec().presql().isEmpty() || !spec().postsql().isEmpty();
        return !runsSql && (others.surplusRows() < 0 || others.hasAddedRows());
    }

    /** Throws if the table holds rows that loading it anew from the archive would lose. */
    public void checkNoForeignRows() throws IOException {
        if (hasForeignRows()) {
            throw ErrorCode.ARCHIVE_INCOMPLETE.exception(
                    "Nothing was changed: " + address + " holds rows that came another way, which the"
                            + " archive cannot restore. `autoload rebuild --force` gives them up.");
        }
    }

    public Pipeline pipeline() {
        return ledger.pipelines().get(id);
    }

    public TableId id() {
        return id;
    }

    public TableAddress address() {
        return address;
    }

    public Target target() {
        return target;
    }

    public String writer() {
        return ledger.writerOf(id);
    }

    public TableDocument document() {
        return document;
    }

    public TableSpec spec() {
        return document.spec();
    }

    public String textOnDisk() {
        return textOnDisk;
    }

    public @Nullable StoredTable stored() {
        return stored;
    }
}
