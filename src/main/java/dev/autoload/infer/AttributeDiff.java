package dev.autoload.infer;

import dev.autoload.format.FieldFacts;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.Attribute;
import dev.autoload.spec.Privacy;
import dev.autoload.spec.TableId;
import dev.autoload.spec.write.DraftAttribute;
import dev.autoload.spec.write.DraftType;
import dev.autoload.spec.write.SpecChange;
import dev.autoload.type.DataType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Works out the changes that give a spec the columns which were inferred anew, and that keep the rules which a person has written. */
record AttributeDiff(TableId table) {
    private static final Set<DataType> INFERRED = Set.of(
            DataType.Scalar.STRING,
            DataType.Scalar.LONG,
            DataType.Scalar.DOUBLE,
            DataType.Scalar.BOOLEAN,
            DataType.Scalar.DATE,
            DataType.Scalar.TIMESTAMP);

    /** Throws if a private column is gone and a new one comes, which may hold its values. */
    List<SpecChange> between(List<Attribute> attributes, List<DraftAttribute> inferred) {
        List<SpecChange> changes = new ArrayList<>();
        List<String> gonePrivate = new ArrayList<>();
        compare(attributes, inferred, List.of(), changes, gonePrivate);
        boolean adds = changes.stream()
                .anyMatch(change -> change instanceof SpecChange.AddAttribute
                        || (change instanceof SpecChange.Retype retype
                                && !retype.type().members().isEmpty()));
        if (adds && !gonePrivate.isEmpty()) {
            throw ErrorCode.SPEC_INVALID.exception(
                    "Nothing was changed: the files of " + table + " no longer give " + FileNotices.listed(gonePrivate)
                            + ", which the spec keeps private, and new columns would be stored in the clear. Move that attribute to where its values are now, or remove it if they are gone.");
        }
        // A list of attributes must not be empty in between.
        changes.sort(Comparator.comparing(SpecChange.RemoveAttribute.class::isInstance));
        return changes;
    }

    private static void compare(
            List<Attribute> attributes,
            List<DraftAttribute> inferred,
            List<String> parent,
            List<SpecChange> changes,
            List<String> gonePrivate) {
        Map<String, DraftAttribute> unmatched = new LinkedHashMap<>();
        inferred.forEach(draft -> unmatched.put(draft.finalName(), draft));
        for (Attribute attribute : Attributes.inSource(attributes)) {
            List<String> path = FieldFacts.pathOf(parent, attribute.finalName());
            DraftAttribute draft = unmatched.get(attribute.finalName());
            boolean losesMembers = draft != null
                    && attribute.isStruct()
                    && draft.type().primitive() != null
                    && !draft.type().provisional();
            if (draft != null && !losesMembers) {
                unmatched.remove(attribute.finalName());
                compare(attribute, draft, path, changes, gonePrivate);
            } else if (attribute.anyMatch(Attribute::isPrivate)) {
                gonePrivate.add(String.join(".", path));
            } else if (attribute.defaultValue() == null) {
                changes.add(new SpecChange.RemoveAttribute(path));
            }
        }
        unmatched.values().forEach(draft -> changes.add(new SpecChange.AddAttribute(parent, draft, "")));
    }

    private static void compare(
            Attribute attribute,
            DraftAttribute draft,
            List<String> path,
            List<SpecChange> changes,
            List<String> gonePrivate) {
        DraftType type = draft.type();
        if (type.provisional()) {
            return;
        }
        boolean isSame = Objects.equals(attribute.primitive(), type.primitive()) && !attribute.provisional();
        DraftType wanted = isSame || isSettled(attribute, type)
                ? DraftType.withoutMembers(attribute).withArrayDepth(type.arrayDepth())
                : type;
        if (!wanted.equals(DraftType.withoutMembers(attribute))) {
            changes.add(
                    new SpecChange.Retype(path, wanted, Objects.requireNonNullElse(draft.reason(), "inferred anew")));
        }
        if (attribute.isStruct()) {
            compare(attribute.attributes(), type.members(), path, changes, gonePrivate);
        }
    }

    /** Returns whether the attribute keeps its type: that is one which inference does not give, or a rule depends on it. */
    private static boolean isSettled(Attribute attribute, DraftType inferred) {
        boolean hasRules = !attribute.privacy().equals(Privacy.NONE)
                || attribute.defaultValue() != null
                || attribute.padded()
                || attribute.position() != null;
        if (hasRules || inferred.typeName() != null) {
            return hasRules;
        }
        boolean isOwnType = !Attributes.hasPlainType(attribute)
                || !attribute.holds(type -> INFERRED.contains(type) || Widening.mayWiden(type));
        boolean statesSpelling = attribute.format() != null
                || attribute.firstYear() != null
                || attribute.decimalMark() != null
                || attribute.unit() != null;
        return isOwnType || (statesSpelling && inferred.primitive() == DataType.Scalar.STRING);
    }
}
