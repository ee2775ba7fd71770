package dev.autoload.convert.task;

import java.io.IOException;
import java.io.Serializable;
import java.util.List;

/** Runs tasks, and returns their results in the order of the tasks. */
public interface TaskRunner {
    int parallelism();

    <R extends Serializable> List<R> run(List<? extends Task<R>> tasks) throws IOException;
}
