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
            return atOnce(items, request);
        }
        List<R> answers = new ArrayList<>();
        for (T item : items) {
            answers.add(request.apply(item));
        }
        return answers;
    }

    private static <T, R> List<R> atOnce(List<T> items, IOFunction<T, R> request) throws IOException {
        ExecutorService threads = Executors.newFixedThreadPool(Math.min(AT_ONCE, items.size()));
        try {
            List<R> answers = new ArrayList<>();
            // In rounds, so that a store which is down is not asked once for every file.
            for (int start = 0; start < items.size(); start += AT_ONCE * 4) {
                List<Callable<R>> round = items.subList(start, Math.min(start + AT_ONCE * 4, items.size())).stream()
                        .<Callable<R>>map(item -> () -> request.apply(item))
                        .toList();
                for (Future<R> answer : threads.invokeAll(round)) {
                    answers.add(answer.get());
                }
            }
            return answers;
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while waiting for the store");
        } catch (ExecutionException failure) {
            // A request throws nothing that this method does not declare.
            throw ExceptionUtils.asRuntimeException(failure.getCause());
        } finally {
            threads.shutdown();
        }
    }
}
