package dev.autoload.source.jdbc;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.autoload.format.delivery.Manifest;
import dev.autoload.source.ExactJson;
import dev.autoload.source.Extraction;
import dev.autoload.source.Shipment;
import dev.autoload.spec.source.SourceKeys;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** Extracts one FULL or KEY table, which lands as one delivery or not at all. */
final class TableExtract {
    @FunctionalInterface
    interface Job {
        void run() throws SQLException, IOException;
    }

    private final Extraction extraction;
    final SourceDialect dialect;
    final SourceConnections connections;
    final TablePlan plan;
    final Connection lead;
    final UnfitValues unfit;
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

    TableExtract(
            Extraction extraction,
            SourceDialect dialect,
            SourceConnections connections,
            TablePlan plan,
            Connection lead) {
        this.extraction = extraction;
        this.dialect = dialect;
        this.connections = connections;
        this.plan = plan;
        this.lead = lead;
        this.unfit = new UnfitValues(plan);
    }

    void run() throws SQLException, IOException {
        dialect.begin(lead, plan.table());
        if (dialect.hidesRows(lead, plan.table())) {
            warn(
                    "Row-level security applies to the connection's user, so only the rows that its policies show are copied. BYPASSRLS shows all.");
        }
        try (Shipment shipment = extraction.newShipment()) {
            if (plan.method() == SourceKeys.Method.KEY) {
                new IncrementalExtract(this, extraction).run(shipment);
            } else {
                new TableSnapshot(this, plan.open(shipment, Manifest.Strategy.OVERWRITE), null, (row, isFlagged) -> {})
                        .take();
                commit(shipment, ExactJson.object(), null);
            }
        }
        unfit.warnings().forEach(this::warn);
    }

    /** Commits the shipment with the table's members of the state and of the notes. */
    void commit(Shipment shipment, ObjectNode state, @Nullable JsonNode note) throws IOException {
        JsonNode member = ExactJson.object().put("method", plan.method().name()).setAll(state);
        shipment.commit(old -> old.withMember(plan.statePath(), member).withNote(plan.statePath(), note));
    }

    TableReader reader() {
        return readerOn(lead);
    }

    TableReader readerOn(Connection connection) {
        return new TableReader(dialect, connection, plan, () -> {
            extraction.checkNotStopped();
            if (failure.get() != null) {
                throw new CancellationException("another job has failed");
            }
        });
    }

    void note(String message) {
        extraction.note(plan.target(), message);
    }

    void warn(String message) {
        extraction.warn(plan.target(), message);
    }

    /** The first job that fails ends the others, and its failure is the one that counts. */
    void attempt(Job job) {
        try {
            job.run();
        } catch (SQLException | IOException | RuntimeException | Error thrown) {
            failure.compareAndSet(null, thrown);
        }
    }

    /** Throws the first failure as it is, which can only be what a job throws. */
    void throwFailure() throws SQLException, IOException {
        Throwable first = failure.get();
        if (first != null) {
            throw ExceptionUtils.asRuntimeException(first);
        }
    }
}
