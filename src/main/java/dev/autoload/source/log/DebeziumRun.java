package dev.autoload.source.log;

import dev.autoload.source.jdbc.TablePlan;
import io.debezium.embedded.Connect;
import io.debezium.engine.DebeziumEngine;
import io.debezium.engine.RecordChangeEvent;
import io.debezium.engine.format.ChangeEventFormat;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.apache.kafka.connect.source.SourceRecord;
import org.jspecify.annotations.Nullable;

/**
 * Runs Debezium's engine once, and lets the caller pull its records. No record is ever marked as processed: how far a
 * source has been read is for its state to say, so the engine stores nothing and confirms nothing.
 */
final class DebeziumRun implements AutoCloseable {
    /** A healthy engine sends several heartbeats a second. */
    private static final Duration LONGEST_SILENCE = Duration.ofMinutes(10);

    private static final long POLL_MILLIS = 50;
    private static final long STOP_MILLIS = 60_000;

    /** The engine gave up, or fell silent. */
    static final class Failure extends IOException {
        Failure(String reason, @Nullable Throwable cause) {
            super(reason, cause);
        }
    }

    private final SynchronousQueue<List<SourceRecord>> batches = new SynchronousQueue<>();
    private final CountDownLatch started = new CountDownLatch(1);
    private final DebeziumEngine<RecordChangeEvent<SourceRecord>> engine;
    private final Thread thread;
    private volatile boolean closing;
    private volatile @Nullable Throwable error;

    /** The connector's settings come on top of those that all connectors share. */
    DebeziumRun(Map<String, String> connector) {
        Properties settings = new Properties();
        settings.putAll(shared());
        settings.putAll(connector);
        engine = DebeziumEngine.create(ChangeEventFormat.of(Connect.class))
                .using(settings)
                .using((success, message, failure) -> error = failure)
                .using(new DebeziumEngine.ConnectorCallback() {
                    @Override
                    public void pollingStarted() {
                        started.countDown();
                    }
                })
                .notifying((records, committer) -> handOver(records))
                .build();
        thread = new Thread(this::run, "autoload-log");
        thread.setDaemon(true);
        thread.start();
    }

    private static Map<String, String> shared() {
        return Map.ofEntries(
                Map.entry("name", "autoload"),
                Map.entry("offset.storage", FixedOffsetStore.class.getName()),
                Map.entry("snapshot.mode", "no_data"),
                Map.entry("skipped.operations", "none"),
                Map.entry("tombstones.on.delete", "false"),
                Map.entry("extended.headers.enabled", "false"),
                Map.entry("openlineage.integration.enabled", "false"),
                Map.entry("event.converting.failure.handling.mode", "fail"),
                Map.entry("errors.max.retries", "0"),
                Map.entry("heartbeat.interval.ms", "20"),
                Map.entry("poll.interval.ms", "20"),
                Map.entry("max.queue.size.in.bytes", Long.toString(32L << 20)),
                Map.entry("record.processing.threads", "1"),
                Map.entry("executor.shutdown.timeout.ms", "300"),
                Map.entry("converters", "text"));
    }

    /** Returns the {@code table.include.list} that matches exactly these tables, case included. */
    static String includeList(List<TablePlan> tables) {
        return tables.stream().map(table -> "(?-i)" + escaped(table.name())).collect(Collectors.joining(","));
    }

    /** Spells every sign by its number, because Debezium splits the list at commas. */
    private static String escaped(String name) {
        return name.codePoints()
                .mapToObj(c ->
                        Character.isLetterOrDigit(c) ? Character.toString(c) : "\\x{" + Integer.toHexString(c) + "}")
                .collect(Collectors.joining());
    }

    private void run() {
        try {
            engine.run();
        } finally {
            started.countDown();
        }
    }

    private void handOver(List<RecordChangeEvent<SourceRecord>> events) throws InterruptedException {
        List<SourceRecord> records =
                events.stream().map(RecordChangeEvent::record).toList();
        boolean taken = false;
        while (!taken && !closing) {
            taken = batches.offer(records, POLL_MILLIS, TimeUnit.MILLISECONDS);
        }
    }

    List<SourceRecord> next() throws IOException {
        try {
            for (long waited = 0; waited < LONGEST_SILENCE.toMillis(); waited += POLL_MILLIS) {
                List<SourceRecord> batch = batches.poll(POLL_MILLIS, TimeUnit.MILLISECONDS);
                if (batch != null) {
                    return batch;
                }
                if (!thread.isAlive()) {
                    throw new Failure(reason(error), error);
                }
            }
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("The extract was stopped.");
        }
        throw new Failure("the server sent nothing for " + LONGEST_SILENCE.toMinutes() + " minutes", null);
    }

    // The outer messages are Debezium's wrappers, and say nothing.
    private static String reason(@Nullable Throwable failure) {
        String reason = "the connector stopped";
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            reason = Objects.toString(cause.getMessage(), reason);
        }
        return reason.lines().findFirst().orElse("").strip();
    }

    @Override
    public void close() throws IOException {
        closing = true;
        boolean interrupted = Thread.interrupted();
        try {
            // It cannot be closed while it starts.
            if (started.await(STOP_MILLIS, TimeUnit.MILLISECONDS) && thread.isAlive()) {
                engine.close();
            }
            thread.join(STOP_MILLIS);
        } catch (IllegalStateException stoppingAlready) {
            // After a failure it closes itself.
        } catch (InterruptedException stopped) {
            interrupted = true;
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
