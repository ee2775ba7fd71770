package dev.autoload.support;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** A second opinion on a Delta table: replays its JSON commits, and reads the live Parquet files with DuckDB. */
public final class DeltaReader {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final Path folder;
    private final Map<String, JsonNode> liveFiles = new LinkedHashMap<>();
    private JsonNode metadata = MissingNode.getInstance();
    private JsonNode protocol = MissingNode.getInstance();
    private int commits;

    DeltaReader(Path folder) throws IOException {
        this.folder = folder;
        if (Files.notExists(folder.resolve("_delta_log/00000000000000000000.json"))) {
            applyFirstCheckpoint();
        }
        try (Stream<Path> log = Files.list(folder.resolve("_delta_log"))) {
            for (Path commit : log.filter(file -> file.toString().matches(".*/\\d{20}\\.json"))
                    .sorted()
                    .toList()) {
                commits++;
                for (String line : Files.readAllLines(commit)) {
                    apply(JSON.readTree(line));
                }
            }
        }
    }

    /** For a log whose start was erased. Replaying a commit that the checkpoint covers changes nothing. */
    private void applyFirstCheckpoint() throws IOException {
        try (Stream<Path> log = Files.list(folder.resolve("_delta_log"));
                Connection duckDb = DuckDb.connect();
                Statement sql = duckDb.createStatement()) {
            for (Path checkpoint : log.filter(file -> file.toString().endsWith(".checkpoint.parquet"))
                    .sorted()
                    .limit(1)
                    .toList()) {
                ResultSet actions = sql.executeQuery("SELECT to_json(t) FROM read_parquet("
                        + quoted(checkpoint.toString().replaceAll("[\\[*?]", "[$0]"), "'") + ") t");
                while (actions.next()) {
                    apply(JSON.readTree(actions.getString(1)));
                }
            }
        } catch (SQLException failure) {
            throw new IOException(failure);
        }
    }

    private void apply(JsonNode action) {
        if (action.hasNonNull("add")) {
            liveFiles.put(action.at("/add/path").asText(), action.get("add"));
        }
        liveFiles.remove(action.at("/remove/path").asText());
        metadata = action.hasNonNull("metaData") ? action.get("metaData") : metadata;
        protocol = action.hasNonNull("protocol") ? action.get("protocol") : protocol;
    }

    public int commits() {
        return commits;
    }

    public JsonNode metadata() {
        return metadata;
    }

    public JsonNode protocol() {
        return protocol;
    }

    public List<JsonNode> liveFiles() {
        return List.copyOf(liveFiles.values());
    }

    public JsonNode schema() throws IOException {
        return JSON.readTree(metadata.path("schemaString").asText());
    }

    /** Each as its name and Delta's name of its type, such as {@code id long} and {@code tags array}. */
    public List<String> columns() throws IOException {
        return elements(schema().path("fields"))
                .map(field -> field.path("name").asText() + " "
                        + field.path("type")
                                .path("type")
                                .asText(field.path("type").asText()))
                .toList();
    }

    public List<String> rows(String columns) throws IOException {
        List<String> rows = new ArrayList<>();
        if (liveFiles.isEmpty()) {
            return rows;
        }
        String files = liveFiles.keySet().stream()
                .map(path -> quoted(
                        folder.resolve(URI.create(path).getPath()).toString().replaceAll("[\\[*?]", "[$0]"), "'"))
                .collect(Collectors.joining(", "));
        try (Connection duckDb = DuckDb.connect();
                Statement sql = duckDb.createStatement()) {
            sql.execute("CREATE TEMPORARY TABLE t (" + membersOf(schema()) + ")");
            sql.execute("INSERT INTO t BY NAME FROM read_parquet([" + files + "], union_by_name = true)");
            try (ResultSet found =
                    sql.executeQuery("SELECT COLUMNS(*)::VARCHAR FROM (SELECT " + columns + " FROM t)")) {
                while (found.next()) {
                    List<String> values = new ArrayList<>();
                    for (int i = 1; i <= found.getMetaData().getColumnCount(); i++) {
                        values.add(found.getString(i));
                    }
                    rows.add(String.join("|", values));
                }
            }
        } catch (SQLException failure) {
            throw new IOException(failure);
        }
        rows.sort(null);
        return rows;
    }

    private static String membersOf(JsonNode struct) {
        return elements(struct.path("fields"))
                .map(field -> quoted(field.path("name").asText(), "\"") + " " + sqlType(field.path("type")))
                .collect(Collectors.joining(", "));
    }

    private static String sqlType(JsonNode type) {
        if (type.isTextual()) {
            return type.asText().equals("byte") ? "tinyint" : type.asText();
        }
        return type.has("fields") ? "STRUCT(" + membersOf(type) + ")" : sqlType(type.path("elementType")) + "[]";
    }

    private static Stream<JsonNode> elements(JsonNode array) {
        return StreamSupport.stream(array.spliterator(), false);
    }

    private static String quoted(String text, String quote) {
        return quote + text.replace(quote, quote + quote) + quote;
    }
}
