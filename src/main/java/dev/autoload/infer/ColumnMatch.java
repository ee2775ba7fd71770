package dev.autoload.infer;

import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Words;
import dev.autoload.spec.Attribute;
import dev.autoload.type.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which of a file's columns, or of an object's members, are which of the table's. */
final class ColumnMatch {
    private final List<Source> sources = new ArrayList<>();
    private final List<Target> targets;
    private final @Nullable Source[] matched;
    private final Set<String> takenKeys = new HashSet<>();

    /**
     * @param position from 1
     * @param specName what a spec would call it
     */
    record Source(String key, int position, String specName, Shown shown) {
        String suggestedName() {
            String plain = Names.snakeCase(key.equals(Shown.XML_TEXT) ? Shown.TEXT_MEMBER : specName);
            // Singer's own columns are known by their underscore, which also keeps them apart from the stream's.
            return plain.isEmpty() ? "column_" + position : specName.startsWith("_sdc_") ? "_" + plain : plain;
        }
    }

    record Target(String name, String finalName, List<String> aliases) {}

    /** Throws {@code FILE_AMBIGUOUS_COLUMN}. Only the root of a file can go by position. */
    ColumnMatch(List<Target> targets, Shown parent, FileEvidence file, ValueRules rules) {
        this.targets = targets;
        this.matched = new Source[targets.size()];
        boolean byPosition = parent == file.root() && file.goesByPosition();
        Map<String, Shown> members = parent.membersAndText(file.isXml());
        members.forEach((key, shown) -> {
            int position = sources.size() + 1;
            String name = file.isXml() ? xmlSpecName(key, members) : shown.name;
            sources.add(new Source(key, position, byPosition ? "column_" + position : name, shown));
        });
        if (byPosition || hasSameNamesInOrder()) {
            IntStream.range(0, Math.min(sources.size(), targets.size())).forEach(i -> pair(sources.get(i), i));
            return;
        }
        pairBy(source -> source.shown().name, target -> List.of(target.name()), true);
        if (file.isXml()) {
            pairXmlNames(rules);
        }
        pairBy(Source::specName, Target::aliases, false);
        pairBy(source -> Names.looseKey(source.suggestedName()), ColumnMatch::looseKeys, false);
    }

    /** Of attributes that are no scripts. */
    static ColumnMatch of(List<Attribute> attributes, Shown parent, FileEvidence file, ValueRules rules) {
        List<Target> targets = attributes.stream()
                .map(attribute -> new Target(attribute.name(), attribute.finalName(), attribute.aliases()))
                .toList();
        return new ColumnMatch(targets, parent, file, rules);
    }

    @Nullable
    Source sourceOf(int target) {
        return matched[target];
    }

    List<Source> unknown() {
        return sources.stream()
                .filter(source -> !takenKeys.contains(source.key()))
                .toList();
    }

    List<String> missing() {
        return IntStream.range(0, matched.length)
                .filter(i -> matched[i] == null)
                .mapToObj(i -> targets.get(i).finalName())
                .toList();
    }

    void refuseWrongTable() {
        int shared = takenKeys.size();
        if (shared * 2 < sources.size() && shared * 2 < targets.size()) {
            throw new AutoloadException(
                    ErrorCode.FILE_WRONG_TABLE,
                    "The file looks like another table's: of its " + Words.count(sources.size(), "column") + ", "
                            + shared + " are among this table's " + targets.size()
                            + ". Rename the file, or if its columns were renamed, give the spec's attributes `aliases`.");
        }
    }

    private boolean hasSameNamesInOrder() {
        boolean same = sources.size() == targets.size();
        for (int i = 0; same && i < sources.size(); i++) {
            same = sources.get(i).shown().name.equals(targets.get(i).name());
        }
        return same;
    }

    // An XML attribute goes by its plain name unless a child has that name too.
    private static String xmlSpecName(String key, Map<String, Shown> members) {
        String plain = plainXmlName(key);
        boolean collides =
                members.containsKey(plain) || (key.equals(Shown.XML_TEXT) && members.containsKey("@" + plain));
        return collides ? key : plain;
    }

    private static String plainXmlName(String key) {
        return key.equals(Shown.XML_TEXT) ? Shown.TEXT_MEMBER : key.substring(key.startsWith("@") ? 1 : 0);
    }

    private void pairXmlNames(ValueRules rules) {
        pairBy(
                source -> source.key().equals(Shown.XML_TEXT)
                        ? "_VALUE"
                        : source.key().replace('@', '_'),
                target -> List.of(target.name().replaceFirst("^(_?)[^:]*:", "$1")),
                false);
        pairBy(Source::specName, target -> List.of(target.name()), false);
        // In a generated spec the plain name may have stood for either of the two.
        for (Source source : rules.lossless() ? unknown() : List.<Source>of()) {
            String plain = plainXmlName(source.key());
            if (!plain.equals(source.key()) && (takenKeys.contains(plain) || takenKeys.contains("@" + plain))) {
                throw new AutoloadException(
                        ErrorCode.FILE_AMBIGUOUS_COLUMN,
                        "Both '" + source.key() + "' and another '" + plain + "' could be the table's '" + plain
                                + "'. Give the spec an attribute named \"" + source.key()
                                + "\", by renaming that one or by adding another.");
            }
        }
    }

    private static List<String> looseKeys(Target target) {
        return Stream.concat(Stream.of(target.name(), target.finalName()), target.aliases().stream())
                .map(Names::looseKey)
                .distinct()
                .toList();
    }

    /** With {@code inOrder}, a name that both sides repeat as often pairs first with first. */
    private void pairBy(
            Function<Source, String> sourceKey, Function<Target, List<String>> targetKeys, boolean inOrder) {
        if (takenKeys.size() == Math.min(sources.size(), targets.size())) {
            return;
        }
        Map<String, List<Integer>> open = new HashMap<>();
        for (int i = 0; i < matched.length; i++) {
            for (String key : matched[i] == null ? targetKeys.apply(targets.get(i)) : List.<String>of()) {
                open.computeIfAbsent(key, unused -> new ArrayList<>()).add(i);
            }
        }
        unknown().stream()
                .collect(Collectors.groupingBy(sourceKey, LinkedHashMap::new, Collectors.toList()))
                .forEach((key, alike) -> pairAll(key, alike, open.getOrDefault(key, List.of()), inOrder));
    }

    private void pairAll(String key, List<Source> alike, List<Integer> candidates, boolean inOrder) {
        boolean even = alike.size() == candidates.size() && (inOrder || alike.size() == 1);
        if (candidates.isEmpty() || (!even && key.isBlank())) {
            return;
        }
        for (int i = 0; i < alike.size(); i++) {
            Source rival = even ? matched[candidates.get(i)] : null;
            if (!even || rival != null) {
                throw ambiguous(rival == null ? alike : List.of(rival, alike.get(i)), candidates);
            }
            pair(alike.get(i), candidates.get(i));
        }
    }

    private void pair(Source source, int target) {
        matched[target] = source;
        takenKeys.add(source.key());
    }

    private AutoloadException ambiguous(List<Source> alike, List<Integer> candidates) {
        return new AutoloadException(
                ErrorCode.FILE_AMBIGUOUS_COLUMN,
                "It is unclear how the file's "
                        + Findings.listed(alike.stream()
                                .map(source -> source.shown().name)
                                .toList())
                        + " and the table's "
                        + Findings.listed(candidates.stream()
                                .map(i -> targets.get(i).finalName())
                                .toList())
                        + " belong together. Make the names in the file and in the spec agree exactly.");
    }
}
