package dev.autoload.convert.task;

import java.io.IOException;
import java.io.Serializable;
import java.util.List;

/** Where tasks run. */
public interface TaskRunner {
    int parallelism();

    /** The results in the order of the tasks. */
    <R extends Serializable> List<R> run(List<? extends Task<R>> tasks) throws IOException;
}
