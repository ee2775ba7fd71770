package dev.autoload.source.jdbc;

import dev.autoload.problem.AutoloadException;
import dev.autoload.source.OpenDelivery;
import dev.autoload.spec.source.SourceKeys;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** Reads a whole table as of one moment. Where connections can share that moment, others help the leading one. */
final class TableSnapshot {
    private final TableExtract run;
    private final OpenDelivery delivery;
    private final @Nullable QueryCondition flag;
    private final TableReader.Rows witness;
    private final Queue<QueryCondition> jobs = new ConcurrentLinkedQueue<>();

    /** The witness sees every row, from several threads. */
    TableSnapshot(TableExtract run, OpenDelivery delivery, @Nullable QueryCondition flag, TableReader.Rows witness) {
        this.run = run;
        this.delivery = delivery;
        this.flag = flag;
        this.witness = witness;
    }

    void take() throws SQLException, IOException {
        boolean canSplit = run.dialect.sharesSnapshots();
        // Jobs that each see another moment would miss or double a row that moves between them.
        jobs.addAll(canSplit ? TableSplitter.of(run.reader()) : List.of(QueryCondition.ALWAYS));
        if (!canSplit && run.plan.rules().find(SourceKeys.SPLIT_KEY).isPresent()) {
            run.note(
                    "Connections share no snapshot in this database, so it is read in one job and its 'splitKey' is not used.");
        }
        int helperCount = Math.min(jobs.size(), run.plan.rules().get(SourceKeys.THREADS)) - 1;
        List<CompletableFuture<Void>> helpers = new ArrayList<>();
        // Not every server or user may export a snapshot, so it is not exported when one connection reads alone.
        String shared = helperCount > 0 ? run.dialect.share(run.lead) : "";
        for (int i = 0; i < helperCount; i++) {
            helpers.add(
                    CompletableFuture.runAsync(() -> help(shared), task -> new Thread(task, "extract-job").start()));
        }
        try {
            run.attempt(() -> work(run.reader()));
        } finally {
            jobs.clear();
            CompletableFuture.allOf(helpers.toArray(CompletableFuture<?>[]::new))
                    .join();
        }
        run.throwFailure();
    }

    private void help(String shared) {
        SourceConnections connections = run.connections;
        if (!connections.awaitTurn(() -> !jobs.isEmpty())) {
            return;
        }
        try {
            Connection connection = connections.open();
            try {
                run.dialect.join(connection, run.plan.table(), shared);
                run.attempt(() -> work(run.readerOn(connection)));
            } finally {
                connections.close(connection);
            }
        } catch (SQLException | AutoloadException cannotJoin) {
            if (!jobs.isEmpty()) {
                run.note("The database gave no further connection for it, so fewer jobs ran at once.");
            }
        } finally {
            connections.endTurn();
        }
    }

    private void work(TableReader reader) throws SQLException, IOException {
        try (RowWriter writer = new RowWriter(run.plan, delivery, run.unfit, false)) {
            for (QueryCondition job = jobs.poll(); job != null; job = jobs.poll()) {
                reader.readRows(job, flag, (row, isFlagged) -> {
                    writer.write(row);
                    witness.take(row, isFlagged);
                });
            }
            writer.finish();
        }
    }
}
