package dev.autoload.query;

import dev.autoload.io.Location;
import dev.autoload.io.Scratch;
import dev.autoload.query.ParsedQuery.TableReference;
import dev.autoload.target.ResultReceiver;
import java.io.IOException;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Runs users' queries on the local tables in the bundled DuckDB, without Spark. Changes nothing, and so needs no lock.
 *
 * <p>Two guards keep a query in bounds, and both are needed. {@link DuckDbSession#confineTo} closes every file but the
 * tables' own, which DuckDB would still let a statement overwrite. {@link ParsedQuery} lets no such statement through.
 *
 * @param memoryLimitBytes what DuckDB may hold before it spills to a temporary folder
 */
public record DuckDbQueries(QueryCatalog catalog, long memoryLimitBytes) {
    public void run(String text, ResultReceiver receiver) throws IOException {
        Location scratch = Scratch.newFolder("query");
        try (DuckDbSession session = DuckDbSession.open(scratch.resolve("spill"), memoryLimitBytes)) {
            ParsedQuery query = ParsedQuery.parse(session, text);
            Optional<ParsedQuery.Listing> listing = query.listing();
            if (listing.isPresent()) {
                catalog.list(listing.get(), receiver);
                return;
            }
            TableViews views = new TableViews(catalog, scratch);
            Map<TableReference, String> prefixes = new LinkedHashMap<>();
            for (TableReference reference : query.tableReferences()) {
                prefixes.put(reference, views.add(reference.name()));
            }
            session.confineTo(views.files());
            for (String statement : views.statements()) {
                session.execute(statement);
            }
            session.send(query.withDomainPrefixes(prefixes), query.isExplain() ? new PlanReceiver(receiver) : receiver);
        } catch (SQLException failure) {
            throw QueryErrors.failed(failure);
        } finally {
            scratch.deleteTree();
        }
    }
}
