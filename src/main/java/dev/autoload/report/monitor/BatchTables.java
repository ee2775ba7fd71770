package dev.autoload.report.monitor;

import dev.autoload.ledger.Batch;
import dev.autoload.ledger.BatchHistory.FileWork;
import dev.autoload.ledger.BatchHistory.Summary;
import dev.autoload.ledger.Entries.SplitFigures;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.Outcome;
import dev.autoload.spec.Application;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Function;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/** Declares {@code pipelines_batches_summary} and {@code pipelines_batches}. */
record BatchTables(Application application) {
    private static final String SUCCEEDED = "Succeeded";
    private static final String IN_PROGRESS = "In Progress";
    private static final String FAILED = "Failed";
    private static final String QUEUED = "Queued";
    private static final String NO_DATA = "No Data";

    /** Nobody knows how long a batch took that was cut off. */
    private record BatchRow(
            Summary batch, String state, @Nullable Double seconds, long rowsWritten) {
        @Nullable
        Double perSecond(double amount) {
            return seconds == null || seconds <= 0 ? null : Math.round(amount / seconds * 1000) / 1000.0;
        }

        long rowsRead() {
            return batch.sum(file -> file.counts().read());
        }

        double megabytes() {
            return batch.sum(file -> file.splits().stream()
                            .mapToLong(SplitFigures::bytes)
                            .sum())
                    / 1e6;
        }
    }

    /** A file that was not read, such as a duplicate, is one partition with no split. */
    private record SplitRow(
            BatchRow of, FileWork file, @Nullable SplitFigures split, long number) {
        <V> @Nullable V figure(Function<SplitFigures, V> figure) {
            return split == null ? null : figure.apply(split);
        }

        String state() {
            return switch (file.outcome()) {
                case PENDING -> of.state();
                case LOADED, UNLOADED -> SUCCEEDED;
                case FAILED -> FAILED;
                case DUPLICATE, SUPERSEDED, NO_DATA, DISMISSED -> NO_DATA;
            };
        }
    }

    SchemaTable<?> summary() {
        return new SchemaTable<BatchRow>(
                        "pipelines_batches_summary",
                        this::eachBatch,
                        row -> row.batch().pipeline())
                .whole("batch_id", row -> row.batch().id())
                .text("batch_state", BatchRow::state)
                .timestamp("start_time", row -> row.batch().started())
                .fraction("batch_time", BatchRow::seconds)
                .whole("rows_streamed", BatchRow::rowsWritten)
                .fraction("rows_per_sec", row -> row.perSecond((double) row.rowsWritten()))
                .whole("num_partitions", row -> row.batch().sum(BatchTables::partitions))
                .whole(
                        "num_partitions_finished",
                        row -> row.batch().sum(file -> file.outcome() == Outcome.PENDING ? 0 : partitions(file)))
                .fraction("mb_streamed", BatchRow::megabytes)
                .fraction("mb_per_sec", row -> row.perSecond(row.megabytes()))
                .text("batch_kind", row -> row.batch().kind().name())
                .whole("rows_read", BatchRow::rowsRead)
                .whole("rows_rejected", row -> row.batch().rowsRejected());
    }

    SchemaTable<?> splits() {
        return new SchemaTable<SplitRow>(
                        "pipelines_batches",
                        this::eachSplit,
                        row -> row.of().batch().pipeline())
                .whole("batch_id", row -> row.of().batch().id())
                .text("batch_state", row -> row.of().state())
                .whole("batch_rows_written", row -> row.of().rowsWritten())
                .fraction("batch_time", row -> row.of().seconds())
                .unixTime("batch_start_unix_timestamp", row -> row.of().batch().started())
                .text("batch_partition_state", SplitRow::state)
                .whole("batch_partition_parsed_rows", row -> row.figure(SplitFigures::rows))
                .text("batch_source_partition_id", row -> row.file().name())
                .whole("batch_earliest_offset", row -> row.figure(SplitFigures::startOffset))
                .whole("batch_latest_offset", row -> row.figure(SplitFigures::endOffset))
                .fraction("batch_partition_time", row -> row.figure(split -> split.millis() / 1000.0))
                .whole("batch_partition_extracted_bytes", row -> row.figure(SplitFigures::bytes))
                .text("host", row -> row.figure(SplitFigures::host))
                .whole("partition", SplitRow::number);
    }

    private static long partitions(FileWork file) {
        return Math.max(1, file.splits().size());
    }

    private void eachBatch(Ledger ledger, IOConsumer<BatchRow> visitor) throws IOException {
        boolean wasLoading = LockHolder.isAlive(application);
        ledger.history().batches().each(batch -> {
            boolean isLive = batch.ended() == null && (wasLoading || LockHolder.isAlive(application));
            Instant end = isLive ? Instant.now() : batch.ended();
            Double seconds = end == null || batch.state() == Batch.State.ABANDONED
                    ? null
                    : Duration.between(batch.started(), end).toMillis() / 1000.0;
            visitor.accept(new BatchRow(batch, stateOf(batch, isLive), seconds, batch.rowsWritten()));
        });
    }

    private void eachSplit(Ledger ledger, IOConsumer<SplitRow> visitor) throws IOException {
        eachBatch(ledger, batch -> {
            long number = 0;
            for (FileWork file : batch.batch().files()) {
                for (int i = 0; i < partitions(file); i++) {
                    SplitFigures split =
                            file.splits().isEmpty() ? null : file.splits().get(i);
                    visitor.accept(new SplitRow(batch, file, split, number++));
                }
            }
        });
    }

    private static String stateOf(Summary batch, boolean isLive) {
        return switch (batch.state()) {
            case OPEN -> isLive ? IN_PROGRESS : FAILED;
            // Only the target knows whether it was committed, and the next run asks it.
            case PREPARED -> isLive ? IN_PROGRESS : QUEUED;
            case ABANDONED -> FAILED;
            case COMMITTED, DONE -> {
                if (batch.writes() || has(batch, Outcome.LOADED)) {
                    yield SUCCEEDED;
                }
                yield has(batch, Outcome.FAILED) ? FAILED : NO_DATA;
            }
        };
    }

    private static boolean has(Summary batch, Outcome outcome) {
        return batch.files().stream().anyMatch(file -> file.outcome() == outcome);
    }
}
