package dev.autoload.source.log;

import io.debezium.config.Configuration;
import io.debezium.document.Array;
import io.debezium.document.Document;
import io.debezium.relational.Tables;
import io.debezium.relational.ddl.DdlParser;
import io.debezium.relational.history.AbstractSchemaHistory;
import io.debezium.relational.history.HistoryRecord;
import io.debezium.relational.history.HistoryRecordComparator;
import io.debezium.relational.history.SchemaHistoryListener;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Gives the connector the tables' definitions, and collects the DDL that it meets. Public since the connector makes it by name,
 * which is also why it finds its contents by an id.
 */
public final class InMemorySchemaHistory extends AbstractSchemaHistory {
    static final String SETTING = "schema.history.internal.lease";

    private static final Map<String, Lease> LEASES = new ConcurrentHashMap<>();
    private static final AtomicLong IDS = new AtomicLong();

    /** Holds one connector's history, to which that adds its DDL, and the start of each transaction with a ROLLBACK. */
    record Lease(String id, List<String> definitions, Queue<DdlStatement> statements, Set<Position> rollbacks) {
        Lease(String id, List<String> definitions) {
            this(id, definitions, new ConcurrentLinkedQueue<>(), ConcurrentHashMap.newKeySet());
        }

        void close() {
            LEASES.remove(id);
        }
    }

    private Lease lease = new Lease("", List.of());

    static Lease lease(List<String> definitions) {
        Lease lease = new Lease(Long.toString(IDS.incrementAndGet()), definitions);
        LEASES.put(lease.id(), lease);
        return lease;
    }

    @Override
    public void configure(
            Configuration settings,
            HistoryRecordComparator comparator,
            SchemaHistoryListener listener,
            boolean useCatalogBeforeSchema) {
        super.configure(settings, comparator, listener, useCatalogBeforeSchema);
        lease = Objects.requireNonNull(LEASES.get(settings.getString(SETTING)));
    }

    @Override
    public void recover(Map<Map<String, ?>, Map<String, ?>> offsets, Tables schema, DdlParser parser) {
        lease.definitions().forEach(definition -> parser.parse(definition, schema));
    }

    @Override
    protected void recoverRecords(Consumer<HistoryRecord> records) {}

    @Override
    protected void storeRecord(HistoryRecord record) {
        Document stored = record.document();
        Document position = stored.getDocument(HistoryRecord.Fields.POSITION);
        List<String> layout = documents(stored.getArray(HistoryRecord.Fields.TABLE_CHANGES)).stream()
                .map(change -> change.getDocument("table"))
                .filter(Objects::nonNull)
                .flatMap(table -> documents(table.getArray("columns")).stream())
                .map(column -> column.getString("name"))
                .toList();
        Position place = new Position(
                position.getString("file"), position.get("pos").asNumber().longValue());
        String text = stored.getString(HistoryRecord.Fields.DDL_STATEMENTS);
        if (text.startsWith("ROLLBACK")) {
            lease.rollbacks().add(place);
        } else {
            lease.statements()
                    .add(new DdlStatement(
                            place, stored.getString(HistoryRecord.Fields.DATABASE_NAME, ""), text, layout));
        }
    }

    private static List<Document> documents(@Nullable Array array) {
        return array == null
                ? List.of()
                : array.streamValues().map(value -> value.asDocument()).toList();
    }

    @Override
    public boolean exists() {
        return true;
    }

    @Override
    public boolean storageExists() {
        return true;
    }
}
