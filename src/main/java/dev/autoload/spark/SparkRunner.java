package dev.autoload.spark;

import dev.autoload.convert.task.Task;
import dev.autoload.convert.task.TaskRunner;
import dev.autoload.convert.task.ThreadRunner;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spark.dataset.SparkFailures;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongConsumer;
import org.apache.spark.api.java.function.Function;

/** Runs conversion tasks as one Spark job, where the settings name a master. */
public record SparkRunner(SparkEngine engine, LongConsumer bytesDone) implements TaskRunner {
    /** Tasks in this process report as they read; those elsewhere find no listener here, and count when they end. */
    private static final Map<UUID, LongConsumer> LISTENERS = new ConcurrentHashMap<>();

    /** Without a master, threads run the same tasks on the same cores, and need no seconds to start. */
    public static TaskRunner of(SparkEngine engine, LongConsumer bytesDone) {
        return engine.hasStatedMaster()
                ? new SparkRunner(engine, bytesDone)
                : new ThreadRunner(Runtime.getRuntime().availableProcessors(), bytesDone);
    }

    @Override
    public int parallelism() {
        return engine.context().defaultParallelism();
    }

    @Override
    public <R extends Serializable> List<R> run(List<? extends Task<R>> tasks) throws IOException {
        if (tasks.isEmpty()) {
            return List.of();
        }
        UUID job = UUID.randomUUID();
        LISTENERS.put(job, bytesDone);
        try {
            List<Done<R>> done = SparkFailures.translate(
                    "A task failed",
                    ErrorCode.INTERNAL,
                    () -> engine.context()
                            .parallelize(new ArrayList<Task<R>>(tasks), tasks.size())
                            .map(new RunTask<R>(job))
                            .collect());
            done.forEach(task -> bytesDone.accept(task.unreportedBytes()));
            return done.stream().map(Done::result).toList();
        } finally {
            LISTENERS.remove(job);
        }
    }

    private record Done<R extends Serializable>(R result, long unreportedBytes) implements Serializable {}

    private record RunTask<R extends Serializable>(UUID job) implements Function<Task<R>, Done<R>> {
        @Override
        public Done<R> call(Task<R> task) throws IOException {
            long[] unreported = {0};
            R result = task.run(LISTENERS.getOrDefault(job, bytes -> unreported[0] += bytes));
            return new Done<>(result, unreported[0]);
        }
    }
}
