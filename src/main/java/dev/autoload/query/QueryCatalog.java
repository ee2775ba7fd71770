package dev.autoload.query;

import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.query.ParsedQuery.Listing;
import dev.autoload.spark.ComputedTable;
import dev.autoload.spec.TableId;
import dev.autoload.target.Filter;
import dev.autoload.target.LocalTables;
import dev.autoload.target.Projection;
import dev.autoload.target.ResultReceiver;
import dev.autoload.target.ResultReceiver.Column;
import dev.autoload.target.StoredFiles;
import dev.autoload.target.Target;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The tables that a query can name: the stored ones of the local target, and the computed ones. */
public record QueryCatalog(LocalTables stored, Target local, List<ComputedTable> computed) {
    /** Returns the table's own spelling of a name that a query gives in any case, or throws {@code SQL_INVALID}. */
    TableId resolve(TableId name) throws IOException {
        Optional<TableId> found = computed(name).map(ComputedTable::id);
        if (found.isEmpty()) {
            found = stored.find(name);
        }
        if (found.isEmpty()) {
            throw QueryErrors.unknown("table", name.domain().isEmpty() ? name.table() : name.toString(), all());
        }
        return found.get();
    }

    Optional<ComputedTable> computed(TableId name) {
        return computed.stream()
                .filter(table -> table.id().toString().equalsIgnoreCase(name.toString()))
                .findFirst();
    }

    StoredFiles scan(TableId table) throws IOException {
        try {
            return local.scan(table, Projection.ALL, Filter.ALL);
        } catch (AutoloadException failure) {
            throw failure.code() == ErrorCode.NOT_SUPPORTED ? QueryErrors.unsupportedTable(table, failure) : failure;
        }
    }

    /** Answers a {@code SHOW} in the columns that Spark uses for it, and opens no table. */
    void list(Listing listing, ResultReceiver receiver) throws IOException {
        List<TableId> tables = all();
        List<String> domains =
                tables.stream().map(TableId::domain).distinct().sorted().toList();
        Column namespace = new Column("namespace", "string");
        if (listing.subject() == Listing.Subject.DOMAINS) {
            send(List.of(namespace), domains.stream().map(List::<Object>of).toList(), receiver);
            return;
        }
        if (listing.domain() != null) {
            Optional<String> domain = LocalTables.spelling(listing.domain(), domains);
            if (domain.isEmpty()) {
                throw QueryErrors.unknown("domain", listing.domain(), tables);
            }
            tables = tables.stream()
                    .filter(table -> table.domain().equals(domain.get()))
                    .toList();
        }
        send(
                List.of(namespace, new Column("tableName", "string"), new Column("isTemporary", "boolean")),
                tables.stream()
                        .map(table -> List.<Object>of(table.domain(), table.table(), false))
                        .toList(),
                receiver);
    }

    private static void send(List<Column> columns, List<List<Object>> rows, ResultReceiver receiver)
            throws IOException {
        receiver.start(columns);
        for (List<Object> row : rows) {
            if (!receiver.accept(row)) {
                return;
            }
        }
    }

    private List<TableId> all() throws IOException {
        return Stream.concat(stored.all().stream(), computed.stream().map(ComputedTable::id))
                .toList();
    }
}
