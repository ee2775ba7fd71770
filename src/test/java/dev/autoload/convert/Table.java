package dev.autoload.convert;

import dev.autoload.convert.task.TaskRunner;
import dev.autoload.convert.task.ThreadRunner;
import dev.autoload.format.Input;
import dev.autoload.format.Limits;
import dev.autoload.infer.StoredValues;
import dev.autoload.io.Location;
import dev.autoload.spec.TableId;
import dev.autoload.spec.WriteStrategy;
import dev.autoload.spec.project.Project;
import dev.autoload.spec.project.TableDocument;
import dev.autoload.support.DuckDb;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** One table in a scratch project: converts batches for it, and reads their parts back with DuckDB. */
final class Table {

    private final Path root;
    TableDocument document;
    PartShape shape = PartShape.FINAL;
    boolean mayEvolve = true;
    StoredValues stored = StoredValues.NONE;
    Workload workload = new Workload(2);
    TaskRunner runner = new ThreadRunner();
    ConvertedBatch batch;

    Table(Path parent) throws IOException {
        root = Files.createTempDirectory(parent, "project");
        reload();
    }

    /** The attributes are the items of a YAML flow list, and the metadata the entries of a flow map. */
    Table withSpec(String metadata, String attributes) throws IOException {
        return with(
                "load/shop/item.sl.yml",
                "version: 1\ntable:\n  name: item\n  metadata: {" + metadata + "}\n  attributes: [" + attributes
                        + "]\n");
    }

    Table with(String metadataFile, String text) throws IOException {
        write(root.resolve("metadata").resolve(metadataFile), text.getBytes(StandardCharsets.UTF_8));
        return reload();
    }

    private Table reload() {
        document = Project.load(Location.of(root), null, Map.of(), Map.of()).table(new TableId("shop", "item"));
        return this;
    }

    BatchFile file(String name, String text) throws IOException {
        return file(name, text.getBytes(StandardCharsets.UTF_8));
    }

    BatchFile file(String name, byte[] bytes) throws IOException {
        Path path = Files.createTempDirectory(root, "in").resolve(name);
        write(path, bytes);
        return BatchFile.of(new Input(Location.of(path), name, Limits.DEFAULT), null);
    }

    /** One batch of files named {@code item_1} and so on, whose content tells their format. */
    Table load(String... texts) throws IOException {
        List<BatchFile> files = new ArrayList<>();
        for (String text : texts) {
            String extension =
                    text.startsWith("<") ? ".xml" : text.startsWith("{") || text.startsWith("[") ? ".json" : ".csv";
            files.add(file("item_" + (files.size() + 1) + extension, text));
        }
        return load(files);
    }

    Table load(List<BatchFile> files) throws IOException {
        return load(files, Location.of(Files.createTempDirectory(root, "work")));
    }

    Table load(List<BatchFile> files, Location folder) throws IOException {
        ConversionRequest request = new ConversionRequest(
                document, files, 7, folder, shape, mayEvolve, WriteStrategy.Type.BY_SUFFIX, stored, TargetLimits.NONE);
        batch = new BatchConverter(runner).convert(request, workload);
        document = batch.document();
        return this;
    }

    /** As {@code id:long,name:string}. */
    String schema() {
        return document.spec().schema().toString().replaceAll("^struct<|>$", "");
    }

    /** Of the last batch and the spec's columns, with {@code |} between the values. */
    List<String> rows() {
        return select(document.spec().schema().names(), "");
    }

    List<String> select(List<String> columns, String clauses) {
        List<String> rows = new ArrayList<>();
        if (batch.parts().isEmpty()) {
            return rows;
        }
        String values = columns.stream()
                .map(name -> "coalesce(\"" + name + "\"::varchar, 'null')")
                .collect(Collectors.joining(", "));
        String parts =
                batch.parts().stream().map(part -> "'" + part.file() + "'").collect(Collectors.joining(", "));
        try (Connection duck = DuckDb.connect();
                Statement statement = duck.createStatement();
                ResultSet result = statement.executeQuery(
                        "select concat_ws('|', " + values + ") from read_parquet([" + parts + "]) " + clauses)) {
            while (result.next()) {
                rows.add(result.getString(1));
            }
        } catch (SQLException failure) {
            throw new AssertionError(failure);
        }
        return rows;
    }

    FileResult result(int file) {
        return batch.files().get(file);
    }

    /** For each file its error code, or {@code ok}. */
    List<String> fates() {
        return batch.files().stream()
                .map(file ->
                        file.failure() == null ? "ok" : file.failure().code().name())
                .toList();
    }

    /** Of all files, as {@code line column CODE}. */
    List<String> rejects() throws IOException {
        List<String> rejects = new ArrayList<>();
        for (FileResult file : batch.files()) {
            file.rejects()
                    .forEach(reject -> rejects.add(reject.id().line() + " " + reject.column() + " " + reject.code()));
        }
        return rejects;
    }

    String notices() {
        return batch.files().stream()
                .flatMap(file -> file.notices().stream())
                .map(notice -> notice.level() + " " + notice.message())
                .collect(Collectors.joining("\n"));
    }

    private static void write(Path path, byte[] bytes) throws IOException {
        Files.createDirectories(path.getParent());
        Files.write(path, bytes);
    }
}
