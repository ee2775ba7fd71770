package dev.autoload.source.jdbc;

import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Problem;
import dev.autoload.problem.Words;
import dev.autoload.source.Extraction;
import dev.autoload.spec.source.SourceKeys;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** Runs the FULL and KEY tables side by side, by priority. A table that fails holds back no other. */
final class TableScheduler {
    private static final long POLL_MILLIS = 50;

    private final Extraction extraction;
    private final SourceDatabase database;
    private final List<TablePlan> plans;
    private final SourceConnections connections;
    private final AtomicInteger connected = new AtomicInteger();
    private volatile @Nullable AutoloadException unreachable;

    TableScheduler(Extraction extraction, SourceDatabase database, List<TablePlan> plans) {
        this.extraction = extraction;
        this.database = database;
        this.plans = plans.stream()
                .sorted(Comparator.comparing((TablePlan plan) -> plan.rules().get(SourceKeys.PRIORITY))
                        .reversed())
                .toList();
        int mostOfRules = plans.stream()
                .mapToInt(plan -> plan.rules().get(SourceKeys.THREADS))
                .max()
                .orElse(1);
        this.connections = new SourceConnections(
                database, extraction.spec().settings().find(SourceKeys.THREADS).orElse(mostOfRules));
    }

    void run() throws IOException {
        List<CompletableFuture<Void>> runs = new ArrayList<>();
        for (TablePlan plan : plans) {
            if (connections.awaitTurn(() -> !extraction.wantsStop() && unreachable == null)) {
                runs.add(CompletableFuture.runAsync(
                        () -> runInTurn(plan), task -> new Thread(task, "extract-table").start()));
            }
        }
        await(CompletableFuture.allOf(runs.toArray(CompletableFuture<?>[]::new)));
        KeyMemory.deleteUnused(extraction);
        if (unreachable != null) {
            throw unreachable;
        }
    }

    private void await(CompletableFuture<Void> all) {
        while (!all.isDone()) {
            if (extraction.wantsStop()) {
                connections.abortAll();
            }
            all.copy()
                    .completeOnTimeout(null, POLL_MILLIS, TimeUnit.MILLISECONDS)
                    .exceptionally(seenBelow -> null)
                    .join();
        }
        try {
            all.join();
        } catch (CompletionException wrapped) {
            throw ExceptionUtils.asRuntimeException(wrapped.getCause());
        }
    }

    private void runInTurn(TablePlan plan) {
        try {
            Connection lead = connect();
            try {
                new TableExtract(extraction, database.dialect(), connections, plan, lead).run();
            } finally {
                connections.close(lead);
                connected.decrementAndGet();
            }
        } catch (SQLException failure) {
            fail(plan, database.explain(plan.table(), failure));
        } catch (IOException failure) {
            fail(
                    plan,
                    ErrorCode.IO_FAILED.problem(
                            Words.reason(failure) + ". Nothing is lost: mend that, and extract again."));
        } catch (AutoloadException failure) {
            if (failure.code() == ErrorCode.CONNECTION_FAILED) {
                unreachable = failure;
            } else {
                fail(plan, failure.problem());
            }
        } finally {
            connections.endTurn();
        }
    }

    /** A database that limits its connections may refuse one while others are open, so this waits for those. */
    private Connection connect() {
        synchronized (connected) {
            for (boolean isFirstTry = true; ; isFirstTry = false) {
                int others = connected.get();
                try {
                    Connection connection = connections.open();
                    connected.incrementAndGet();
                    return connection;
                } catch (AutoloadException refused) {
                    if ((others == 0 && !isFirstTry) || extraction.wantsStop()) {
                        throw refused;
                    }
                    while (others > 0 && connected.get() == others) {
                        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(POLL_MILLIS));
                    }
                    // The server frees a connection a moment after it is closed.
                    LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(POLL_MILLIS));
                }
            }
        }
    }

    private void fail(TablePlan plan, Problem problem) {
        // A stop breaks the connections, and is told once.
        if (!extraction.wantsStop()) {
            extraction.fail(plan.target(), problem);
        }
    }
}
