package dev.autoload.spec.write;

import dev.autoload.spec.Attribute;
import dev.autoload.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Holds only the names and types of an attribute. An edit of a spec's text is right if the edited spec has the outline
 * that the changes give to the old one.
 *
 * @param primitive null for a struct
 */
public record AttributeOutline(
        String name, String finalName, @Nullable DataType primitive, int arrayDepth, List<AttributeOutline> members) {
    public static List<AttributeOutline> of(List<Attribute> attributes) {
        return attributes.stream()
                .map(each -> new AttributeOutline(
                        each.name(), each.finalName(), each.primitive(), each.arrayDepth(), of(each.attributes())))
                .toList();
    }

    private static AttributeOutline of(String name, String finalName, DraftType type) {
        List<AttributeOutline> members = type.members().stream()
                .map(member -> of(member.name(), member.finalName(), member.type()))
                .toList();
        return new AttributeOutline(name, finalName, type.primitive(), type.arrayDepth(), members);
    }

    /** Returns the outline that these attributes should have after the changes. */
    public static List<AttributeOutline> after(List<Attribute> attributes, List<SpecChange> changes) {
        AttributeOutline table = new AttributeOutline("", "", null, 0, of(attributes));
        for (SpecChange change : changes) {
            if (change instanceof SpecChange.AddAttribute add) {
                table = table.changedAt(add.parent(), parent -> parent.with(add.attribute()));
            } else if (change instanceof SpecChange.Retype retype) {
                table = table.changedAt(retype.path(), old -> old.as(retype.type()));
            } else if (change instanceof SpecChange.RemoveAttribute remove) {
                int last = remove.path().size() - 1;
                table = table.changedAt(
                        remove.path().subList(0, last),
                        parent -> parent.without(remove.path().get(last)));
            }
        }
        return table.members;
    }

    private AttributeOutline changedAt(List<String> path, UnaryOperator<AttributeOutline> change) {
        if (path.isEmpty()) {
            return change.apply(this);
        }
        Predicate<AttributeOutline> isNext = member -> member.finalName.equalsIgnoreCase(path.get(0));
        if (members.stream().noneMatch(isNext)) {
            throw new IllegalArgumentException("No attribute has the final name " + path.get(0));
        }
        return withMembers(members.stream()
                .map(member -> isNext.test(member) ? member.changedAt(path.subList(1, path.size()), change) : member)
                .toList());
    }

    private AttributeOutline with(DraftAttribute added) {
        if (primitive != null) {
            throw new IllegalArgumentException(finalName + " is not a struct");
        }
        AttributeOutline member = of(added.name(), added.finalName(), added.type());
        return withMembers(Stream.concat(members.stream(), Stream.of(member)).toList());
    }

    private AttributeOutline without(String member) {
        List<AttributeOutline> rest = new ArrayList<>(members);
        rest.remove(members.stream()
                .filter(each -> each.finalName.equalsIgnoreCase(member))
                .findFirst()
                .orElseThrow());
        return withMembers(rest);
    }

    /** A struct that stays one keeps its own members. */
    private AttributeOutline as(DraftType type) {
        AttributeOutline retyped = of(name, finalName, type);
        return primitive == null && type.primitive() == null ? retyped.withMembers(members) : retyped;
    }

    private AttributeOutline withMembers(List<AttributeOutline> others) {
        return new AttributeOutline(name, finalName, primitive, arrayDepth, others);
    }
}
