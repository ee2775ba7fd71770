package dev.autoload.source.jdbc;

import com.fasterxml.jackson.databind.JsonNode;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Suggestions;
import dev.autoload.problem.Words;
import dev.autoload.source.Extraction;
import dev.autoload.source.Selection;
import dev.autoload.spec.Wildcard;
import dev.autoload.spec.setting.Origin;
import dev.autoload.spec.source.SourceKeys;
import dev.autoload.spec.source.SourceSpec;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Tells of what a source's spec or state names, and its database does not have. */
record MissingNames(Extraction extraction, List<CatalogTable> tables) {
    void report() throws IOException {
        if (reportAskedFor()) {
            return;
        }
        reportVanished();
        extraction.spec().rules().forEach(this::reportIdleTypes);
        Map<List<String>, List<String>> columns = new HashMap<>();
        tables.forEach(table -> columns.put(table.names(), table.columnNames()));
        Origin select = extraction.spec().settings().origin(SourceKeys.SELECT);
        extraction
                .selection()
                .misspeltPatterns(columns)
                .forEach(pattern -> extraction.warn(
                        "'" + pattern + "' in " + select.place() + " matches nothing. Check its spelling and case."));
        if (tables.isEmpty()) {
            extraction.warn(
                    "The connection's user sees no table. Check the database in its url, 'schemas', and the user's privileges.");
        } else if (tables.stream().noneMatch(table -> extraction.selection().includes(table.names()))) {
            extraction.warn("'select' takes no table. `autoload select "
                    + Words.shellWord(extraction.spec().name()) + " --all` lists them.");
        }
    }

    /** Reports an error for each missing table that is named without a wildcard, and tells whether there was one. */
    private boolean reportAskedFor() {
        List<String> names =
                tables.stream().flatMap(table -> table.names().stream()).toList();
        Map<String, Origin> missing = new LinkedHashMap<>();
        for (Wildcard pattern : extraction.selection().includedTables()) {
            if (pattern.isPlain() && names.stream().noneMatch(pattern::matches)) {
                missing.putIfAbsent(pattern.text(), extraction.spec().settings().origin(SourceKeys.SELECT));
            }
        }
        for (SourceSpec.Rule rule : extraction.spec().rules()) {
            if (rule.tables().isPlain() && !rule.matches(names)) {
                missing.putIfAbsent(rule.tables().text(), rule.origin());
            }
        }
        missing.forEach((name, origin) ->
                extraction.fail(ErrorCode.SOURCE_NOT_READY.problem("The database has no table '" + name + "', which "
                        + origin.place() + " names, or its user may not see it." + adviceFor(name))));
        return !missing.isEmpty();
    }

    private String adviceFor(String name) {
        return tables.stream().anyMatch(table -> table.schema().equals(name))
                ? " In 'select' a dot leads to a column: write " + name + "-<table>."
                : Suggestions.offer(
                        name, tables.stream().map(CatalogTable::shortName).toList());
    }

    private void reportIdleTypes(SourceSpec.Rule rule) {
        List<String> columns = tables.stream()
                .filter(table -> rule.matches(table.names()))
                .flatMap(table -> table.columnNames().stream())
                .toList();
        for (String name : rule.settings().get(SourceKeys.TYPES).keySet()) {
            Wildcard pattern = Wildcard.of(name);
            if (pattern.isPlain() && columns.stream().noneMatch(pattern::matches)) {
                extraction.warn("'" + name + "' under 'types' in "
                        + rule.origin().place() + " matches no column." + Suggestions.offer(name, columns));
            }
        }
    }

    private void reportVanished() throws IOException {
        Set<String> present = tables.stream().map(CatalogTable::toString).collect(Collectors.toSet());
        for (Map.Entry<String, JsonNode> known :
                extraction.checkpoint().member("tables").properties()) {
            String name = known.getKey();
            if (present.contains(name)) {
                continue;
            }
            Optional<CatalogTable> meant = tables.stream()
                    .filter(table -> table.names().contains(name))
                    .findFirst();
            if (meant.isPresent()) {
                extraction.warn("The state's member '" + name + "' has no effect, since the state calls that table '"
                        + meant.get() + "'. Mend it with `autoload state set`.");
            } else if (extraction.selection().includes(Selection.namesOf(name))) {
                extraction.warn(
                        name
                                + " was extracted before, and is no longer there for the connection's user. Its target stays as it is. If that is meant, exclude it in 'select'.");
            }
        }
    }
}
