package dev.autoload.benchmark;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Reads a Delta log without Autoload's code, so that a contender does not check itself. */
final class DeltaFiles {
    private DeltaFiles() {}

    /** Returns the paths of the data files that the table's log has added and not removed. */
    static List<String> liveIn(Path table) throws IOException {
        Set<String> live = new LinkedHashSet<>();
        ObjectMapper json = new ObjectMapper();
        try (Stream<Path> log = Files.list(table.resolve("_delta_log"))) {
            for (Path commit : log.filter(file -> file.toString().matches(".*/\\d{20}\\.json"))
                    .sorted()
                    .toList()) {
                for (String line : Files.readAllLines(commit)) {
                    JsonNode action = json.readTree(line);
                    live.remove(action.at("/remove/path").asText());
                    if (action.has("add")) {
                        live.add(action.at("/add/path").asText());
                    }
                }
            }
        }
        return live.stream()
                .map(part -> table.resolve(URI.create(part).getPath()).toString())
                .toList();
    }
}
