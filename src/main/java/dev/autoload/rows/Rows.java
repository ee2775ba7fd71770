package dev.autoload.rows;

import dev.autoload.io.Location;
import dev.autoload.parquet.PartFooter;
import dev.autoload.target.ParquetFiles;
import dev.autoload.target.StoredFiles;
import dev.autoload.type.DataType;
import dev.autoload.type.Field;
import java.io.IOException;
import java.io.Serializable;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Describes rows that are in Parquet files, or are made from those. Nothing is read until a {@link RowJobs} asks. */
public record Rows(DataType.Struct schema, List<RowSource> sources) implements Serializable {
    private static final Casts IN_UTC = new Casts(ZoneOffset.UTC);

    public Rows {
        sources = List.copyOf(sources);
    }

    public static Rows none(DataType.Struct schema) {
        return new Rows(schema, List.of());
    }

    public static Rows of(ParquetFiles files) {
        return of(StoredFiles.of(files));
    }

    /** Returns the rows with one source for each file, in the same order. */
    public static Rows of(StoredFiles files) {
        List<RowSource> sources = new ArrayList<>();
        for (StoredFiles.File file : files.files()) {
            Map<String, @Nullable String> partition = new HashMap<>();
            for (String name : files.partitionColumns()) {
                partition.put(
                        files.schema().field(name).orElseThrow().name(),
                        file.partitionValues().get(name));
            }
            sources.add(new FileSource(
                    file.location(), file.sizeBytes(), files.schema(), partition, files.schema(), IN_UTC));
        }
        return new Rows(files.schema(), sources);
    }

    /** Reads a file that Autoload wrote, with the columns that it was written with. */
    public static Rows ofPart(Location file) throws IOException {
        return of(new StoredFiles(
                PartFooter.of(file).schema(), List.of(), List.of(new StoredFiles.File(file, file.size(), Map.of()))));
    }

    /** Returns the same rows, with other names for their columns. */
    public Rows renamed(List<String> names) {
        List<Field> fields = IntStream.range(0, names.size())
                .mapToObj(i -> new Field(names.get(i), schema.fields().get(i).type()))
                .toList();
        return names.equals(schema.names()) ? this : map(new DataType.Struct(fields), (row, builder) -> row);
    }

    /** Returns the rows with exactly these columns: widened where the type differs, and null where the column is new. */
    public Rows conformedTo(DataType.Struct wanted, ZoneId zone) {
        Casts casts = new Casts(zone);
        return wanted.equals(schema)
                ? this
                : new Rows(
                        wanted,
                        sources.stream()
                                .map(source -> source.conformed(schema, wanted, casts))
                                .toList());
    }

    public Rows select(List<String> columns) {
        return conformedTo(
                new DataType.Struct(columns.stream()
                        .map(name -> schema.field(name).orElseThrow())
                        .distinct()
                        .toList()),
                ZoneOffset.UTC);
    }

    /** Changes or drops each row. The results have the same schema. */
    public Rows map(RowFunction function) {
        return map(schema, function);
    }

    public Rows map(DataType.Struct result, RowFunction function) {
        return new Rows(
                result,
                sources.stream()
                        .<RowSource>map(source -> new MappedSource(source, function))
                        .toList());
    }

    public Rows where(RowTest test) {
        return map((row, builder) -> test.passes(row) ? row : null);
    }

    /** Returns these rows and then the others, which must have the same schema. */
    public Rows and(Rows others) {
        if (!others.schema.equals(schema)) {
            throw new IllegalArgumentException(others.schema + " is not " + schema);
        }
        return new Rows(
                schema, Stream.concat(sources.stream(), others.sources.stream()).toList());
    }

    /** Reads all rows here and now, one source after the other. */
    public RowCursor open() {
        return new ChainedCursor(sources.iterator());
    }
}
