package dev.autoload.infer;

import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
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
import org.jspecify.annotations.Nullable;

/** Pairs a file's own columns with a table's, by position or by name. */
final class ColumnPairing {
    private final List<FileColumn> sources;
    private final List<TableColumn> targets;
    private final @Nullable FileColumn[] matched;
    private final Set<String> takenKeys = new HashSet<>();

    ColumnPairing(List<FileColumn> sources, List<TableColumn> targets) {
        this.sources = sources;
        this.targets = targets;
        this.matched = new FileColumn[targets.size()];
    }

    @Nullable
    FileColumn sourceOf(int target) {
        return matched[target];
    }

    int pairCount() {
        return takenKeys.size();
    }

    List<FileColumn> unpaired() {
        return sources.stream()
                .filter(source -> !takenKeys.contains(source.key()))
                .toList();
    }

    private IntStream unpairedTargets() {
        return IntStream.range(0, matched.length).filter(i -> matched[i] == null);
    }

    /** A folder's column takes no position, unless a written list has a name for each of the file's fields. */
    void pairByPosition(List<FolderColumn> ofPath) {
        boolean isInferred = targets.stream().anyMatch(target -> target.name().equals("column_1"));
        boolean hasAll = !isInferred && sources.size() >= targets.size();
        int next = 0;
        for (int i = 0; i < targets.size() && next < sources.size(); i++) {
            TableColumn target = targets.get(i);
            if (hasAll || ofPath.stream().noneMatch(folder -> target.answersTo(folder.name()))) {
                pair(sources.get(next++), i);
            }
        }
    }

    /** Tries exact names first, and then ever looser likenesses. Throws {@code FILE_AMBIGUOUS_COLUMN}. */
    void pairByName(FileEvidence file, ValueRules rules) {
        List<String> names = sources.stream().map(FileColumn::name).toList();
        if (names.equals(targets.stream().map(TableColumn::name).toList())) {
            IntStream.range(0, sources.size()).forEach(i -> pair(sources.get(i), i));
            return;
        }
        pairBy(FileColumn::name, target -> List.of(target.name()), true);
        if (file.isXml()) {
            pairXmlNames(rules);
        }
        pairBy(FileColumn::specName, TableColumn::aliases, false);
        pairBy(FileColumn::looseKey, TableColumn::looseKeys, false);
        pairByStatedAliases();
        if (rules.lossless() && file.standing() == FileEvidence.Standing.LOADED_BEFORE) {
            pairAsLoaded();
        }
    }

    /** Pairs each unknown column with the one that the file says it used to be. */
    private void pairByStatedAliases() {
        for (FileColumn source : unpaired()) {
            List<String> aliases = source.shown().facts.aliases();
            if (!aliases.isEmpty()) {
                List<String> formerKeys = aliases.stream().map(Names::looseKey).toList();
                // A table may have gained a column for each earlier name. The last of them is the latest.
                unpairedTargets()
                        .filter(i -> targets.get(i).looseKeys().stream().anyMatch(formerKeys::contains))
                        .max()
                        .ifPresent(i -> pair(source, i));
            }
        }
    }

    /**
     * A spec that evolves has every column of a loaded file. So where one name is the other without its signs, as
     * "Amount" is of "Amount ($)", the file was loaded with the two as one column, and a rebuild must keep its values.
     */
    private void pairAsLoaded() {
        for (FileColumn source : unpaired()) {
            String bare = Names.bareKey(source.specName());
            unpairedTargets()
                    .filter(i -> !bare.isEmpty()
                            && Names.bareKey(targets.get(i).name()).equals(bare))
                    .filter(i -> source.looseKey().equals(bare)
                            || targets.get(i).looseKeys().contains(bare))
                    .findFirst()
                    .ifPresent(i -> pair(source, i));
        }
    }

    private void pairXmlNames(ValueRules rules) {
        pairBy(
                source -> source.key().equals(ColumnEvidence.XML_TEXT)
                        ? "_VALUE"
                        : source.key().replace('@', '_'),
                target -> List.of(target.name().replaceFirst("^(_?)[^:]*:", "$1")),
                false);
        pairBy(FileColumn::specName, target -> List.of(target.name()), false);
        // In a generated spec the plain name may have stood for either of the two.
        for (FileColumn source : rules.lossless() ? unpaired() : List.<FileColumn>of()) {
            String plain = FileColumn.plainXmlName(source.key());
            if (!plain.equals(source.key()) && (takenKeys.contains(plain) || takenKeys.contains("@" + plain))) {
                throw ErrorCode.FILE_AMBIGUOUS_COLUMN.exception(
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
            Function<FileColumn, String> sourceKey, Function<TableColumn, List<String>> targetKeys, boolean inOrder) {
        if (takenKeys.size() == Math.min(sources.size(), targets.size())) {
            return;
        }
        Map<String, List<Integer>> open = new HashMap<>();
        for (int i = 0; i < matched.length; i++) {
            for (String key : matched[i] == null ? targetKeys.apply(targets.get(i)) : List.<String>of()) {
                open.computeIfAbsent(key, unused -> new ArrayList<>()).add(i);
            }
        }
        unpaired().stream()
                .collect(Collectors.groupingBy(sourceKey, LinkedHashMap::new, Collectors.toList()))
                .forEach((key, alike) -> pairAll(key, alike, open.getOrDefault(key, List.of()), inOrder));
    }

    private void pairAll(String key, List<FileColumn> alike, List<Integer> candidates, boolean inOrder) {
        boolean even = alike.size() == candidates.size() && (inOrder || alike.size() == 1);
        if (candidates.isEmpty() || (!even && key.isBlank())) {
            return;
        }
        if (!even && !(inOrder && isOneList(alike, candidates))) {
            throw ambiguous(alike, candidates);
        }
        for (int i = 0; i < Math.min(alike.size(), candidates.size()); i++) {
            FileColumn rival = matched[candidates.get(i)];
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
    private boolean isOneList(List<FileColumn> alike, List<Integer> candidates) {
        int start = alike.get(0).position() - 1;
        int first = candidates.get(0);
        if (alike.get(alike.size() - 1).position() - start != alike.size()) {
            return false;
        }
        boolean isSideBySide = candidates.size() == 1 || candidates.get(1) == first + 1;
        boolean isInPlace = (start == 0 || first == 0)
                ? start == first
                : sources.get(start - 1).name().equals(targets.get(first - 1).name());
        return isSideBySide || isInPlace;
    }

    private void pair(FileColumn source, int target) {
        matched[target] = source;
        takenKeys.add(source.key());
    }

    private AutoloadException ambiguous(List<FileColumn> alike, List<Integer> candidates) {
        List<String> inFile = alike.stream().map(FileColumn::name).toList();
        List<String> inTable =
                candidates.stream().map(i -> targets.get(i).finalName()).toList();
        return ErrorCode.FILE_AMBIGUOUS_COLUMN.exception(
                "It is unclear how the file's " + FileNotices.listed(inFile) + " and the table's "
                        + FileNotices.listed(inTable)
                        + " belong together. Make the names in the file and in the spec agree exactly.");
    }
}
