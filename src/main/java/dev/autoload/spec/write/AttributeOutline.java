package dev.autoload.spec.write;

import dev.autoload.spec.Attribute;
import dev.autoload.type.DataType;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The names and types of attributes, and what changes make of them: the yardstick for an edit of a spec's text. */
public final class AttributeOutline {
    private AttributeOutline() {}

    public static List<DraftAttribute> of(List<Attribute> attributes) {
        return attributes.stream()
                .map(attribute -> shape(
                        attribute.name(),
                        attribute.finalName(),
                        attribute.type() == null ? null : attribute.type().primitive(),
                        of(attribute.attributes()),
                        attribute.arrayDepth()))
                .toList();
    }

    public static List<DraftAttribute> changed(List<DraftAttribute> shapes, List<SpecChange> changes) {
        List<DraftAttribute> changed = shapes;
        for (SpecChange change : changes) {
            if (change instanceof SpecChange.AddAttribute add) {
                changed = within(
                        changed,
                        add.parent(),
                        siblings -> Stream.concat(siblings.stream(), Stream.of(shape(add.attribute())))
                                .toList());
            } else if (change instanceof SpecChange.Retype retype) {
                int last = retype.path().size() - 1;
                changed = within(
                        changed,
                        retype.path().subList(0, last),
                        siblings -> replace(siblings, retype.path().get(last), old -> {
                            DraftType type = retype.type();
                            boolean staysStruct =
                                    type.primitive() == null && old.type().primitive() == null;
                            return shape(
                                    old.name(),
                                    old.finalName(),
                                    type.primitive(),
                                    staysStruct ? old.type().members() : type.members(),
                                    type.arrayDepth());
                        }));
            }
        }
        return changed;
    }

    private static List<DraftAttribute> within(
            List<DraftAttribute> shapes, List<String> path, UnaryOperator<List<DraftAttribute>> change) {
        if (path.isEmpty()) {
            return change.apply(shapes);
        }
        return replace(shapes, path.get(0), struct -> {
            if (struct.type().primitive() != null) {
                throw new IllegalArgumentException(struct.finalName() + " is not a struct");
            }
            List<DraftAttribute> members = within(struct.type().members(), path.subList(1, path.size()), change);
            return new DraftAttribute(
                    struct.name(),
                    struct.finalName(),
                    DraftType.struct(members).withArrayDepth(struct.type().arrayDepth()),
                    null);
        });
    }

    private static List<DraftAttribute> replace(
            List<DraftAttribute> shapes, String finalName, UnaryOperator<DraftAttribute> change) {
        if (shapes.stream().noneMatch(shape -> shape.finalName().equalsIgnoreCase(finalName))) {
            throw new IllegalArgumentException("No attribute has the final name " + finalName);
        }
        return shapes.stream()
                .map(shape -> shape.finalName().equalsIgnoreCase(finalName) ? change.apply(shape) : shape)
                .toList();
    }

    private static DraftAttribute shape(DraftAttribute draft) {
        return shape(
                draft.name(),
                draft.finalName(),
                draft.type().primitive(),
                draft.type().members(),
                draft.type().arrayDepth());
    }

    private static DraftAttribute shape(
            String name, String finalName, @Nullable DataType primitive, List<DraftAttribute> members, int arrayDepth) {
        DraftType type = primitive == null
                ? DraftType.struct(members.stream().map(AttributeOutline::shape).toList())
                : DraftType.of(primitive);
        return new DraftAttribute(name, finalName, type.withArrayDepth(arrayDepth), null);
    }
}
