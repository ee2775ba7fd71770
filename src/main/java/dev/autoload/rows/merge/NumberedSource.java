package dev.autoload.rows.merge;

import dev.autoload.rows.RowSource;
import java.io.Serializable;

/** A source with the number by which edits name it. */
record NumberedSource(int number, RowSource rows) implements Serializable {
    long sizeBytes() {
        return rows.sizeBytes();
    }
}
