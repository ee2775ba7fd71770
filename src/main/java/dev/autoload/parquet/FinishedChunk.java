package dev.autoload.parquet;

import java.io.IOException;
import java.io.OutputStream;
import org.apache.parquet.format.ColumnChunk;

/** All that one leaf holds in one row group, ready to go into a file. */
interface FinishedChunk {
    Bounds bounds();

    /** Returns the rows in which {@link Leaf#tableColumn} is null. */
    long nullRows();

    /** Writes the chunk, which starts at this offset of the file, and returns its entry for the footer. */
    ColumnChunk writeTo(OutputStream out, long offset) throws IOException;
}
