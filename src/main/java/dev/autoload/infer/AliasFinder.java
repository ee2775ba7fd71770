package dev.autoload.infer;

import dev.autoload.spec.Attribute;
import dev.autoload.spec.SourceNames;
import dev.autoload.spec.TableSpec;
import dev.autoload.spec.write.SpecChange;
import dev.autoload.type.Names;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Checks a person's word that a column of a file is an attribute under a new name. */
public final class AliasFinder {
    private final List<MemberMatch> matches;

    public AliasFinder(TableSpec spec, FileEvidence file) {
        this.matches = MemberMatch.all(spec.attributes(), file, ValueRules.of(spec));
    }

    /**
     * Returns the change that joins the two, if the spec lacks the column and the file lacks the attribute. The
     * attribute of a struct goes by its dotted path.
     */
    public Optional<SpecChange> joining(String column, String attribute) {
        for (MemberMatch members : matches) {
            Optional<Attribute> old = find(members, attribute).filter(members.missing()::contains);
            List<FileColumn> unknown = members.match().unknown();
            Optional<String> now = Stream.concat(
                            unknown.stream().filter(source -> source.label().equals(column)),
                            unknown.stream().filter(source -> isNamed(members, source, column)))
                    .map(FileColumn::label)
                    .findFirst();
            if (old.isPresent() && now.isPresent()) {
                return Optional.of(new SpecChange.AddAlias(members.pathOf(old.get()), now.get()));
            }
        }
        return Optional.empty();
    }

    /** Returns whether the spec already reads the column as that attribute. */
    public boolean areJoined(String column, String attribute) {
        return matches.stream()
                .anyMatch(members -> find(members, attribute)
                        .map(found ->
                                members.match().sourceOf(members.attributes().indexOf(found)))
                        .filter(source -> isNamed(members, source, column))
                        .isPresent());
    }

    /** Says, as a predicate, how the file differs from the spec. */
    public String differences() {
        List<String> missing = matches.stream()
                .flatMap(members -> members.missing().stream().map(attribute -> members.dotted(attribute.finalName())))
                .toList();
        List<String> unknown = matches.stream()
                .flatMap(members -> members.match().unknown().stream().map(source -> members.dotted(source.label())))
                .toList();
        return "lacks " + (missing.isEmpty() ? "no column" : FileNotices.listed(missing)) + ", and has "
                + (unknown.isEmpty() ? "no new one" : "the new " + FileNotices.listed(unknown));
    }

    private static boolean isNamed(MemberMatch members, FileColumn source, String name) {
        return source.looseKey().equals(Names.looseKey(name))
                || members.dotted(source.label()).equals(name);
    }

    private static Optional<Attribute> find(MemberMatch members, String dotted) {
        String prefix = members.dotted("");
        if (!dotted.startsWith(prefix)) {
            return Optional.empty();
        }
        String name = dotted.substring(prefix.length());
        return members.attributes().stream()
                .filter(attribute -> attribute.finalName().equals(name))
                .findFirst()
                .or(() -> SourceNames.find(members.attributes(), name));
    }
}
