package dev.autoload.infer;

import dev.autoload.format.FieldFacts;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Words;
import dev.autoload.spec.Attribute;
import dev.autoload.spec.MetadataKeys;
import dev.autoload.spec.TableSpec;
import dev.autoload.spec.write.DraftAttribute;
import dev.autoload.spec.write.SpecChange;
import dev.autoload.type.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Holds a new file in which an unknown column may be a known one under a new name. Loading it would split one column in
 * two, lose its values, or store in the clear what the spec masks. Each check throws {@code FILE_COLUMN_RENAMED}.
 */
final class RenameHolds {
    private static final int MOST_COMMANDS = 6;

    private final boolean holdsRenames;
    private final ValueRules rules;

    RenameHolds(TableSpec spec) {
        this.holdsRenames = spec.get(MetadataKeys.ON_RENAME) == MetadataKeys.OnRename.HOLD;
        this.rules = ValueRules.of(spec);
    }

    /** Checks a file that asks for these changes of a spec with these attributes. */
    void review(List<Attribute> attributes, List<SpecChange> changes, FileEvidence file) {
        if (!mayHold(file)) {
            return;
        }
        List<MemberMatch> matches = MemberMatch.all(attributes, file, rules);
        List<String> added = changes.stream().flatMap(RenameHolds::addedBy).toList();
        if (!added.isEmpty()) {
            reviewPrivate(matches, added, file);
        }
        Set<String> unstored = attributes.stream()
                .filter(Attribute::ignore)
                .map(Attribute::finalName)
                .collect(Collectors.toSet());
        reviewPlaces(matches.get(0).match(), unstored, file);
    }

    /** Checks a file of a table's first batch against the columns of the files before it. */
    void review(ColumnMatch match, FileEvidence file) {
        if (mayHold(file)) {
            reviewPlaces(match, Set.of(), file);
        }
    }

    private static boolean mayHold(FileEvidence file) {
        return file.standing() == FileEvidence.Standing.NEW && !file.selfDescribed();
    }

    private void reviewPlaces(ColumnMatch match, Set<String> unstored, FileEvidence file) {
        if (!holdsRenames || !file.tabular()) {
            return;
        }
        // A spec that does not evolve may leave out many columns of every file, so there the counts must agree.
        List<ColumnGap> gaps = ColumnGap.in(match).stream()
                .filter(gap ->
                        rules.lossless() || gap.gone().size() == gap.come().size())
                .filter(gap -> !gap.gone().stream().map(TableColumn::finalName).allMatch(unstored::contains))
                .toList();
        if (gaps.isEmpty()) {
            return;
        }
        List<String> certain = new ArrayList<>();
        List<String> possible = new ArrayList<>();
        List<String> gone = new ArrayList<>();
        List<String> come = new ArrayList<>();
        for (ColumnGap gap : gaps) {
            List<String> old = gap.gone().stream().map(TableColumn::finalName).toList();
            List<String> now = gap.come().stream().map(FileColumn::label).toList();
            if (old.size() == now.size()) {
                IntStream.range(0, old.size()).forEach(i -> certain.add(option(now.get(i), old.get(i))));
            } else {
                possible.addAll(options(now, old));
            }
            gone.addAll(old);
            come.addAll(now);
        }
        List<String> renames = certain.isEmpty() ? possible : List.of(String.join(" ", certain));
        throw ErrorCode.FILE_COLUMN_RENAMED.exception(
                "The file lacks " + FileNotices.listed(gone) + ", and has " + FileNotices.listed(come)
                        + (gone.size() == 1 ? " in its place." : " in their place.")
                        + ifRenamed(renames, file)
                        + "\nIf not, run " + file.retry("--force") + ", which "
                        + (rules.lossless() ? "adds" : "leaves out") + " what is new."
                        + " `onRename: LOAD` in the spec does so for good.");
    }

    private void reviewPrivate(List<MemberMatch> matches, List<String> added, FileEvidence file) {
        List<String> gone = new ArrayList<>();
        List<String> renames = new ArrayList<>();
        for (MemberMatch members : matches) {
            List<String> old = members.missing().stream()
                    .filter(RenameHolds::isPrivate)
                    .map(attribute -> members.dotted(attribute.finalName()))
                    .toList();
            gone.addAll(old);
            boolean lacksStruct = members.missing().stream().anyMatch(Attribute::isStruct);
            List<String> now = members.match().unknown().stream()
                    .filter(source -> source.shown().objectLine == 0 || lacksStruct)
                    .map(FileColumn::label)
                    .toList();
            renames.addAll(options(now, old));
        }
        if (!gone.isEmpty()) {
            throw heldAsPrivate(
                    "The file lacks " + FileNotices.listed(gone) + ", which the spec keeps private, and "
                            + FileNotices.listed(added) + " would be stored in the clear." + ifRenamed(renames, file),
                    file);
        }
        matches.forEach(members -> reviewTwins(members, file));
    }

    /** A private column that the file has may stand in it under a second name too. */
    private void reviewTwins(MemberMatch members, FileEvidence file) {
        for (MemberMatch.Pair pair : members.pairs()) {
            Attribute attribute = pair.attribute();
            FileColumn known = pair.column();
            if (!isPrivate(attribute)) {
                continue;
            }
            for (FileColumn other : members.match().unknown()) {
                if (isNamedAs(attribute, other)
                        || (known.shown().holdsOnlyNulls() && !other.shown().holdsOnlyNulls())
                        || takeTurns(known.shown(), other.shown(), members.parent(), file)) {
                    throw heldAsPrivate(
                            "'" + members.dotted(other.label()) + "' would be stored in the clear, and may be '"
                                    + members.dotted(attribute.finalName())
                                    + "', which the spec keeps private, under a second name.",
                            file);
                }
            }
        }
    }

    private static boolean isNamedAs(Attribute attribute, FileColumn source) {
        List<String> ofSource = Stream.concat(Stream.of(source.specName()), source.statedNames().stream())
                .map(Names::bareKey)
                .toList();
        return Stream.concat(Stream.of(attribute.name()), attribute.aliases().stream())
                .map(Names::bareKey)
                .anyMatch(key -> !key.isEmpty() && ofSource.contains(key));
    }

    /** Returns whether each record may have just one of the two, as when a name changes within a file. */
    private static boolean takeTurns(
            ColumnEvidence one, ColumnEvidence other, ColumnEvidence parent, FileEvidence file) {
        boolean omitsMembers = file.isXml() || file.isJson();
        return omitsMembers && one.holders > 0 && other.holders > 0 && one.holders + other.holders <= parent.objects;
    }

    private static AutoloadException heldAsPrivate(String doubt, FileEvidence file) {
        return ErrorCode.FILE_COLUMN_RENAMED.exception(
                doubt + "\nTo protect a new column, add it to the spec with `privacy` or `ignore`, and run "
                        + file.retry("") + ".\nIf nothing new is private, run " + file.retry("--force") + ".");
    }

    private static boolean isPrivate(Attribute attribute) {
        return attribute.anyMatch(Attribute::isPrivate);
    }

    private static Stream<String> addedBy(SpecChange change) {
        if (change instanceof SpecChange.AddAttribute add) {
            DraftAttribute added = add.attribute();
            String name = added.name().isBlank() ? added.finalName() : added.name();
            return Stream.of(String.join(".", FieldFacts.pathOf(add.parent(), name)));
        }
        return change instanceof SpecChange.Retype retype
                ? retype.type().members().stream()
                        .map(member -> String.join(".", FieldFacts.pathOf(retype.path(), member.name())))
                : Stream.empty();
    }

    private static List<String> options(List<String> newNames, List<String> oldNames) {
        return newNames.stream()
                .flatMap(now -> oldNames.stream().map(old -> option(now, old)))
                .limit(MOST_COMMANDS)
                .toList();
    }

    private static String option(String newName, String oldName) {
        return "--rename " + Words.shellWord(newName + "=" + oldName);
    }

    private static String ifRenamed(List<String> alternatives, FileEvidence file) {
        return alternatives.isEmpty()
                ? ""
                : alternatives.stream()
                        .limit(MOST_COMMANDS)
                        .map(file::retry)
                        .collect(Collectors.joining(" or ", "\nIf only the name has changed, run ", "."));
    }
}
