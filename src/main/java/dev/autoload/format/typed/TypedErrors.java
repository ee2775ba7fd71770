package dev.autoload.format.typed;

import dev.autoload.format.DiskFailure;
import dev.autoload.format.Limits;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import java.io.IOException;
import org.apache.commons.io.function.IOSupplier;

/** Describes why a Parquet or Avro file is refused. */
public final class TypedErrors {
    /** A page or block holds many records, and is decompressed whole. */
    private static final int RECORDS_PER_BLOCK = 4;

    private TypedErrors() {}

    /** Runs a decoder, and takes any failure but a {@link DiskFailure} for damage to the file. */
    public static <T> T decode(String format, IOSupplier<T> decoding) throws IOException {
        try {
            return decoding.get();
        } catch (IOException | RuntimeException | StackOverflowError failure) {
            DiskFailure.rethrowKnownCause(failure);
            throw ErrorCode.FILE_UNREADABLE.exception(
                    "The " + format + " file is damaged or cut off. Ask for it to be sent again.", failure);
        } catch (OutOfMemoryError failure) {
            // The libraries allocate whatever a damaged length asks for.
            throw ErrorCode.FILE_UNREADABLE.exception(
                    "The " + format + " file is damaged, or needs more memory than Java was given."
                            + " Ask for it to be sent again, or retry it with a larger heap.",
                    failure);
        }
    }

    public static void require(boolean sound, String expectation) {
        if (!sound) {
            throw new IllegalStateException("Expected " + expectation);
        }
    }

    public static AutoloadException unsupported(String what, String advice) {
        return ErrorCode.FILE_UNSUPPORTED.exception("The file " + what + ". " + advice);
    }

    public static AutoloadException unknownCodec(String name) {
        return unsupported("is compressed with " + name, "Have it written with Snappy or Zstandard.");
    }

    public static void checkDepth(int depth, Limits limits) {
        if (depth > limits.maxDepth()) {
            throw Limits.exceeded("Values are nested more than " + limits.maxDepth() + " deep", "maxDepth");
        }
    }

    public static void checkColumns(int count, Limits limits) {
        if (count > limits.maxColumns()) {
            throw Limits.exceeded("The schema has more than " + limits.maxColumns() + " columns", "maxColumns");
        }
    }

    public static int largestBlock(Limits limits) {
        long record = Math.max(limits.maxRecordBytes(), Limits.DEFAULT.maxRecordBytes());
        return (int) Math.min(record, (Integer.MAX_VALUE - 16) / RECORDS_PER_BLOCK) * RECORDS_PER_BLOCK;
    }

    /** Returns the size of a page, block or footer, once it is known to be one that may be allocated. */
    public static int checkBlock(long bytes, Limits limits) {
        require(bytes >= 0, "a size that is not negative");
        if (bytes > largestBlock(limits)) {
            throw Limits.exceeded(
                    "A block of the file is larger than " + largestBlock(limits) + " bytes", "maxRecordBytes");
        }
        return (int) bytes;
    }
}
