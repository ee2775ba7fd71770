package dev.autoload.convert;

import dev.autoload.format.FileFormat;
import dev.autoload.format.Layout;
import dev.autoload.format.RawRecord;
import dev.autoload.infer.FilePlan;
import dev.autoload.infer.Scans;
import dev.autoload.spec.Privacy;
import dev.autoload.type.DataType;
import java.util.List;

/** Checks and converts the records of one file under its plan. */
final class RowReader {
    private final StructReader columns;
    private final boolean tabular;

    RowReader(FilePlan plan, BatchFile file, Layout layout, DataType.Struct stored, Scans scans) {
        FileFormat format = layout.facts().format();
        this.tabular = !layout.columns().isEmpty();
        this.columns = new StructReader(
                plan.columns(), "", stored, Privacy.NONE, new ValueReader.Context(plan.rules(), scans, format));
        columns.requireKey(file.rejectsNullKeys() ? plan.mergeKey() : List.of());
        if (tabular) {
            columns.fixPositions();
        }
    }

    /** Writes to the row's fields. After a refusal some of them may have been written. */
    void read(RawRecord record, Cell row) throws Refusal {
        if (!tabular) {
            columns.findMembers(record, RawRecord.ROOT);
        }
        columns.readMembers(record, row);
    }

    /** Where the record that was read last has the plan's column of this index. */
    int nodeOf(int column) {
        return columns.nodeOf(column);
    }
}
