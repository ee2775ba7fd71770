package dev.autoload.rows.merge;

import dev.autoload.io.Location;
import dev.autoload.rows.RowJobs;
import dev.autoload.rows.RowTest;
import dev.autoload.rows.Rows;
import dev.autoload.target.Filter;
import dev.autoload.target.ParquetFiles;
import dev.autoload.target.Projection;
import dev.autoload.target.Removal;
import dev.autoload.target.RowEngine;
import dev.autoload.target.Schemas;
import dev.autoload.target.StoredFiles;
import dev.autoload.target.TableChange;
import dev.autoload.target.TableDefinition;
import dev.autoload.target.TableScanner;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOConsumer;

/**
 * Does the targets' work on rows with the project's own Parquet code.
 *
 * @param sql runs a user's statement, which is all that still takes a SQL engine
 */
public record ParquetRowEngine(RowJobs jobs, IOConsumer<String> sql) implements RowEngine {
    @Override
    public long count(StoredFiles files, Filter.Condition rows) throws IOException {
        Rows read = Rows.of(files.select(Projection.of(rows.columns())));
        return jobs.count(read.where(RowTest.of(rows, read.schema())));
    }

    @Override
    public Rewritten apply(StoredFiles files, Set<Location> inAnyCase, TableChange change) throws IOException {
        Removal removal = change.removal();
        Rewrite rewrite = new Rewrite(jobs, files, change.definition(), change.workFolder())
                .with(Rows.of(change.incoming()), change.merge())
                .expiring(removal.expiry());
        boolean removesRows =
                !files.files().isEmpty() && (removal.all() || !removal.matches().isEmpty());
        return (removesRows ? rewrite.without(new Filter.RemovedBy(removal)) : rewrite).write(inAnyCase);
    }

    /**
     * Returns these columns of the table as the change would leave it, without a commit. The scanner is not asked when no
     * stored row stays.
     */
    public StoredFiles after(TableChange change, TableScanner table, Projection columns) throws IOException {
        TableDefinition plain =
                change.definition().with(columns.apply(change.definition().schema()), List.of());
        StoredFiles stored =
                change.removal().all() ? StoredFiles.none(plain.schema()) : table.scan(columns, Filter.ALL);
        boolean isReadable = stored.partitionColumns().isEmpty() && Schemas.onlyAdds(stored.schema(), plain.schema());
        TableChange narrowed = new TableChange(
                change.table(),
                change.writer(),
                change.number(),
                plain,
                change.removal(),
                change.incoming(),
                change.merge(),
                List.of(),
                List.of(),
                change.workFolder());
        Rewritten result = apply(stored, isReadable ? Set.of() : Set.copyOf(stored.locations()), narrowed);
        Stream<StoredFiles.File> kept =
                stored.files().stream().filter(file -> !result.replaced().contains(file.location()));
        return new StoredFiles(
                plain.schema(),
                List.of(),
                Stream.concat(kept, StoredFiles.of(result.written()).files().stream())
                        .toList());
    }

    @Override
    public ParquetFiles convert(StoredFiles files, TableDefinition definition, Location folder) throws IOException {
        return jobs.write(Rows.of(files).conformedTo(definition.schema(), definition.zone()), List.of(), folder);
    }

    @Override
    public ParquetFiles without(StoredFiles files, Filter.Condition rows, Location folder) throws IOException {
        return new Rewrite(jobs, files, definitionOf(files), folder)
                .without(rows)
                .writeAll();
    }

    @Override
    public ParquetFiles compact(StoredFiles files, Location folder) throws IOException {
        return new Rewrite(jobs.inOneTask(), files, definitionOf(files), folder).writeAll();
    }

    private static TableDefinition definitionOf(StoredFiles files) {
        return TableDefinition.plain(files.schema()).with(files.schema(), files.partitionColumns());
    }

    @Override
    public void execute(String statement) throws IOException {
        sql.accept(statement);
    }
}
