package dev.autoload.engine;

import dev.autoload.convert.Task;
import dev.autoload.convert.TaskRunner;
import dev.autoload.convert.ThreadRunner;
import dev.autoload.problem.ErrorCode;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongConsumer;
import org.apache.spark.api.java.function.Function;

/** Runs conversion tasks as one Spark job. */
public final class SparkRunner implements TaskRunner {
    /** Less than this is converted on local threads sooner than Spark would start. */
    private static final long SMALL_BATCH_BYTES = 16L << 20;

    /** Tasks in this process report as they read; those elsewhere find no listener here, and count when they end. */
    private static final Map<UUID, LongConsumer> LISTENERS = new ConcurrentHashMap<>();

    private final Engine engine;
    private final LongConsumer bytesDone;

    private SparkRunner(Engine engine, LongConsumer bytesDone) {
        this.engine = engine;
        this.bytesDone = bytesDone;
    }

    public static TaskRunner forBatch(Engine engine, long batchBytes, LongConsumer bytesDone) {
        return isWorthSpark(engine, batchBytes)
                ? new SparkRunner(engine, bytesDone)
                : new ThreadRunner(Runtime.getRuntime().availableProcessors(), bytesDone);
    }

    /** Starts Spark in the background, if files of this size will need it. */
    public static void warmUp(Engine engine, long largestFileBytes) {
        if (largestFileBytes > 0 && isWorthSpark(engine, largestFileBytes)) {
            Thread starter = new Thread(engine::context, "spark-start");
            // A failure comes again, and is reported, when the context is needed.
            starter.setUncaughtExceptionHandler((thread, failure) -> {});
            starter.setDaemon(true);
            starter.start();
        }
    }

    private static boolean isWorthSpark(Engine engine, long bytes) {
        return bytes >= SMALL_BATCH_BYTES || engine.hasStatedMaster();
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
