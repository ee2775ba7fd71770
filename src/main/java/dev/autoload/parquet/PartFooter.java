package dev.autoload.parquet;

import dev.autoload.io.Location;
import dev.autoload.type.DataType;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.util.List;
import java.util.Optional;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;

/** The footer of a file that a {@link PartWriter} wrote. */
public record PartFooter(Location file, DataType.Struct schema, List<RowGroup> groups) {
    private static final int TAIL_BYTES = 8;

    /** Returns nothing for a Parquet file that another program wrote. */
    public static Optional<PartFooter> read(Location file) throws IOException {
        try (SeekableByteChannel channel = file.openChannel()) {
            long tailAt = channel.size() - TAIL_BYTES;
            byte[] tail = Channels.newInputStream(channel.position(Math.max(0, tailAt)))
                    .readNBytes(TAIL_BYTES);
            int length = tailAt < 0 ? -1 : Bytes.intAt(tail, 0);
            if (length < 0 || length > tailAt) {
                throw new IOException(file + " is damaged: it does not end as a Parquet file does");
            }
            FileMetaData footer = new FileMetaData();
            Thrift.read(footer, new BufferedInputStream(Channels.newInputStream(channel.position(tailAt - length))));
            return PartFile.CREATED_BY.equals(footer.getCreated_by())
                    ? Optional.of(
                            new PartFooter(file, ParquetSchema.typeOf(footer.getSchema()), footer.getRow_groups()))
                    : Optional.empty();
        }
    }

    /** Reads the footer of a file that is known to be a part. */
    public static PartFooter of(Location part) throws IOException {
        return read(part).orElseThrow(() -> new IOException(part + " was not written by Autoload"));
    }
}
