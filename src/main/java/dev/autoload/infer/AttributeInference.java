package dev.autoload.infer;

import dev.autoload.format.FieldFacts;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.Problem;
import dev.autoload.problem.Words;
import dev.autoload.spec.Attribute;
import dev.autoload.spec.MetadataKeys;
import dev.autoload.spec.write.DraftAttribute;
import dev.autoload.spec.write.DraftType;
import dev.autoload.type.DataType;
import dev.autoload.type.NamedType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Drafts attributes, to any depth, from what files have shown.
 *
 * @param known the attributes of a spec that is inferred anew, whose names the columns that remain keep
 */
record AttributeInference(
        ValueRules rules, KeyTypes keys, StoredValues stored, TypesByName byName, List<Attribute> known) {
    /** Gathers the columns of a table, or the members of a struct, as file after file adds to them. */
    final class Members {
        private final List<TableColumn> targets = new ArrayList<>();
        private final List<List<Sighting>> sightings = new ArrayList<>();
        private final Set<String> finalNames = new HashSet<>();
        private final List<String> path;
        private final List<Attribute> knownHere;

        /** The path is that of the struct, or empty for the table. */
        Members(List<String> path) {
            List<Attribute> inside = known;
            for (String name : path) {
                inside = inside.stream()
                        .filter(attribute -> attribute.finalName().equals(name))
                        .findFirst()
                        .map(Attribute::attributes)
                        .orElse(List.of());
            }
            this.path = path;
            this.knownHere = inside;
            inside.forEach(attribute -> finalNames.add(attribute.finalName().toLowerCase(Locale.ROOT)));
        }

        ColumnMatch match(Sighting parent) {
            return new ColumnMatch(List.copyOf(targets), parent.shown(), parent.file(), rules);
        }

        void add(Sighting parent, ColumnMatch match) {
            for (int i = 0; i < targets.size(); i++) {
                FileColumn source = match.sourceOf(i);
                if (source != null) {
                    targets.set(i, targets.get(i).withAliases(source.statedNames()));
                    sightings.get(i).add(parent.at(source.shown()));
                }
            }
            Map<String, TableColumn> remaining = new HashMap<>();
            if (!knownHere.isEmpty()) {
                parent.match(knownHere, path)
                        .pairs()
                        .forEach(pair -> remaining.put(pair.column().key(), TableColumn.of(pair.attribute())));
            }
            for (FileColumn source : match.unknown()) {
                TableColumn old = remaining.get(source.key());
                targets.add(
                        old != null
                                        && targets.stream()
                                                .noneMatch(target ->
                                                        target.finalName().equals(old.finalName()))
                                ? old
                                : new TableColumn(
                                        source.specName(), freeName(source, finalNames), source.statedNames()));
                sightings.add(new ArrayList<>(List.of(parent.at(source.shown()))));
            }
        }

        List<DraftAttribute> draft() {
            return IntStream.range(0, targets.size())
                    .mapToObj(
                            i -> attribute(targets.get(i).name(), targets.get(i).finalName(), sightings.get(i), path))
                    .toList();
        }
    }

    /** Takes the name from among those that are free, which are in lower case. */
    static String freeName(FileColumn source, Set<String> taken) {
        String wanted = source.suggestedName();
        String name = wanted;
        for (int repeat = 2; !taken.add(name); repeat++) {
            name = wanted + "_" + repeat;
        }
        return name;
    }

    DraftAttribute attribute(String name, String finalName, List<Sighting> sightings, List<String> parent) {
        TypeChoice choice = choose(sightings, FieldFacts.pathOf(parent, finalName));
        boolean repeats = sightings.stream().anyMatch(sighting -> sighting.shown().repeatLine > 0);
        return new DraftAttribute(
                name, finalName, choice.inLists(repeats ? 1 : 0).type(), choice.reason());
    }

    /** Chooses the type of one occurrence. Whether an XML element repeats is left to the caller. */
    TypeChoice choose(List<Sighting> sightings, List<String> path) {
        List<Sighting> objects = where(sightings, sighting -> sighting.shown().objectLine > 0);
        List<Sighting> arrays = where(sightings, sighting -> sighting.shown().arrayLine > 0);
        boolean declared = sightings.stream().allMatch(sighting -> sighting.shown().declared != null);
        if (declared || (objects.isEmpty() && arrays.isEmpty())) {
            return scalar(sightings, path);
        }
        // The text of an XML element has a place in its struct.
        boolean scalars = where(sightings, sighting -> !sighting.scalars().holdsNoValue()).stream()
                .anyMatch(sighting -> !sighting.file().isXml() || !arrays.isEmpty());
        boolean mixed = scalars || (!objects.isEmpty() && !arrays.isEmpty());
        if (mixed && !scalars && isJson(arrays) && arrays.stream().allMatch(array -> array.shown().element == null)) {
            // PHP writes an empty object as [].
            return struct(sightings, objects.get(0), path);
        }
        if (mixed && isJson(sightings) && singlesAreLikeElements(sightings, path)) {
            return list(sightings, path);
        }
        if (mixed) {
            Sighting first = objects.isEmpty() ? arrays.get(0) : objects.get(0);
            String place = objects.isEmpty()
                    ? "an array on line " + first.shown().arrayLine
                    : "an object on line " + first.shown().objectLine;
            return asJson(first, path, "it is " + place + " and of another kind elsewhere");
        }
        return objects.isEmpty() ? list(arrays, path) : struct(sightings, objects.get(0), path);
    }

    private TypeChoice list(List<Sighting> sightings, List<String> path) {
        return choose(each(sightings, shown -> shown.inside(1, false)), path).inLists(1);
    }

    private static boolean isJson(List<Sighting> sightings) {
        return sightings.stream().allMatch(sighting -> sighting.file().isJson());
    }

    /** Returns whether a field has lists, and each single value in their place could be one of their elements. */
    private boolean singlesAreLikeElements(List<Sighting> sightings, List<String> path) {
        List<Sighting> quiet = sightings.stream().map(Sighting::withoutNotices).toList();
        List<Sighting> singles = each(quiet, ColumnEvidence::withoutLists);
        List<Sighting> elements = each(where(quiet, list -> list.shown().element != null), ColumnEvidence::element);
        List<Sighting> all = Stream.concat(singles.stream(), elements.stream()).toList();
        if (elements.isEmpty() || all.stream().anyMatch(value -> value.shown().arrayLine > 0)) {
            return false;
        }
        if (all.stream().allMatch(value -> value.scalars().holdsNoValue())) {
            return true;
        }
        if (all.stream().anyMatch(value -> value.shown().objectLine > 0)) {
            return false;
        }
        return singles.stream().allMatch(single -> single.scalars().holdsNoValue())
                || !isText(all, path)
                || (isText(singles, path) && isText(elements, path));
    }

    private boolean isText(List<Sighting> scalars, List<String> path) {
        return new ScalarInference(scalars, path, rules).choose().type().primitive() == DataType.Scalar.STRING;
    }

    private TypeChoice scalar(List<Sighting> sightings, List<String> path) {
        if (path.size() == 1 && stored.isForeignText(path.get(0))) {
            return TypeChoice.text("the database's column holds text");
        }
        // The notices about a type are only due if the column gets that type.
        Supplier<TypeChoice> trial = () -> new ScalarInference(
                        sightings.stream().map(Sighting::withoutNotices).toList(), path, rules)
                .choose();
        Optional<TypeChoice> named = byName.choose(path, sightings, trial);
        if (named.isPresent()) {
            return named.get();
        }
        String column = String.join("_", path);
        if ((path.size() > 1 && rules.nested() == MetadataKeys.Nested.KEEP) || !keys.concern(column, sightings)) {
            return new ScalarInference(sightings, path, rules).choose();
        }
        DraftType tried = trial.get().type();
        DataType type = tried.primitive();
        if (type != null
                && type != DataType.Scalar.STRING
                && (tried.unit() != null || keys.needsText(column, sightings, type))) {
            String reason = "it is in the key, where a " + NamedType.nameOf(type) + " could make two texts equal";
            String advice = "To compare by value, set `type: " + NamedType.nameOf(type)
                    + "` on it and `compareKeys: VALUE`, and run `autoload rebuild`.";
            sightings.get(0).notices().note(path, "is text: " + reason + ". " + advice);
            return TypeChoice.text(reason);
        }
        TypeChoice choice = new ScalarInference(sightings, path, rules).choose();
        return new TypeChoice(keys.pinned(column, sightings, choice.type()), choice.reason());
    }

    private TypeChoice struct(List<Sighting> sightings, Sighting firstObject, List<String> path) {
        Members members = new Members(path);
        for (Sighting sighting : sightings) {
            if (sighting.shown().isMap()) {
                return asMap(sighting, path);
            }
            try {
                members.add(sighting, members.match(sighting));
            } catch (AutoloadException ambiguous) {
                throw new FileRefused(sighting.file().index(), ambiguous);
            }
            if (members.targets.size() > ColumnEvidence.MOST_MEMBERS) {
                return asMap(sighting, path);
            }
        }
        if (members.targets.isEmpty()) {
            return asJson(firstObject, path, "its objects are always empty");
        }
        DraftType struct = DraftType.struct(members.draft());
        if (firstObject.file().isFreeForm() && memberCount(struct) > ColumnEvidence.MOST_MEMBERS) {
            sightings.forEach(sighting -> sighting.notices().forgetMembersOf(path));
            return asMap(firstObject, path);
        }
        return new TypeChoice(struct, null);
    }

    private static int memberCount(DraftType type) {
        return type.members().stream()
                .mapToInt(member -> 1 + memberCount(member.type()))
                .sum();
    }

    private static TypeChoice asMap(Sighting sighting, List<String> path) {
        return asJson(
                sighting, path, "its objects have over " + Words.count(ColumnEvidence.MOST_MEMBERS, "distinct key"));
    }

    /** One of several files cannot be matched with those before it. */
    static final class FileRefused extends RuntimeException {
        final int index;
        final Problem problem;

        FileRefused(int index, AutoloadException cause) {
            super(cause);
            this.index = index;
            this.problem = cause.problem();
        }
    }

    private static TypeChoice asJson(Sighting sighting, List<String> path, String why) {
        sighting.notices().note(path, "is kept as JSON text: " + why + ".");
        return TypeChoice.text("JSON text: " + why);
    }

    private static List<Sighting> each(List<Sighting> sightings, UnaryOperator<ColumnEvidence> part) {
        return sightings.stream()
                .map(sighting -> sighting.at(part.apply(sighting.shown())))
                .toList();
    }

    private static List<Sighting> where(List<Sighting> sightings, Predicate<Sighting> test) {
        return sightings.stream().filter(test).toList();
    }
}
