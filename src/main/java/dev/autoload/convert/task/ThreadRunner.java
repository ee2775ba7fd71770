package dev.autoload.convert.task;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.LongConsumer;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Runs tasks on threads of this process, none of which outlives the call. */
public record ThreadRunner(int parallelism, LongConsumer bytesDone) implements TaskRunner {
    public ThreadRunner() {
        this(Runtime.getRuntime().availableProcessors(), bytes -> {});
    }

    @Override
    public <R extends Serializable> List<R> run(List<? extends Task<R>> tasks) throws IOException {
        if (tasks.size() <= 1) {
            return tasks.isEmpty() ? List.of() : List.of(tasks.get(0).run(bytesDone));
        }
        ExecutorService threads = Executors.newFixedThreadPool(Math.min(parallelism, tasks.size()));
        List<Future<IOSupplier<R>>> started = new ArrayList<>();
        try {
            for (Task<R> task : tasks) {
                started.add(threads.submit(() -> task.runUpToDiskWait(bytesDone)));
            }
            List<R> results = new ArrayList<>();
            for (Future<IOSupplier<R>> future : started) {
                results.add(future.get().get());
            }
            return results;
        } catch (ExecutionException failure) {
            // A task throws nothing that this method does not declare.
            throw ExceptionUtils.asRuntimeException(failure.getCause());
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("The conversion was interrupted");
        } finally {
            stop(threads);
        }
    }

    // The caller may delete the work folder next, so nothing may still be writing there.
    private static void stop(ExecutorService threads) {
        threads.shutdownNow();
        try {
            threads.awaitTermination(1, TimeUnit.HOURS);
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
        }
    }
}
