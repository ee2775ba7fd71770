package dev.autoload.cli;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.autoload.problem.Notice;
import dev.autoload.problem.Suggestions;
import dev.autoload.report.Json;
import dev.autoload.report.Text;
import dev.autoload.report.TextTable;
import dev.autoload.report.TextTable.Column;
import dev.autoload.source.Checkpoint;
import dev.autoload.source.ExactJson;
import dev.autoload.source.ExtractLog;
import dev.autoload.source.SourceFolder;
import dev.autoload.source.SourceStore;
import dev.autoload.source.StateFile;
import dev.autoload.source.StateMasks;
import dev.autoload.spec.Application;
import dev.autoload.spec.project.Project;
import dev.autoload.spec.source.SourceSpec;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "state",
        description = "Reads and sets how far each source has been extracted, in the environment in force.",
        footer = {
            "  autoload state list",
            "  autoload state get shop > state.json",
            "  autoload state set shop --file state.json",
            "  autoload state merge shop '{\"tables\": {\"public.orders\": {\"cursor\": {\"id\": \"1000\"}}}}'",
            "  autoload state clear shop                 the next extract reads everything"
        })
final class StateCommand extends BaseCommand {
    private static final int LONGEST_LISTED = 60;
    private static final Pattern CONTROLS = Pattern.compile("[\\x7f-\\x9f\\x{202a}-\\x{202e}\\x{2066}-\\x{2069}]");

    /** The names are in lower case, as help and completion show them. */
    enum Action {
        list,
        get,
        set,
        merge,
        clear
    }

    @Parameters(index = "0", paramLabel = "ACTION", description = "${COMPLETION-CANDIDATES}.")
    private Action action = Action.list;

    @Parameters(index = "1", arity = "0..1", paramLabel = "SOURCE", description = "For all but list.")
    private @Nullable String source;

    @Parameters(index = "2", arity = "0..1", paramLabel = "JSON", description = "For set and merge.")
    private @Nullable String json;

    @Option(names = "--file", paramLabel = "FILE", description = "Holds the JSON.")
    private @Nullable String file;

    @Override
    int run() throws IOException {
        Project project = project();
        boolean takesValue = action == Action.set || action == Action.merge;
        if ((json == null ? 0 : 1) + (file == null ? 0 : 1) != (takesValue ? 1 : 0)) {
            throw usage("state " + action
                    + (takesValue ? " takes the JSON either after the source or in --file." : " takes no JSON."));
        }
        if (action == Action.list) {
            list(project.application(), source == null ? project.sources() : List.of(project.source(source)));
        } else if (source == null) {
            throw usage("state " + action + " needs a source. `autoload state list` shows them.");
        } else if (action == Action.get) {
            JsonNode state = stateOf(project.application(), project.source(source));
            String shown = state == null ? "{}" : wantsJson() ? state.toString() : state.toPrettyString();
            // JSON may hold these raw, and a terminal would obey them.
            String escaped = CONTROLS.matcher(shown)
                    .replaceAll(control ->
                            "\\\\u%04x".formatted((int) control.group().charAt(0)));
            console().out().println(escaped);
        } else {
            change(project.application(), project.source(source), takesValue ? value() : null);
        }
        return ExitCode.OK;
    }

    private JsonNode value() throws IOException {
        try {
            return ExactJson.parse(
                    file == null ? Objects.requireNonNull(json) : locate(file).readText());
        } catch (JsonProcessingException notJson) {
            // The parser's own words would quote the text, which may hold a secret.
            JsonLocation at = notJson.getLocation();
            throw usage("The state is not one JSON value, from line %d, column %d on. Nothing was changed."
                    .formatted(at == null ? 1 : at.getLineNr(), at == null ? 1 : at.getColumnNr()));
        }
    }

    private void change(Application application, SourceSpec spec, @Nullable JsonNode given) throws IOException {
        String name = spec.name();
        try (SourceStore store = SourceStore.open(application, name, patience(), () -> false)) {
            Checkpoint old = store.stored().checkpoint();
            JsonNode value = given == null
                    ? null
                    : StateMasks.unmasked(given, old.member(), StateMasks.masked(old.member(), spec, application));
            if (value != null && action == Action.merge && spec.connection() != null) {
                warnOfUnknownTables(old.member("tables"), value.path("tables"));
            }
            store.setState(value != null && action == Action.merge ? ExactJson.merged(old.state(), value) : value);
        }
        if (wantsJson()) {
            Json.print(console(), out -> {
                out.writeStartObject();
                out.writeStringField("source", name);
                out.writeStringField("action", action.name());
                out.writeEndObject();
            });
        } else {
            String done = given == null ? "cleared, so its next extract reads everything." : "changed.";
            say("The state of " + name + " is " + done);
        }
    }

    // This is no error, since a state may be written ahead of a table's first extract.
    private void warnOfUnknownTables(JsonNode stored, JsonNode given) {
        List<String> known = stored.propertyStream().map(Map.Entry::getKey).toList();
        given.propertyStream()
                .map(Map.Entry::getKey)
                .filter(name -> !known.isEmpty() && !known.contains(name))
                .forEach(name -> console()
                        .tell(Notice.warning("The state had no table '" + name + "', so that is a new member."
                                + Suggestions.offer(name, known))));
    }

    private static @Nullable JsonNode stateOf(Application application, SourceSpec source) throws IOException {
        JsonNode state = StateFile.read(SourceFolder.of(application, source.name()))
                .checkpoint()
                .state();
        return state == null ? null : StateMasks.masked(state, source, application);
    }

    private void list(Application application, List<SourceSpec> sources) throws IOException {
        TextTable table = new TextTable(
                Column.left("source"), Column.left("env"), Column.left("last extract"), Column.left("state"));
        ArrayNode list = ExactJson.object().arrayNode();
        for (SourceSpec spec : sources) {
            JsonNode state = stateOf(application, spec);
            Instant started =
                    ExtractLog.read(SourceFolder.of(application, spec.name())).started();
            String time = started == null
                    ? null
                    : started.truncatedTo(ChronoUnit.SECONDS).toString();
            list.addObject()
                    .put("source", spec.name())
                    .put("env", application.env())
                    .put("lastExtract", time)
                    .set("state", state);
            table.add(
                    spec.name(),
                    Objects.toString(application.env(), "-"),
                    Objects.toString(time, "never"),
                    Text.shorten(Objects.toString(state, "none"), LONGEST_LISTED));
        }
        if (wantsJson()) {
            String listed = ExactJson.object().set("sources", list).toString();
            Json.print(console(), out -> out.writeRawValue(listed));
        } else if (sources.isEmpty()) {
            console().print("There is no source. A source is a file in metadata/sources.");
        } else {
            table.print(console());
        }
    }
}
