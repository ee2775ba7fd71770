package dev.autoload.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.autoload.progress.RunListener;
import dev.autoload.support.DataDirectory;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Previews everything in incoming before each run, and holds what the previews said against what the runs did. */
final class PreviewAgreement {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final DataDirectory data;
    private final List<String> foretold = new ArrayList<>();

    PreviewAgreement(DataDirectory data) {
        this.data = data;
    }

    /** Runs the load, which must end with this exit code, and checks the columns of the tables that it fills. */
    DataDirectory.Result previewAndRun(int exitCode) throws IOException {
        Map<String, List<List<String>>> columnsByTable = new TreeMap<>();
        for (JsonNode file : previewIncoming()) {
            fateOf(file).ifPresent(fate -> foretold.add(file.path("table").asText("no table") + " " + fate));
            if (file.has("table") && loads(file) && !file.get("columns").isEmpty()) {
                columnsByTable
                        .computeIfAbsent(file.get("table").asText(), unused -> new ArrayList<>())
                        .add(columnsOf(file));
            }
        }
        DataDirectory.Result result = data.run(exitCode);
        // Each file shows the columns as it leaves them, so those of the last to load are the table's.
        for (Map.Entry<String, List<List<String>>> table : columnsByTable.entrySet()) {
            assertThat(table.getValue())
                    .as("the previewed columns of " + table.getKey())
                    .contains(storedColumns(table.getKey()));
        }
        return result;
    }

    /** Checks each file's table, fate and counts, over all runs so far. */
    void assertFatesAgree() throws IOException {
        assertThat(foretold)
                .as("what preview said of each file")
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(data.rows("audit.audit", """
                    CASE WHEN coalesce(schema, '') = '' THEN 'no table' ELSE domain || '.' || schema END || ' ' ||
                    CASE WHEN outcome = 'FAILED' THEN 'fails'
                         WHEN outcome IN ('DUPLICATE', 'SUPERSEDED') THEN 'is skipped'
                         ELSE 'takes ' || countaccepted || ', rejects ' || countrejected END"""));
    }

    private List<JsonNode> previewIncoming() throws IOException {
        List<String> command = new ArrayList<>(List.of("preview", "--format", "json", "--limit", "0"));
        data.files("incoming").forEach(file -> command.add("incoming/" + file));
        List<JsonNode> files = new ArrayList<>();
        for (String line : data.attempt(RunListener.NONE, command.toArray(String[]::new))
                .out()
                .lines()
                .toList()) {
            files.add(JSON.readTree(line));
        }
        return files;
    }

    /** Returns nothing for a file that gets no audit row of its own. */
    private static Optional<String> fateOf(JsonNode file) {
        if (says(file, "A run leaves it alone") || says(file, "A run reads it as a part of its delivery")) {
            return Optional.empty();
        }
        if (loads(file)) {
            return Optional.of("takes " + file.get("rowCount") + ", rejects " + file.get("rejectedCount"));
        }
        return Optional.of(file.has("table") && says(file, "A run would not load it") ? "is skipped" : "fails");
    }

    private static boolean loads(JsonNode file) {
        return file.get("error").isNull()
                && !says(file, "A run would not load it")
                && !says(file, "A run would hold it");
    }

    private static boolean says(JsonNode file, String start) {
        return Stream.concat(
                        file.get("warnings").valueStream(), file.get("notes").valueStream())
                .anyMatch(notice -> notice.asText().startsWith(start));
    }

    private static List<String> columnsOf(JsonNode file) {
        return file.get("columns")
                .valueStream()
                .map(column ->
                        column.get("name").asText() + ":" + column.get("type").asText())
                .filter(column -> !column.startsWith("_"))
                .toList();
    }

    private List<String> storedColumns(String table) throws IOException {
        return fieldsOf(data.table(table).schema())
                .filter(column -> !column.startsWith("_"))
                .toList();
    }

    private static Stream<String> fieldsOf(JsonNode struct) {
        return struct.get("fields")
                .valueStream()
                .map(field -> field.get("name").asText() + ":" + spell(field.get("type")));
    }

    /** Spells a type of a Delta schema as {@code preview} does. */
    private static String spell(JsonNode type) {
        if (type.has("fields")) {
            return fieldsOf(type).collect(Collectors.joining(",", "struct<", ">"));
        }
        return type.has("elementType")
                ? "array<" + spell(type.get("elementType")) + ">"
                : type.asText().replace("integer", "int");
    }
}
