package dev.autoload.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.autoload.support.DataDirectory;
import dev.autoload.support.DeltaReader;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each folder of {@code src/test/cases} is a kind of fault: its drops land one after another, with a run after each, and
 * its model-labelled {@code case.json} holds the right result. Before each run, {@code preview} must foretell it.
 */
class CasesTest {
    private static final Path CASES = Path.of("src/test/cases");
    private static final ObjectMapper JSON =
            new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

    static List<String> cases() throws IOException {
        return children(CASES).stream()
                .map(folder -> folder.getFileName().toString())
                .toList();
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("cases")
    void loadsToItsRightResult(String name, @TempDir Path root) throws IOException {
        JsonNode expected =
                JSON.readTree(CASES.resolve(name).resolve("case.json").toFile());
        DataDirectory data = new DataDirectory(root);
        List<Path> drops = children(CASES.resolve(name)).stream()
                .filter(Files::isDirectory)
                .toList();
        PreviewAgreement preview = new PreviewAgreement(data);
        String output = "";
        for (Path drop : drops) {
            for (String file : new DataDirectory(drop).files("")) {
                data.drop(file, Files.readAllBytes(drop.resolve(file)));
            }
            output = preview.previewAndRun(
                            expected.has("unresolved") && drop.equals(drops.get(drops.size() - 1)) ? 1 : 0)
                    .all();
        }
        preview.assertFatesAgree();

        for (Map.Entry<String, JsonNode> table : expected.get("tables").properties()) {
            assertTable(data.table(table.getKey()), table.getValue());
        }
        assertThat(data.rows("audit.rejected", "line"))
                .hasSize(expected.get("rejected").asInt());
        assertThat(names(data.files("datasets/unresolved")))
                .filteredOn(file -> !file.endsWith(".why.txt"))
                .containsExactlyInAnyOrderElementsOf(texts(expected.path("unresolved")));
        assertThat(names(data.files("incoming"))).containsExactlyInAnyOrderElementsOf(texts(expected.path("left")));
        assertThat(data.files("datasets/stage")).isEmpty();
        assertThat(data.files("datasets/ingesting")).isEmpty();
        for (String words : texts(expected.path("says"))) {
            assertThat(output.toLowerCase(Locale.ROOT)).contains(words);
        }
    }

    private static void assertTable(DeltaReader table, JsonNode expected) throws IOException {
        List<String> columns = new ArrayList<>();
        List<String> types = new ArrayList<>();
        List<String> selected = new ArrayList<>();
        for (Map.Entry<String, JsonNode> column : expected.get("columns").properties()) {
            String type = column.getValue().asText();
            columns.add(column.getKey() + " " + type);
            types.add(type);
            selected.add('"' + column.getKey() + '"' + (type.equals("decimal") ? "::varchar" : ""));
        }
        List<String> stored = new ArrayList<>(table.columns());
        assertThat(stored.remove("_file string") && stored.remove("_batch_id long"))
                .as("lineage")
                .isTrue();
        assertThat(stored.stream().map(column -> column.replaceFirst("\\(\\d+,\\d+\\)$", "")))
                .containsExactlyElementsOf(columns);

        List<String> rows = new ArrayList<>();
        for (String row : table.rows("json_array(" + String.join(", ", selected) + ")")) {
            rows.add(plain(JSON.readTree(row), types));
        }
        List<String> wanted = new ArrayList<>();
        expected.path(expected.has("rows") ? "rows" : "contains").forEach(row -> wanted.add(plain(row, types)));
        if (expected.has("rows")) {
            assertThat(rows).containsExactlyInAnyOrderElementsOf(wanted);
        } else {
            assertThat(rows).hasSize(expected.get("count").asInt()).containsAll(wanted);
        }
    }

    private static String plain(JsonNode row, List<String> types) {
        List<String> values = new ArrayList<>();
        for (int i = 0; i < row.size(); i++) {
            JsonNode value = row.get(i);
            if (value.isNumber() || (!value.isNull() && types.get(i).equals("decimal"))) {
                values.add(new BigDecimal(value.asText()).stripTrailingZeros().toPlainString());
            } else if (!value.isNull() && types.get(i).equals("timestamp")) {
                values.add(LocalDateTime.parse(value.asText().replace(' ', 'T').replace("Z", ""))
                        .toString());
            } else {
                values.add(value.toString());
            }
        }
        return values.toString();
    }

    private static List<Path> children(Path folder) throws IOException {
        try (Stream<Path> children = Files.list(folder)) {
            return children.sorted().toList();
        }
    }

    private static List<String> names(List<String> paths) {
        return paths.stream()
                .map(path -> path.substring(path.lastIndexOf('/') + 1))
                .toList();
    }

    private static List<String> texts(JsonNode array) {
        return array.valueStream().map(JsonNode::asText).toList();
    }
}
