package dev.autoload.infer;

import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Words;
import dev.autoload.spec.Attribute;
import dev.autoload.type.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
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
    private final Map<Integer, FolderColumn> folders = new HashMap<>();
    private final List<Source> unknownFolders = new ArrayList<>();
    private final KeySpellings spellings;

    /**
     * @param position from 1
     * @param specName what a spec would call it
     * @param folder null for a column of the file itself
     */
    record Source(
            String key,
            int position,
            String specName,
            ColumnEvidence shown,
            @Nullable FolderColumn folder) {
        /** What an alias and a message call it, which is never blank. */
        String label() {
            return specName.isBlank() ? suggestedName() : specName;
        }

        /** Returns the column's name and the aliases that an Avro file gives it, or nothing if it has no aliases. */
        List<String> statedNames() {
            List<String> aliases = shown.facts.aliases();
            return aliases.isEmpty()
                    ? aliases
                    : Stream.concat(Stream.of(specName), aliases.stream()).toList();
        }

        String looseKey() {
            String own = Names.looseKey(key.equals(ColumnEvidence.XML_TEXT) ? ColumnEvidence.TEXT_MEMBER : specName);
            return own.isEmpty() ? Names.looseKey(suggestedName()) : own;
        }

        String suggestedName() {
            String plain = Names.snakeCase(key.equals(ColumnEvidence.XML_TEXT) ? ColumnEvidence.TEXT_MEMBER : specName);
            // Singer's own columns are known by their underscore, which also keeps them apart from the stream's.
            return plain.isEmpty() ? "column_" + position : specName.startsWith("_sdc_") ? "_" + plain : plain;
        }
    }

    record Target(String name, String finalName, List<String> aliases) {
        static Target of(Attribute attribute) {
            return new Target(attribute.name(), attribute.finalName(), attribute.aliases());
        }

        Target withAliases(List<String> more) {
            return new Target(
                    name,
                    finalName,
                    Stream.concat(aliases.stream(), more.stream()).distinct().toList());
        }

        /** A final name that is only the name without its signs does not count: "margin" is not "margin %". */
        List<String> looseKeys() {
            String stem = Names.snakeCase(name).isEmpty() ? "column" : Names.snakeCase(name);
            boolean dropsSigns = Names.hasSigns(name) && finalName.matches(Pattern.quote(stem) + "(_\\d+)?");
            return Stream.concat(dropsSigns ? Stream.of(name) : Stream.of(name, finalName), aliases.stream())
                    .map(Names::looseKey)
                    .distinct()
                    .toList();
        }
    }

    /** Between two columns that kept their order: those that the file lacks, and the unknown ones that it has there. */
    record Gap(List<Target> gone, List<Source> come) {}

    /** Throws {@code FILE_AMBIGUOUS_COLUMN}. Only the root of a file can go by position. */
    ColumnMatch(List<Target> targets, ColumnEvidence parent, FileEvidence file, ValueRules rules) {
        this.targets = targets;
        this.matched = new Source[targets.size()];
        boolean byPosition = parent == file.root() && file.goesByPosition();
        this.spellings = KeySpellings.of(parent, targets, file);
        Map<String, ColumnEvidence> members = spellings.members();
        members.forEach((key, shown) -> {
            int position = sources.size() + 1;
            String name = file.isXml() ? xmlSpecName(key, members) : shown.name;
            sources.add(new Source(key, position, byPosition ? "column_" + position : name, shown, null));
        });
        List<FolderColumn> ofPath = parent == file.root() && parent.hasColumns() ? file.folders() : List.of();
        if (byPosition) {
            pairByPosition(ofPath);
        } else if (hasSameNamesInOrder()) {
            IntStream.range(0, sources.size()).forEach(i -> pair(sources.get(i), i));
        } else {
            pairByName(file, rules);
        }
        ofPath.forEach(folder -> place(folder, rules));
    }

    private void pairByName(FileEvidence file, ValueRules rules) {
        pairBy(source -> source.shown().name, target -> List.of(target.name()), true);
        if (file.isXml()) {
            pairXmlNames(rules);
        }
        pairBy(Source::specName, Target::aliases, false);
        pairBy(Source::looseKey, Target::looseKeys, false);
        pairByStatedAliases();
        if (rules.lossless() && file.standing() == FileEvidence.Standing.LOADED_BEFORE) {
            pairAsLoaded();
        }
    }

    /** Pairs each unknown column with the one that the file says it used to be. */
    private void pairByStatedAliases() {
        for (Source source : unknownInFile()) {
            List<String> aliases = source.shown().facts.aliases();
            if (aliases.isEmpty()) {
                continue;
            }
            List<String> formerKeys = aliases.stream().map(Names::looseKey).toList();
            List<Integer> candidates = IntStream.range(0, matched.length)
                    .filter(i -> matched[i] == null
                            && !Collections.disjoint(formerKeys, targets.get(i).looseKeys()))
                    .boxed()
                    .toList();
            // A table may have gained a column for each earlier name. The last of them is the latest.
            if (!candidates.isEmpty()) {
                pair(source, candidates.get(candidates.size() - 1));
            }
        }
    }

    /**
     * A spec that evolves has every column of a loaded file. So where one name is the other without its signs, as
     * "Amount" is of "Amount ($)", the file was loaded with the two as one column, and a rebuild must keep its values.
     */
    private void pairAsLoaded() {
        for (Source source : unknownInFile()) {
            String bare = Names.bareKey(source.specName());
            IntStream.range(0, matched.length)
                    .filter(i -> matched[i] == null && !bare.isEmpty())
                    .filter(i -> Names.bareKey(targets.get(i).name()).equals(bare))
                    .filter(i -> source.looseKey().equals(bare)
                            || targets.get(i).looseKeys().contains(bare))
                    .findFirst()
                    .ifPresent(i -> pair(source, i));
        }
    }

    /** A folder's column takes no position, unless a written list has a name for each of the file's fields. */
    private void pairByPosition(List<FolderColumn> ofPath) {
        boolean isInferred = targets.stream().anyMatch(target -> target.name().equals("column_1"));
        boolean hasAll = !isInferred && sources.size() >= targets.size();
        int next = 0;
        for (int i = 0; i < targets.size() && next < sources.size(); i++) {
            Target target = targets.get(i);
            if (hasAll || ofPath.stream().noneMatch(folder -> isFor(folder, target))) {
                pair(sources.get(next++), i);
            }
        }
    }

    /** The file's own column of that name comes first, and the folder then only serves the records that lack it. */
    private void place(FolderColumn folder, ValueRules rules) {
        int position = sources.size() + unknownFolders.size() + 1;
        Source source = new Source(folder.name(), position, folder.name(), folder.shown(rules), folder);
        OptionalInt target = IntStream.concat(
                        IntStream.range(0, matched.length)
                                .filter(i -> folder.isNamed(targets.get(i).name())),
                        IntStream.range(0, matched.length).filter(i -> isFor(folder, targets.get(i))))
                .findFirst();
        if (target.isPresent()) {
            folders.put(target.getAsInt(), folder);
            matched[target.getAsInt()] = Objects.requireNonNullElse(matched[target.getAsInt()], source);
        } else if (sources.stream().noneMatch(own -> folder.isNamed(own.specName()))) {
            unknownFolders.add(source);
        }
    }

    static boolean isFor(FolderColumn folder, Target target) {
        return target.looseKeys().contains(Names.looseKey(folder.name()));
    }

    /** Of attributes that are no scripts. */
    static ColumnMatch of(List<Attribute> attributes, ColumnEvidence parent, FileEvidence file, ValueRules rules) {
        List<Target> targets = attributes.stream().map(Target::of).toList();
        return new ColumnMatch(targets, parent, file, rules);
    }

    @Nullable
    Source sourceOf(int target) {
        return matched[target];
    }

    /** Returns the other spellings of the key under which the file has this column. */
    List<String> otherKeysOf(int target) {
        Source source = matched[target];
        return source == null ? List.of() : spellings.otherKeys().getOrDefault(source.key(), List.of());
    }

    @Nullable
    FolderColumn folderOf(int target) {
        return folders.get(target);
    }

    /** Those of the file, and then those of its folders. */
    List<Source> unknown() {
        return Stream.concat(unknownInFile().stream(), unknownFolders.stream()).toList();
    }

    List<Source> unknownInFolders() {
        return unknownFolders;
    }

    List<Source> unknownInFile() {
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

    /**
     * Where unknown columns stand in the place of missing ones; nowhere if the others have moved. A spec gains its
     * attributes at the end, wherever the file had them, so a few of its last ones may be out of order.
     */
    List<Gap> gaps() {
        List<Source> unknown = unknownInFile();
        if (unknown.isEmpty()) {
            return List.of();
        }
        List<Gap> gaps = new ArrayList<>();
        List<Target> gone = new ArrayList<>();
        int after = 0;
        for (int i = 0; i < matched.length; i++) {
            Source source = matched[i];
            if (source == null) {
                gone.add(targets.get(i));
            } else if (source.folder() == null) {
                if (source.position() < after) {
                    break;
                }
                gaps.add(gap(gone, unknown, after, source.position()));
                gone.clear();
                after = source.position();
            }
        }
        int inOrder = gaps.size();
        gaps.add(gap(gone, unknown, after, Integer.MAX_VALUE));
        return inOrder < takenKeys.size() && inOrder * 2 <= takenKeys.size()
                ? List.of()
                : gaps.stream().filter(gap -> !gap.come().isEmpty()).toList();
    }

    // A blank name over no values is what a stray separator leaves.
    private static Gap gap(List<Target> gone, List<Source> unknown, int after, int before) {
        return new Gap(
                List.copyOf(gone),
                gone.isEmpty()
                        ? List.of()
                        : unknown.stream()
                                .filter(source -> source.position() > after && source.position() < before)
                                .filter(source -> !source.specName().isBlank()
                                        || !source.shown().holdsOnlyNulls())
                                .toList());
    }

    void refuseWrongTable() {
        int shared = takenKeys.size();
        long fromFolders = Arrays.stream(matched)
                .filter(source -> source != null && source.folder() != null)
                .count();
        if (shared * 2 < sources.size() && shared * 2L < targets.size() - fromFolders) {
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
    private static String xmlSpecName(String key, Map<String, ColumnEvidence> members) {
        String plain = plainXmlName(key);
        boolean collides =
                members.containsKey(plain) || (key.equals(ColumnEvidence.XML_TEXT) && members.containsKey("@" + plain));
        return collides ? key : plain;
    }

    private static String plainXmlName(String key) {
        return key.equals(ColumnEvidence.XML_TEXT)
                ? ColumnEvidence.TEXT_MEMBER
                : key.substring(key.startsWith("@") ? 1 : 0);
    }

    private void pairXmlNames(ValueRules rules) {
        pairBy(
                source -> source.key().equals(ColumnEvidence.XML_TEXT)
                        ? "_VALUE"
                        : source.key().replace('@', '_'),
                target -> List.of(target.name().replaceFirst("^(_?)[^:]*:", "$1")),
                false);
        pairBy(Source::specName, target -> List.of(target.name()), false);
        // In a generated spec the plain name may have stood for either of the two.
        for (Source source : rules.lossless() ? unknownInFile() : List.<Source>of()) {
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

    /**
     * Pairs the unmatched columns whose keys are equal. With {@code inOrder}, a repeated name pairs first with first,
     * where the repeats can only be the same columns.
     */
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
        unknownInFile().stream()
                .collect(Collectors.groupingBy(sourceKey, LinkedHashMap::new, Collectors.toList()))
                .forEach((key, alike) -> pairAll(key, alike, open.getOrDefault(key, List.of()), inOrder));
    }

    private void pairAll(String key, List<Source> alike, List<Integer> candidates, boolean inOrder) {
        boolean even = alike.size() == candidates.size() && (inOrder || alike.size() == 1);
        if (candidates.isEmpty() || (!even && key.isBlank())) {
            return;
        }
        if (!even && !(inOrder && isOneList(alike, candidates))) {
            throw ambiguous(alike, candidates);
        }
        for (int i = 0; i < Math.min(alike.size(), candidates.size()); i++) {
            Source rival = matched[candidates.get(i)];
            if (rival != null) {
                throw ambiguous(List.of(rival, alike.get(i)), candidates);
            }
            pair(alike.get(i), candidates.get(i));
        }
    }

    /**
     * Returns whether the repeats are one list, written side by side as often as it needs. A spec gains later repeats
     * at its end, so there they may stand apart, if the file has its own where the table has the first.
     */
    private boolean isOneList(List<Source> alike, List<Integer> candidates) {
        int start = alike.get(0).position() - 1;
        int first = candidates.get(0);
        if (alike.get(alike.size() - 1).position() - start != alike.size()) {
            return false;
        }
        boolean isSideBySide = candidates.size() == 1 || candidates.get(1) == first + 1;
        boolean isInPlace = (start == 0 || first == 0)
                ? start == first
                : sources.get(start - 1)
                        .shown()
                        .name
                        .equals(targets.get(first - 1).name());
        return isSideBySide || isInPlace;
    }

    private void pair(Source source, int target) {
        matched[target] = source;
        takenKeys.add(source.key());
    }

    private AutoloadException ambiguous(List<Source> alike, List<Integer> candidates) {
        return new AutoloadException(
                ErrorCode.FILE_AMBIGUOUS_COLUMN,
                "It is unclear how the file's "
                        + FileNotices.listed(alike.stream()
                                .map(source -> source.shown().name)
                                .toList())
                        + " and the table's "
                        + FileNotices.listed(candidates.stream()
                                .map(i -> targets.get(i).finalName())
                                .toList())
                        + " belong together. Make the names in the file and in the spec agree exactly.");
    }
}
