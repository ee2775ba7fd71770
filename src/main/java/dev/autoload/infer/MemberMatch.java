package dev.autoload.infer;

import dev.autoload.spec.Attribute;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How a file matches the columns of a table, or the members of one of its structs.
 *
 * @param path of the struct; empty for the table
 * @param attributes without scripts
 */
record MemberMatch(List<String> path, List<Attribute> attributes, ColumnMatch match, ColumnEvidence parent) {
    /** The table's match first, and then that of each struct that the file has. */
    static List<MemberMatch> all(List<Attribute> attributes, FileEvidence file, ValueRules rules) {
        List<MemberMatch> all = new ArrayList<>();
        collect(List.of(), attributes, file.root(), file, rules, all);
        return all;
    }

    private static void collect(
            List<String> path,
            List<Attribute> members,
            ColumnEvidence parent,
            FileEvidence file,
            ValueRules rules,
            List<MemberMatch> all) {
        List<Attribute> attributes = Attributes.inSource(members);
        ColumnMatch match = ColumnMatch.of(attributes, parent, file, rules);
        all.add(new MemberMatch(path, attributes, match, parent));
        for (int i = 0; i < attributes.size(); i++) {
            Attribute attribute = attributes.get(i);
            ColumnMatch.Source source = match.sourceOf(i);
            if (source != null && attribute.isStruct()) {
                ColumnEvidence inside = source.shown().valuesOf(attribute, file);
                collect(
                        FileNotices.under(path, attribute.finalName()),
                        attribute.attributes(),
                        inside,
                        file,
                        rules,
                        all);
            }
        }
    }

    List<Attribute> missing() {
        return IntStream.range(0, attributes.size())
                .filter(i -> match.sourceOf(i) == null)
                .mapToObj(attributes::get)
                .toList();
    }

    /** Returns a member's name with those of the structs around it, as in {@code customer.name}. */
    String dotted(String member) {
        return String.join(".", FileNotices.under(path, member));
    }
}
