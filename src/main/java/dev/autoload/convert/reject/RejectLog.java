package dev.autoload.convert.reject;

import dev.autoload.io.Location;
import dev.autoload.problem.ErrorCode;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/** Keeps the rejects of one split: all of them in a file, or without a folder the first ones in memory. */
public final class RejectLog implements Closeable {
    private final @Nullable Location folder;
    private final List<Reject> kept = new ArrayList<>();
    private @Nullable Location file;
    private @Nullable DataOutputStream out;
    private long count;
    private long footers;
    private long otherRecords;

    public record Written(@Nullable Location file, List<Reject> kept, long count, long footers, long otherRecords)
            implements Serializable {
        /** Returns how many were visited. */
        long read(long limit, IOConsumer<Reject> visitor) throws IOException {
            long wanted = Math.min(limit, file == null ? kept.size() : count);
            if (file == null || wanted == 0) {
                for (Reject reject : kept.subList(0, (int) wanted)) {
                    visitor.accept(reject);
                }
                return wanted;
            }
            try (DataInputStream in = new DataInputStream(new BufferedInputStream(file.open(0)))) {
                for (long i = 0; i < wanted; i++) {
                    RecordId id = new RecordId(in.readLong(), in.readInt());
                    String column = in.readBoolean() ? readText(in) : null;
                    visitor.accept(new Reject(id, column, ErrorCode.valueOf(readText(in)), readText(in), readText(in)));
                }
            }
            return wanted;
        }

        public void delete() throws IOException {
            if (file != null) {
                file.delete();
            }
        }
    }

    public RejectLog(@Nullable Location folder) {
        this.folder = folder;
    }

    public void add(Reject reject) throws IOException {
        count++;
        footers += reject.code().isNoRecord() ? 1 : 0;
        otherRecords += reject.code() == ErrorCode.ROW_OTHER_RECORD ? 1 : 0;
        if (folder == null) {
            if (count <= FileRejects.KEPT_WITHOUT_FOLDER) {
                kept.add(reject);
            }
            return;
        }
        if (out == null) {
            file = folder.resolve("rejects-" + UUID.randomUUID());
            out = new DataOutputStream(new BufferedOutputStream(file.create()));
        }
        out.writeLong(reject.id().line());
        out.writeInt(reject.id().indexInLine());
        out.writeBoolean(reject.column() != null);
        if (reject.column() != null) {
            writeText(out, reject.column());
        }
        writeText(out, reject.code().name());
        writeText(out, reject.reason());
        writeText(out, reject.rawText());
    }

    /** The result can be read once this log is closed. */
    public Written written() {
        return new Written(file, kept, count, footers, otherRecords);
    }

    @Override
    public void close() throws IOException {
        if (out != null) {
            out.close();
        }
    }

    private static void writeText(DataOutputStream out, String text) throws IOException {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    private static String readText(DataInputStream in) throws IOException {
        byte[] bytes = new byte[in.readInt()];
        in.readFully(bytes);
        return new String(bytes, StandardCharsets.UTF_8);
    }
}
