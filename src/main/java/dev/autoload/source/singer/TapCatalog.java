package dev.autoload.source.singer;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.autoload.io.Location;
import dev.autoload.problem.ErrorCode;
import dev.autoload.source.Extraction;
import dev.autoload.spec.setting.Settings;
import dev.autoload.spec.source.TapKeys;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * Lists the streams that a tap offers.
 *
 * @param isUsers a catalog of the user's own, whose choices stand
 */
record TapCatalog(JsonNode tree, List<CatalogEntry> entries, boolean isUsers) {
    /** Reads the user's catalog or runs the tap's discovery. It is empty for a tap that has no discovery. */
    static Optional<TapCatalog> of(Extraction extraction, Tap tap, TapLog log) throws IOException {
        Settings settings = extraction.spec().settings();
        Optional<String> file = settings.find(TapKeys.CATALOG);
        if (file.isPresent()) {
            return Optional.of(read(
                    extraction.application().root().resolveSetting(file.get()),
                    settings.origin(TapKeys.CATALOG).place() + ": The catalog " + file.get()));
        }
        return settings.get(TapKeys.DISCOVER) ? discover(extraction, tap, log) : Optional.empty();
    }

    private static TapCatalog read(Location file, String subject) throws IOException {
        String advice = " Write one with `autoload extract SOURCE --dump catalog` before you set `tap.catalog`.";
        if (!file.exists()) {
            throw ErrorCode.SPEC_INVALID.exception(subject + " does not exist." + advice);
        }
        JsonNode tree;
        try {
            tree = TapJson.TREES.readTree(file.readText());
        } catch (JsonProcessingException notJson) {
            JsonLocation at = notJson.getLocation();
            throw ErrorCode.SPEC_INVALID.exception(subject + " is not valid JSON"
                    + (at == null ? "" : " at line " + at.getLineNr()) + ". Correct it.");
        }
        return from(tree, true)
                .orElseThrow(
                        () -> ErrorCode.SPEC_INVALID.exception(subject + " has no list of named 'streams'." + advice));
    }

    private static Optional<TapCatalog> discover(Extraction extraction, Tap tap, TapLog log) throws IOException {
        Tap.Run run = tap.start(Map.of(), List.of("--discover"), log);
        JsonNode printed;
        try (run) {
            printed = firstValue(run.output());
            if (printed.path("type").isTextual() && !printed.has("streams")) {
                extraction.warn(
                        "The tap answers --discover with messages, so it gets no catalog. Set `tap.discover: false`, or it is started twice.");
                return Optional.empty();
            }
            run.output().transferTo(OutputStream.nullOutputStream());
        }
        extraction.checkNotStopped();
        String advice = " If it has no discovery, set `tap.discover: false`.";
        if (!run.output().succeeded()) {
            throw run.failure(run.reason() + " in --discover." + advice);
        }
        return Optional.of(from(printed, false)
                .orElseThrow(() -> run.failure(
                        "What the tap printed for --discover is not a catalog: JSON with a list of named 'streams'."
                                + advice)));
    }

    private static JsonNode firstValue(InputStream output) throws IOException {
        try (JsonParser in = TapJson.TREES.createParser(output).disable(JsonParser.Feature.AUTO_CLOSE_SOURCE)) {
            return Objects.requireNonNullElse(TapJson.TREES.<JsonNode>readTree(in), MissingNode.getInstance());
        } catch (JsonProcessingException notJson) {
            return MissingNode.getInstance();
        }
    }

    private static Optional<TapCatalog> from(JsonNode tree, boolean isUsers) {
        JsonNode streams = tree.path("streams");
        if (!streams.isArray() || !streams.valueStream().allMatch(JsonNode::isObject)) {
            return Optional.empty();
        }
        List<CatalogEntry> entries = streams.valueStream()
                .map(entry -> new CatalogEntry((ObjectNode) entry))
                .toList();
        return entries.stream().anyMatch(entry -> entry.names().isEmpty())
                ? Optional.empty()
                : Optional.of(new TapCatalog(tree, entries, isUsers));
    }

    /** Returns the entries that a message's stream may mean: the one with that id, else those of that name. */
    List<CatalogEntry> named(String stream) {
        List<CatalogEntry> named =
                entries.stream().filter(entry -> entry.names().contains(stream)).toList();
        return named.stream()
                .filter(entry -> entry.names().get(0).equals(stream))
                .findFirst()
                .map(List::of)
                .orElse(named);
    }
}
