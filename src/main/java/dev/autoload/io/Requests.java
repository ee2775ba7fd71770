package dev.autoload.io;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** The same work for many files: in turn on a local disk, and many at once where each request waits for a network. */
public record Requests(boolean isRemote) {
    private static final int AT_ONCE = 24;
    private static final int ROUND = AT_ONCE * 4;

    public static Requests to(List<Location> places) {
        return new Requests(places.stream().anyMatch(place -> place.localPath().isEmpty()));
    }

    public <T> void forEach(List<T> items, IOConsumer<T> action) throws IOException {
        map(items, item -> {
            action.accept(item);
            return item;
        });
    }

    /** Returns the answers in the items' order, or the first failure. Either way no request is still under way. */
    public <T, R> List<R> map(List<T> items, IOFunction<T, R> request) throws IOException {
        if (isRemote && items.size() > 1) {
            // In rounds, so that a store which is down is not asked once for every file.
            List<R> answers = new ArrayList<>();
            for (int start = 0; start < items.size(); start += ROUND) {
                answers.addAll(atOnce(items.subList(start, Math.min(start + ROUND, items.size())), AT_ONCE, request));
            }
            return answers;
        }
        List<R> answers = new ArrayList<>();
        for (T item : items) {
            answers.add(request.apply(item));
        }
        return answers;
    }

    /** Does all of the work on so many threads, and only then throws the first failure. */
    public static <T, R> List<R> atOnce(List<T> items, int threadCount, IOFunction<T, R> work) throws IOException {
        ExecutorService threads = Executors.newFixedThreadPool(Math.max(1, Math.min(threadCount, items.size())));
        try {
            List<Callable<R>> calls = items.stream()
                    .<Callable<R>>map(item -> () -> work.apply(item))
                    .toList();
            List<R> answers = new ArrayList<>();
            for (Future<R> answer : threads.invokeAll(calls)) {
                answers.add(answer.get());
            }
            return answers;
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while waiting");
        } catch (ExecutionException failure) {
            // The work throws nothing that this method does not declare.
            throw ExceptionUtils.asRuntimeException(failure.getCause());
        } finally {
            threads.shutdown();
        }
    }
}
