package dev.autoload.convert.task;

import java.io.IOException;
import java.io.Serializable;
import java.util.function.LongConsumer;

/** Represents work that may run in another process, and more than once: each attempt writes under names of its own. */
public interface Task<R extends Serializable> extends Serializable {
    /** Tells {@code bytesDone} how many more stored bytes were read since it was last told. */
    R run(LongConsumer bytesDone) throws IOException;
}
