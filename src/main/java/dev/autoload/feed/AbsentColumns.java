package dev.autoload.feed;

import dev.autoload.convert.FileResult;
import dev.autoload.spec.Attribute;
import dev.autoload.spec.TableSpec;
import dev.autoload.target.TableDefinition;
import dev.autoload.type.Field;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Tells which of a table's columns the files of a batch say nothing about. */
record AbsentColumns(TableSpec spec, TableDefinition definition, List<String> key) {
    /** Returns, for each such column, the indexes of the feeds that lack it. */
    Map<String, List<Integer>> of(List<Feed> feeds, List<FileResult> results) {
        Map<String, List<Integer>> absent = new LinkedHashMap<>();
        List<String> gone = goneFromSpec();
        for (int first = 0, end = 1; first < feeds.size(); first = end++) {
            // The rows of a file and of its corrections share one index.
            List<String> lacking = new ArrayList<>(results.get(first).absentColumns());
            for (; end < feeds.size() && correctsTheOneBefore(feeds, end); end++) {
                lacking.retainAll(results.get(end).absentColumns());
            }
            lacking.addAll(computedOnlyFrom(lacking));
            lacking.addAll(feeds.get(first).kind().isSelfDescribed() ? List.of() : gone);
            for (String name : lacking) {
                Field field = definition.schema().field(name).orElse(null);
                if (field != null && !has(key, name)) {
                    for (int feed = first; feed < end; feed++) {
                        absent.computeIfAbsent(field.name(), unused -> new ArrayList<>())
                                .add(feed);
                    }
                }
            }
        }
        return absent;
    }

    private static boolean correctsTheOneBefore(List<Feed> feeds, int index) {
        Feed feed = feeds.get(index);
        return feed.isCorrection()
                && feed.lineageName().equals(feeds.get(index - 1).lineageName());
    }

    /** Returns the columns whose script reads some of these columns, and no others but the key's. */
    private List<String> computedOnlyFrom(List<String> lacking) {
        List<String> computed = new ArrayList<>();
        for (Attribute attribute : lacking.isEmpty() ? List.<Attribute>of() : spec.columns()) {
            String script = attribute.script();
            if (script != null) {
                List<String> inputs = spec.columns().stream()
                        .map(Attribute::finalName)
                        .filter(name -> !name.equals(attribute.finalName()) && !has(key, name))
                        .filter(name -> mentions(script, name))
                        .toList();
                if (!inputs.isEmpty() && inputs.stream().allMatch(name -> has(lacking, name) || has(computed, name))) {
                    computed.add(attribute.finalName());
                }
            }
        }
        return computed;
    }

    private static boolean mentions(String script, String name) {
        return Pattern.compile("(?iU)(?<!\\w)" + Pattern.quote(name) + "(?!\\w)")
                .matcher(script.replaceAll("'[^']*'", ""))
                .find();
    }

    /** The table keeps a column that is taken out of the spec. Those with a leading underscore are Autoload's own. */
    private List<String> goneFromSpec() {
        List<String> listed = new ArrayList<>(
                List.of(spec.writeStrategy().startTs(), spec.writeStrategy().endTs()));
        spec.columns().forEach(attribute -> listed.add(attribute.finalName()));
        return definition.schema().names().stream()
                .filter(name -> !name.startsWith("_") && !has(listed, name))
                .toList();
    }

    private static boolean has(List<String> names, String name) {
        return names.stream().anyMatch(name::equalsIgnoreCase);
    }
}
