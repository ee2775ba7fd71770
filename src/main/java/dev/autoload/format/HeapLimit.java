package dev.autoload.format;

import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Problem;

/** The limit on a record that no key sets: the memory that Java was given. */
public final class HeapLimit {
    private static final long HEAP_BYTES = Runtime.getRuntime().maxMemory();
    /** A {@link RawRecord} takes this much for each node that it has room for, and grows by doubling. */
    private static final int BYTES_PER_NODE = 17;

    /** A record with more values would take over half the heap. Refusing it first spares the other threads. */
    public static final int MOST_NODES = (int) Long.highestOneBit(Math.min(HEAP_BYTES / 2 / BYTES_PER_NODE, 1 << 30));

    private HeapLimit() {}

    public static Problem exceededBy(String record) {
        long gigabytes = Math.max(1, Math.round(4.0 * HEAP_BYTES / (1 << 30)));
        return ErrorCode.FILE_LIMIT_EXCEEDED.problem(
                record + " needs more memory than Java was given. If the file is as it should be, retry it with more,"
                        + " as in `AUTOLOAD_JAVA_OPTS=-Xmx" + gigabytes
                        + "g autoload retry`, or `spark.executor.memory`"
                        + " on a cluster. Else ask for it to be sent again, in smaller records.");
    }
}
