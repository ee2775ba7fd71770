package dev.autoload.rows;

import dev.autoload.type.DataType;
import java.io.IOException;
import java.io.Serializable;

/** Some rows that a task can read, in the same order each time. */
public interface RowSource extends Serializable {
    /** The caller closes the cursor. */
    RowCursor open() throws IOException;

    /** Returns the size of the file that is read, by which work is shared out. */
    long sizeBytes();

    /** Returns these rows with the columns of {@code to} in place of those of {@code from}. See {@link Rows#conformedTo}. */
    default RowSource conformed(DataType.Struct from, DataType.Struct to, Casts casts) {
        int[] columns = to.fields().stream()
                .mapToInt(field -> from.indexOf(field.name()))
                .toArray();
        return new MappedSource(this, (row, out) -> {
            for (int i = 0; i < columns.length; i++) {
                if (columns[i] < 0) {
                    out.addNull();
                } else {
                    casts.cast(
                            row,
                            columns[i],
                            from.fields().get(columns[i]).type(),
                            to.fields().get(i).type(),
                            out);
                }
            }
            return out.build();
        });
    }
}
