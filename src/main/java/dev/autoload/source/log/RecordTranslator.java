package dev.autoload.source.log;

import dev.autoload.format.Event.Operation;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.Words;
import dev.autoload.source.jdbc.TablePlan;
import io.debezium.relational.RelationalChangeRecordEmitter;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.source.SourceRecord;
import org.jspecify.annotations.Nullable;

/** Turns the connector's records into changes of the selected columns, and lands them. */
final class RecordTranslator {
    private static final Map<String, Operation> OPERATIONS =
            Map.of("c", Operation.INSERT, "u", Operation.UPDATE, "d", Operation.DELETE, "t", Operation.TRUNCATE);

    private final DatabaseLog.Reading reading;
    private final EventDeliveries deliveries;
    private final String command;
    private final Map<String, Table> tables = new HashMap<>();
    private @Nullable Struct underOldKey;

    /** The command is how the user runs this extract, for messages. */
    RecordTranslator(
            DatabaseLog.Reading reading,
            List<TablePlan> plans,
            Map<String, TableState> states,
            EventDeliveries deliveries,
            String command) {
        this.command = command;
        this.reading = reading;
        this.deliveries = deliveries;
        plans.forEach(plan ->
                tables.put(plan.name(), new Table(plan, Objects.requireNonNull(states.get(plan.name())), reading)));
    }

    /** Returns the record's change event, or null for a heartbeat or a message. */
    static @Nullable Struct envelopeOf(SourceRecord record) {
        return record.value() instanceof Struct value && value.schema().field("after") != null ? value : null;
    }

    static boolean isTruncate(Struct envelope) {
        return operationOf(envelope) == Operation.TRUNCATE;
    }

    private static Operation operationOf(Struct envelope) {
        return Objects.requireNonNull(OPERATIONS.get(envelope.getString("op")));
    }

    void land(SourceRecord record, Struct envelope) throws IOException, SnapshotNeededException {
        Struct source = envelope.getStruct("source");
        String name = reading.tableOf(source);
        Table table = Objects.requireNonNull(tables.get(name), name);
        if (reading.isInSnapshot(name, source)) {
            return;
        }
        reading.beforeLanding(name, record);
        // The connector makes a delete and an insert of an update that changes the key. Apart, they would lose the
        // values that it left alone.
        if (record.headers().lastWithName(RelationalChangeRecordEmitter.PK_UPDATE_NEWKEY_FIELD) != null) {
            underOldKey = envelope.getStruct("before");
            return;
        }
        Operation operation = underOldKey == null ? operationOf(envelope) : Operation.UPDATE;
        byte[][] before = table.valuesOf(underOldKey == null ? envelope.getStruct("before") : underOldKey);
        byte[][] after = table.valuesOf(envelope.getStruct("after"));
        underOldKey = null;
        boolean hasDeferrableKey = reading.hasDeferrableKey(name);
        if (before != null && after != null) {
            if (!table.hasSameKey(before, after)) {
                reading.keyChanged(name);
            } else if (!hasDeferrableKey) {
                before = null;
            }
        }
        Object transaction = source.get(source.schema().field("txId") == null ? "gtid" : "txId");
        String id = Objects.toString(transaction, null);
        write(table.plan, new RowChange(operation, before, after, source.getInt64("ts_ms"), id, hasDeferrableKey));
    }

    /** Passing over the event would lose it, so what becomes of a value that does not fit is for the user to say. */
    private void write(TablePlan table, RowChange change) throws IOException {
        try {
            deliveries.write(table, change);
        } catch (AutoloadException unfit) {
            throw unfit.code()
                    .exception(unfit.getMessage()
                            + " All LOG tables wait at this event, which stays in the log. If you correct"
                            + " the source instead, run `" + command + " --full-refresh --tables "
                            + Words.shellWord(table.target()) + "`.");
        }
    }

    private static final class Table {
        private final TablePlan plan;
        private final TableState state;
        private final List<UnaryOperator<byte[]>> decoders;
        private final int[] key;
        private @Nullable Schema checked;

        Table(TablePlan plan, TableState state, DatabaseLog.Reading reading) {
            this.plan = plan;
            this.state = state;
            this.decoders = plan.columns().stream()
                    .map(column -> reading.decoder(plan, column))
                    .toList();
            this.key = plan.keyPlaces();
        }

        boolean hasSameKey(byte[][] before, byte[][] after) {
            return Arrays.stream(key).allMatch(i -> Arrays.equals(before[i], after[i]));
        }

        byte @Nullable [][] valuesOf(@Nullable Struct image) throws SnapshotNeededException {
            if (image == null) {
                return null;
            }
            check(image.schema());
            byte[][] values = new byte[decoders.size()][];
            for (int i = 0; i < values.length; i++) {
                String name = plan.columns().get(i).name();
                // A column that was added later was null until then.
                if (image.schema().field(name) != null && image.getWithoutDefault(name) instanceof byte[] value) {
                    values[i] = value == RowChange.UNCHANGED ? value : decode(i, value);
                }
            }
            return values;
        }

        // The statement that changed the type comes later in the log.
        private byte[] decode(int column, byte[] value) throws SnapshotNeededException {
            try {
                return decoders.get(column).apply(value);
            } catch (NumberFormatException | IndexOutOfBoundsException ofAnotherType) {
                throw new SnapshotNeededException(
                        plan.name(),
                        "the log has values of another type for its column '"
                                + plan.columns().get(column).name() + "'");
            }
        }

        @SuppressWarnings("ReferenceEquality") // The connector keeps one for each state of a table.
        private void check(Schema schema) throws SnapshotNeededException {
            if (schema == checked) {
                return;
            }
            for (Field field : schema.fields()) {
                String name = field.name();
                if (!state.knows(name) && !MariaDbLog.isHidden(name)) {
                    throw new SnapshotNeededException(
                            plan.name(), "the log has a column '" + name + "' for it that the catalog did not have");
                }
            }
            checked = schema;
        }
    }
}
