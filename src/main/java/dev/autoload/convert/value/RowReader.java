package dev.autoload.convert.value;

import dev.autoload.format.Event;
import dev.autoload.format.Layout;
import dev.autoload.format.RawRecord;
import dev.autoload.infer.Binding;
import dev.autoload.infer.BlockScans;
import dev.autoload.infer.FilePlan;
import dev.autoload.infer.RecordScans;
import dev.autoload.parquet.OutputCell;
import dev.autoload.spec.Attribute;
import dev.autoload.spec.FileFormat;
import dev.autoload.spec.MetadataKeys;
import dev.autoload.spec.Privacy;
import dev.autoload.spec.SourceNames;
import dev.autoload.type.DataType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Checks and converts the records of one file under its plan. */
public final class RowReader {
    private final StructReader columns;
    private final boolean tabular;
    private final List<Attribute> attributes;
    private final Map<List<String>, List<String>> finalNames = new HashMap<>();

    /** A null in a column of the key, which goes by final names, rejects the row. */
    public RowReader(FilePlan plan, List<String> key, Layout layout, DataType.Struct stored, RecordScans scans) {
        FileFormat format = layout.facts().format();
        this.tabular = !layout.columns().isEmpty();
        this.columns = new StructReader(
                plan.columns(),
                "",
                stored,
                Privacy.NONE,
                new ValueReader.Context(
                        plan.rules(),
                        scans,
                        format,
                        plan.rules().nested() == MetadataKeys.Nested.KEEP ? null : "",
                        key));
        this.attributes = plan.columns().stream().map(Binding::attribute).toList();

        if (tabular) {
            columns.fixPositions();
        }
    }

    /** Writes to the row's fields. After a refusal some of them may have been written. */
    public void read(RawRecord record, OutputCell row) throws Refusal {
        if (!tabular) {
            columns.findMembers(record, RawRecord.ROOT);
        }
        columns.readMembers(record, row);
    }

    /** Reads an event, whose row may be incomplete. Returns the final names of the columns that it leaves unchanged. */
    public List<String> readEvent(RawRecord record, Event event, OutputCell row) throws Refusal {
        if (event.operation() == Event.Operation.TRUNCATE) {
            return List.of();
        }
        List<String> unchanged = event.unchanged().isEmpty()
                ? List.of()
                : finalNames.computeIfAbsent(event.unchanged(), columns -> SourceNames.finalNames(attributes, columns));
        columns.excuse(event.operation().hasRow() ? unchanged::contains : column -> true);
        try {
            read(record, row);
        } finally {
            columns.excuse(StructReader.NO_COLUMN);
        }
        return unchanged;
    }

    public int nodeOf(int column) {
        return columns.nodeOf(column);
    }

    /** Writes a column at a time. Returns false, with some of it written, when one of the records would be refused. */
    public boolean read(BlockScans block, OutputCell rows) {
        return columns.readColumns(block, rows);
    }
}
