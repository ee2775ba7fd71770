package dev.autoload.convert.task;

import java.io.IOException;
import java.io.Serializable;
import java.util.function.LongConsumer;
import org.apache.commons.io.function.IOSupplier;

/** Represents work that may run in another process, and more than once: each attempt writes under names of its own. */
public interface Task<R extends Serializable> extends Serializable {
    /** Tells {@code bytesDone} how many more stored bytes were read since it was last told. */
    R run(LongConsumer bytesDone) throws IOException;

    /**
     * Does the work of {@link #run} that needs a processor. It returns the rest, which only waits for the disk, so that a
     * runner can start the next task meanwhile.
     */
    default IOSupplier<R> runUpToDiskWait(LongConsumer bytesDone) throws IOException {
        R result = run(bytesDone);
        return () -> result;
    }
}
