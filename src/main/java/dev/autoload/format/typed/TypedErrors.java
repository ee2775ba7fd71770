package dev.autoload.format.typed;

import dev.autoload.format.Limits;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Why a Parquet or Avro file is refused. */
public final class TypedErrors {
    /** A page or block holds many records, and is decompressed whole. */
    private static final int RECORDS_PER_BLOCK = 4;

    private TypedErrors() {}

    @FunctionalInterface
    public interface Decoding<T> {
        T run() throws IOException;
    }

    /**
     * Runs a decoder, for which any failure is damage to the file. A failure of the disk must reach here as an
     * {@code UncheckedIOException}.
     */
    public static <T> T decode(String format, Decoding<T> decoding) throws IOException {
        try {
            return decoding.run();
        } catch (IOException | RuntimeException | StackOverflowError failure) {
            for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
                if (cause instanceof AutoloadException known) {
                    throw known;
                }
                if (cause instanceof UncheckedIOException disk) {
                    throw new IOException(disk.getMessage(), disk);
                }
            }
            throw new AutoloadException(
                    ErrorCode.FILE_UNREADABLE,
                    "The " + format + " file is damaged or cut off. Ask for it to be sent again.",
                    failure);
        } catch (OutOfMemoryError failure) {
            // The libraries allocate whatever a damaged length asks for.
            throw new AutoloadException(
                    ErrorCode.FILE_UNREADABLE,
                    "The " + format + " file is damaged, or needs more memory than Java was given."
                            + " Ask for it to be sent again, or retry it with a larger heap.",
                    failure);
        }
    }

    /** Marks the failures of a call as the disk's, for {@link #decode}. */
    public static <T> T fromDisk(Decoding<T> call) {
        try {
            return call.run();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure.getMessage(), failure);
        }
    }

    /** For use under {@link #decode}. */
    public static void require(boolean sound, String expectation) {
        if (!sound) {
            throw new IllegalStateException("Expected " + expectation);
        }
    }

    public static AutoloadException unsupported(String what, String advice) {
        return new AutoloadException(ErrorCode.FILE_UNSUPPORTED, "The file " + what + ". " + advice);
    }

    public static AutoloadException unknownCodec(String name) {
        return unsupported("is compressed with " + name, "Have it written with Snappy or Zstandard.");
    }

    public static void checkDepth(int depth, Limits limits) {
        if (depth > limits.maxDepth()) {
            throw pastLimit("Values are nested more than " + limits.maxDepth() + " deep", "maxDepth");
        }
    }

    public static void checkColumns(int count, Limits limits) {
        if (count > limits.maxColumns()) {
            throw pastLimit("The schema has more than " + limits.maxColumns() + " columns", "maxColumns");
        }
    }

    public static int largestBlock(Limits limits) {
        long record = Math.max(limits.maxRecordBytes(), Limits.DEFAULT.maxRecordBytes());
        return (int) Math.min(record, (Integer.MAX_VALUE - 16) / RECORDS_PER_BLOCK) * RECORDS_PER_BLOCK;
    }

    /** The size of a page, block or footer, once it is known to be one that may be allocated. */
    public static int checkBlock(long bytes, Limits limits) {
        require(bytes >= 0, "a size that is not negative");
        if (bytes > largestBlock(limits)) {
            throw pastLimit("A block of the file is larger than " + largestBlock(limits) + " bytes", "maxRecordBytes");
        }
        return (int) bytes;
    }

    static AutoloadException pastLimit(String what, String setting) {
        return new AutoloadException(
                ErrorCode.FILE_LIMIT_EXCEEDED, what + ". If that is as it should be, raise `" + setting + "`.");
    }
}
