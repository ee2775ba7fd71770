package dev.autoload.format;

import dev.autoload.parquet.StoredPage;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.util.List;
import org.apache.commons.io.function.IOConsumer;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** A row group of a Parquet file that is being read as blocks. It is valid until its reader moves to the next group. */
public interface StoredGroup {
    long rows();

    /** Counts the group's rows up to the end of the current block. */
    long rowsRead();

    /** Returns how a column's values are stored, or null if its pages are not of the kind that a table has. */
    @Nullable
    Type storageOf(int column);

    /** Returns a column's pages after the last row is read, or null if they turned out to be unfit for a table. */
    @Nullable
    List<StoredPage> pagesOf(int column);

    /** Returns the reader's own channel, which may be moved but must not be closed. */
    SeekableByteChannel file();

    /** Reads the group's first rows again, as other blocks than the current one. The first has this line. */
    void readAgain(long rows, long firstLine, IOConsumer<FieldBlock> action) throws IOException;
}
