package dev.autoload.format.json;

import dev.autoload.format.FieldBlock;
import dev.autoload.format.RawRecord;
import dev.autoload.type.ValueKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Holds a block of the objects, or of the list elements, that records have at one path. It learns its columns and their
 * kinds from records that were read alone. The elements of lists are one column, which has no name.
 */
final class JsonColumns implements FieldBlock.Nested {
    private static final int MOST_RECORDS = 250;
    private static final int MOST_ELEMENTS = 2_000;

    /** Is one member of the objects, or the elements of the lists. */
    static final class Column {
        final QuotedName name;

        /** Holds the kind of the last value that was not null. */
        ValueKind kind = ValueKind.NULL;

        @Nullable
        JsonColumns inner;

        private Column(String name) {
            this.name = new QuotedName(name);
        }
    }

    private final int mostRows;
    private final List<String> names = new ArrayList<>();
    private final Map<String, Column> byName = new HashMap<>();
    private Column[] columns = new Column[0];
    private FieldBlock block;
    private final int[] recordOfRow;
    private int rows;

    JsonColumns() {
        this(MOST_RECORDS);
    }

    private JsonColumns(int mostRows) {
        this.mostRows = mostRows;
        this.recordOfRow = new int[mostRows];
        this.block = FieldBlock.nested(0, mostRows, this);
    }

    /** Learns the children of a container, as far as there is room. Returns how many columns it added, at any depth. */
    int learn(RawRecord record, int container, int room) {
        int added = 0;
        for (int node = record.firstChild(container);
                node != RawRecord.NONE && added < room;
                node = record.nextSibling(node)) {
            Column column = byName.get(record.name(node));
            if (column == null) {
                column = add(record.name(node));
                added++;
            }
            ValueKind kind = record.kind(node);
            if (kind != ValueKind.NULL && kind != column.kind) {
                column.kind = kind;
                column.inner = !record.isContainer(node)
                        ? null
                        : new JsonColumns(kind == ValueKind.ARRAY ? MOST_ELEMENTS : mostRows);
            }
            if (column.inner != null && kind != ValueKind.NULL) {
                added += column.inner.learn(record, node, room - added);
            }
        }
        return added;
    }

    private Column add(String name) {
        Column column = new Column(name);
        names.add(name);
        byName.put(name, column);
        columns = Arrays.copyOf(columns, columns.length + 1);
        columns[columns.length - 1] = column;
        return column;
    }

    /** Starts the next block, here and at every depth. */
    void begin() {
        if (block.width() != columns.length) {
            block = FieldBlock.nested(columns.length, mostRows, this);
            rows = block.capacity();
        }
        block.setMissing(rows);
        rows = 0;
        for (Column column : columns) {
            if (column.inner != null) {
                column.inner.begin();
            }
        }
    }

    /** Adds a row in which every field is missing, for this record of the block. Returns -1 when there is no room. */
    int addRow(int record) {
        if (rows == block.capacity()) {
            return -1;
        }
        recordOfRow[rows] = record;
        return rows++;
    }

    /** Ends the block after so many records. It leaves out the rows of a record that was only begun. */
    void complete(byte[] bytes, int records, long firstLine) {
        int kept = rows;
        while (kept > 0 && recordOfRow[kept - 1] >= records) {
            kept--;
        }
        block.complete(bytes, kept, firstLine);
        for (Column column : columns) {
            if (column.inner != null) {
                column.inner.complete(bytes, records, firstLine);
            }
        }
    }

    Column[] columns() {
        return columns;
    }

    FieldBlock block() {
        return block;
    }

    @Override
    public List<String> names() {
        return names;
    }

    @Override
    public ValueKind kindOf(int column) {
        return columns[column].kind;
    }

    @Override
    public @Nullable FieldBlock inner(int column) {
        JsonColumns inner = columns[column].inner;
        return inner == null ? null : inner.block;
    }

    @Override
    public int recordOf(int row) {
        return recordOfRow[row];
    }
}
