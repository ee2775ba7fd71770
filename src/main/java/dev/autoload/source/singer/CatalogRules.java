package dev.autoload.source.singer;

import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Problem;
import dev.autoload.problem.Words;
import dev.autoload.source.Extraction;
import dev.autoload.source.Offer;
import dev.autoload.spec.source.SourceSpec;
import dev.autoload.spec.source.TapKeys;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes the source's rules into a catalog, and tells what comes of them. */
record CatalogRules(Extraction extraction, TapCatalog catalog) {
    /** A stream whose rules cannot be followed is deselected, and its offer has the problem. */
    static List<Offer> apply(Extraction extraction, TapCatalog catalog) {
        CatalogRules rules = new CatalogRules(extraction, catalog);
        rules.warnOfIdlePatterns();
        return catalog.entries().stream().map(rules::apply).toList();
    }

    private void warnOfIdlePatterns() {
        List<String> names = catalog.entries().stream()
                .flatMap(entry -> entry.names().stream())
                .toList();
        SourceSpec spec = extraction.spec();
        String advice = " matches no stream. `autoload select " + Words.shellWord(spec.name()) + " --all` lists them.";
        extraction
                .selection()
                .idlePatterns(names)
                .forEach(pattern -> extraction.warn("The pattern '" + pattern + "' of `select`" + advice));
        spec.rules().stream()
                .filter(rule -> !rule.matches(names))
                .forEach(rule -> extraction.warn(
                        rule.origin().place() + ": The rule '" + rule.tables().text() + "'" + advice));
    }

    private Offer apply(CatalogEntry entry) {
        StreamRules rules = new StreamRules(extraction, catalog, entry);
        SchemaShape.Members all = JsonSchema.columnsOf(entry.schema());
        Problem problem = rules.isSelected() ? problemOf(rules, all) : null;
        boolean isRead = rules.isSelected() && rules.isWanted() && problem == null;
        if (!catalog.isUsers() && rules.isSelected()) {
            rules.statedMethod().ifPresent(method -> entry.setOfStream(CatalogEntry.METHOD, method));
            rules.statedCursor().forEach(column -> entry.setOfStream(CatalogEntry.CURSOR, column));
            rules.statedKey().ifPresent(entry::setKey);
        }
        List<String> key = rules.statedKey().orElse(entry.key());
        SchemaShape.Members selected = rules.select(all, key);
        Map<List<String>, SchemaShape> fields = new LinkedHashMap<>();
        flatten(all, List.of(), fields);
        boolean inSchemaToo = extraction.setting(TapKeys.CATALOG_FLAG) == TapKeys.CatalogFlag.PROPERTIES;
        if (!catalog.isUsers() || !isRead) {
            entry.select(List.of(), isRead, inSchemaToo);
        }
        if (!catalog.isUsers()) {
            Set<List<String>> paths = new LinkedHashSet<>(fields.keySet());
            paths.addAll(entry.describedPaths());
            paths.remove(List.<String>of());
            paths.forEach(path -> entry.select(path, isRead && rules.keeps(selected, path, key), inSchemaToo));
        }
        if (isRead) {
            warnOfSurprises(entry, rules, fields, selected, key);
        }
        // The fields now get the types that rules give.
        flatten(selected, List.of(), fields);
        List<Offer.Column> columns = fields.keySet().stream()
                .map(path -> new Offer.Column(
                        String.join(".", path),
                        typeOf(Objects.requireNonNull(fields.get(path))),
                        rules.keeps(selected, path, key),
                        rules.whyKept(path, key)
                                .orElse(
                                        entry.inclusion(path).equals(StreamRules.UNSUPPORTED)
                                                ? StreamRules.UNSUPPORTED
                                                : "")))
                .toList();
        return new Offer(rules.id(), rules.isSelected(), methodOf(entry), rules.target(), columns, problem);
    }

    private @Nullable Problem problemOf(StreamRules rules, SchemaShape.Members all) {
        List<String> cursor = catalog.isUsers() ? List.of() : rules.statedCursor();
        String advice = " Correct its rule under `tables` in "
                + extraction.spec().origin().name() + ".";
        if (cursor.size() > 1) {
            return ErrorCode.SOURCE_NOT_READY.problem("A tap's stream has one column for a `cursor`." + advice);
        }
        return Stream.concat(cursor.stream(), rules.statedKey().orElse(List.of()).stream())
                .filter(column -> !all.members().isEmpty() && !all.members().containsKey(column))
                .findFirst()
                .map(column -> ErrorCode.SOURCE_NOT_READY.problem("The stream has no column '" + column + "' to be its "
                        + (cursor.contains(column) ? "`cursor`." : "`key`.") + advice))
                .orElse(null);
    }

    private void warnOfSurprises(
            CatalogEntry entry,
            StreamRules rules,
            Map<List<String>, SchemaShape> fields,
            SchemaShape.Members selected,
            List<String> key) {
        Consumer<String> warn = message -> extraction.warn(rules.target(), message);
        if (rules.statedMethod().isPresent() && !rules.statedMethod().equals(entry.method())) {
            warn.accept((catalog.isUsers() ? "Your catalog" : "The tap")
                    + " decides the stream's method, so the rule for it has no effect.");
        }
        fields.forEach((path, shape) -> {
            String name = String.join(".", path);
            Optional<String> why = rules.whyKept(path, key);
            if (why.isPresent() && rules.isExcluded(path) && rules.keeps(selected, path, key)) {
                warn.accept("'" + name + "' is excluded, and is kept all the same (" + why.get() + ")."
                        + (why.get().equals(StreamRules.KEY)
                                ? ""
                                : " To leave it out of the table, set `ignore: true` on it in the table's spec."));
            } else if (path.size() == 1
                    && shape instanceof SchemaShape.Members members
                    && rules.isIncluded(path)
                    && selected.leftOut().contains(name)
                    && members.members().keySet().stream()
                            .noneMatch(member -> rules.isExcluded(StreamRules.under(path, member)))) {
                warn.accept(
                        "'" + name + "' is left out, since none of its fields is selected. To take them all, select \""
                                + rules.id() + "." + name + ".*\".");
            }
        });
    }

    private static void flatten(
            SchemaShape.Members members, List<String> parent, Map<List<String>, SchemaShape> fields) {
        members.members().forEach((name, shape) -> {
            fields.put(StreamRules.under(parent, name), shape);
            if (shape instanceof SchemaShape.Members nested) {
                flatten(nested, StreamRules.under(parent, name), fields);
            }
        });
    }

    private static String typeOf(SchemaShape shape) {
        if (shape instanceof SchemaShape.Members) {
            return "struct";
        }
        return shape instanceof SchemaShape.Any ? "string (JSON)" : shape.type().toString();
    }

    private static String methodOf(CatalogEntry entry) {
        return entry.method()
                .map(method -> switch (method) {
                    case StreamRules.FULL_TABLE -> "FULL";
                    case StreamRules.INCREMENTAL -> "KEY";
                    case StreamRules.LOG_BASED -> "LOG";
                    default -> method;
                })
                .orElse("as the tap decides");
    }
}
