package dev.autoload.infer;

import dev.autoload.format.FieldFacts;
import dev.autoload.spec.Attribute;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Tells how a file matches the attributes of a table, or those of one of its structs.
 *
 * @param path that of the struct, or empty for the table
 * @param attributes those that are no scripts
 */
record MemberMatch(List<String> path, List<Attribute> attributes, ColumnMatch match, ColumnEvidence parent) {
    record Pair(Attribute attribute, FileColumn column) {}

    static MemberMatch of(
            List<String> path, List<Attribute> members, ColumnEvidence parent, FileEvidence file, ValueRules rules) {
        List<Attribute> attributes = Attributes.inSource(members);
        List<TableColumn> targets = attributes.stream().map(TableColumn::of).toList();
        return new MemberMatch(path, attributes, new ColumnMatch(targets, parent, file, rules), parent);
    }

    /** Returns the table's match first, and then that of each struct that the file has. */
    static List<MemberMatch> all(List<Attribute> attributes, FileEvidence file, ValueRules rules) {
        return of(List.of(), attributes, file.root(), file, rules).withNested(file, rules);
    }

    private List<MemberMatch> withNested(FileEvidence file, ValueRules rules) {
        List<MemberMatch> all = new ArrayList<>(List.of(this));
        for (Pair pair : pairs()) {
            Attribute struct = pair.attribute();
            if (struct.isStruct()) {
                ColumnEvidence inside = pair.column().shown().valuesOf(struct, file);
                all.addAll(of(pathOf(struct), struct.attributes(), inside, file, rules)
                        .withNested(file, rules));
            }
        }
        return all;
    }

    /** Returns the attributes that the file or its folders have, each with its column. */
    List<Pair> pairs() {
        List<Pair> pairs = new ArrayList<>();
        for (int i = 0; i < attributes.size(); i++) {
            FileColumn column = match.sourceOf(i);
            if (column != null) {
                pairs.add(new Pair(attributes.get(i), column));
            }
        }
        return pairs;
    }

    List<Attribute> missing() {
        return IntStream.range(0, attributes.size())
                .filter(i -> match.sourceOf(i) == null)
                .mapToObj(attributes::get)
                .toList();
    }

    List<String> pathOf(Attribute attribute) {
        return FieldFacts.pathOf(path, attribute.finalName());
    }

    /** Returns a member's name with those of the structs around it, as in {@code customer.name}. */
    String dotted(String member) {
        return String.join(".", FieldFacts.pathOf(path, member));
    }
}
