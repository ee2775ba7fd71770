package dev.autoload.infer;

import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Words;
import dev.autoload.spec.Attribute;
import dev.autoload.spec.FileFormat;
import dev.autoload.spec.MetadataKeys;
import dev.autoload.spec.TableSpec;
import dev.autoload.spec.write.DraftAttribute;
import dev.autoload.spec.write.DraftType;
import dev.autoload.spec.write.FlatNames;
import dev.autoload.spec.write.SpecChange;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Scalar;
import dev.autoload.type.DayOrder;
import dev.autoload.type.NamedType;
import dev.autoload.type.NumberRange;
import dev.autoload.type.ScalarEvidence;
import dev.autoload.type.ScannedValue;
import dev.autoload.type.Trait;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Compares one file with a spec, and works out the changes that it asks for. */
final class DriftDetector {
    private final boolean evolves;
    private final boolean mayEvolve;
    private final TableSpec spec;
    private final ValueRules rules;
    private final StoredValues stored;
    private final Widening widening;
    private final AttributeInference inference;
    private final List<SpecChange> changes = new ArrayList<>();

    DriftDetector(
            TableSpec spec, boolean mayEvolve, StoredValues stored, Widening widening, AttributeInference inference) {
        this.evolves = mayEvolve && spec.get(MetadataKeys.SCHEMA_DRIFT) == MetadataKeys.SchemaDrift.EVOLVE;
        this.mayEvolve = mayEvolve;
        this.spec = spec;
        this.rules = ValueRules.of(spec);
        this.stored = stored;
        this.widening = widening;
        this.inference = inference;
    }

    /** Throws what fails the file. */
    List<SpecChange> changes(Sighting file) throws IOException {
        compareMembers(spec.attributes(), file, List.of());
        return changes.isEmpty() ? changes : new FlatNames(spec).of(changes);
    }

    private void compareMembers(List<Attribute> all, Sighting parent, List<String> path) throws IOException {
        MemberMatch members = parent.match(all, path);
        ColumnMatch match = members.match();
        if (path.isEmpty()) {
            match.refuseWrongTable();
        }
        for (MemberMatch.Pair pair : members.pairs()) {
            compare(pair.attribute(), parent.at(pair.column().shown()), members.pathOf(pair.attribute()));
        }
        // An attribute of a fixed-width file needs a position or a default, which only a person can give.
        boolean addsFolders = evolves && parent.file().facts().format() != FileFormat.POSITION;
        List<FileColumn> unknown = addsFolders ? match.unknown() : match.unknownInFile();
        List<String> unknownNames = labels(match.unknownInFile());
        if (!addsFolders && !match.unknownInFolders().isEmpty()) {
            parent.notices()
                    .warn("The spec lacks " + FileNotices.listed(labels(match.unknownInFolders()))
                            + " of the file's folders. Add it to the spec to store it.");
        }
        if (!evolves) {
            leaveOut(unknownNames, parent, path);
        } else if (!path.isEmpty() && parent.shown().isMap() && (!unknown.isEmpty() || parent.shown().tooManyMembers)) {
            throw tooManyKeys(path);
        } else if (!unknown.isEmpty()) {
            add(unknown, all, parent, path);
        }
        reportMissing(members.missing().stream().map(Attribute::finalName).toList(), unknownNames, parent, path);
    }

    private static AutoloadException tooManyKeys(List<String> path) {
        return ErrorCode.FILE_LIMIT_EXCEEDED.exception(
                FileNotices.column(path) + " has over " + Words.count(ColumnEvidence.MOST_MEMBERS, "distinct key")
                        + ", too many for a struct. Set `type: string` on it to keep its objects as JSON text.");
    }

    /**
     * Compares the struct's members, and fails if new ones take it over the limit on keys. A struct that the spec
     * already has over that limit is there by choice, and may grow.
     */
    private void compareStruct(Attribute struct, Sighting sighting, List<String> path) throws IOException {
        int changesBefore = changes.size();
        compareMembers(struct.attributes(), sighting, path);
        boolean grows = changes.subList(changesBefore, changes.size()).stream()
                .anyMatch(SpecChange.AddAttribute.class::isInstance);
        if (grows
                && sighting.file().isFreeForm()
                && sighting.shown().keyCount() > ColumnEvidence.MOST_MEMBERS
                && memberCount(struct) <= ColumnEvidence.MOST_MEMBERS) {
            throw tooManyKeys(path);
        }
    }

    private static int memberCount(Attribute attribute) {
        return attribute.attributes().stream()
                .mapToInt(member -> 1 + memberCount(member))
                .sum();
    }

    private static List<String> labels(List<FileColumn> sources) {
        return sources.stream().map(FileColumn::label).toList();
    }

    private void add(List<FileColumn> unknown, List<Attribute> siblings, Sighting parent, List<String> path) {
        Set<String> taken = siblings.stream()
                .map(sibling -> sibling.finalName().toLowerCase(Locale.ROOT))
                .collect(Collectors.toCollection(HashSet::new));
        for (FileColumn source : unknown) {
            String reason = "new in " + parent.file().input().name();
            changes.add(new SpecChange.AddAttribute(path, draft(source, taken, parent, path), reason));
        }
    }

    private DraftAttribute draft(FileColumn source, Set<String> taken, Sighting parent, List<String> path) {
        String finalName = AttributeInference.freeName(source, taken);
        return inference.attribute(source.specName(), finalName, List.of(parent.at(source.shown())), path);
    }

    private void leaveOut(List<String> names, Sighting parent, List<String> path) {
        if (names.isEmpty()) {
            return;
        }
        String fact = "The spec lacks " + FileNotices.listed(names) + within(path);
        refuseUnderFail(fact);
        String advice = "Add what you need to the spec" + (rules.lossless() ? "." : ", or set `schemaDrift: EVOLVE`.");
        parent.notices().warn(fact + ", which " + (names.size() == 1 ? "is" : "are") + " left out. " + advice);
    }

    // Records that name their members often lack some, so there it is news only beside an unknown one.
    private void reportMissing(List<String> missing, List<String> unknown, Sighting parent, List<String> path) {
        boolean header = path.isEmpty() && parent.file().tabular();
        if (missing.isEmpty() || (!header && unknown.isEmpty())) {
            return;
        }
        String fact = "The file lacks " + FileNotices.listed(missing) + within(path);
        refuseUnderFail(fact);
        String advice = unknown.isEmpty()
                ? "Set `required: true` on a column that must be there."
                : "If " + FileNotices.listed(unknown) + " is the same under a new name, list that name under `aliases`"
                        + (evolves ? ", take out its new attribute, and rebuild the table." : ".");
        parent.notices().warn(fact + ", loaded as null or as the default. " + advice);
    }

    private void refuseUnderFail(String fact) {
        if (spec.get(MetadataKeys.SCHEMA_DRIFT) == MetadataKeys.SchemaDrift.FAIL) {
            throw ErrorCode.FILE_SCHEMA_DRIFT.exception(
                    fact + ", and `schemaDrift` is FAIL. Correct the file or the spec, then retry the file.");
        }
    }

    private static String within(List<String> path) {
        return path.isEmpty() ? "" : " in '" + String.join(".", path) + "'";
    }

    private void compare(Attribute attribute, Sighting outer, List<String> path) throws IOException {
        Sighting sighting = outer.inside(attribute);
        DraftType before = DraftType.withoutMembers(attribute);
        TypeChoice after = new TypeChoice(before, null);
        boolean open = Attributes.isOpen(attribute) && mayEvolve;
        if (!open && !attribute.isStruct() && sighting.shown().onlyInRejects) {
            return;
        }
        if (attribute.isStruct()) {
            compareStruct(attribute, sighting, path);
            if (evolves && outer.shown().isListFor(attribute, outer.file())) {
                after = new TypeChoice(before, "it is a list on line " + outer.shown().arrayLine).inLists(1);
            }
        } else if (open) {
            after = sighting.shown().holdsOnlyNulls() ? after : firstValues(attribute, outer, path);
        } else {
            after = evolves && Attributes.hasPlainType(attribute) ? widen(attribute, before, sighting, path) : after;
            after = withFirstComma(attribute, after, sighting, path);
            after = sighting.file().isXml() ? withXmlAttributes(attribute, after, sighting, path) : after;
        }
        long repeatLine = sighting.shown().repeatLine;
        if (repeatLine > 0 && !attribute.isArray() && (evolves || open)) {
            String repeats = "it repeats on line " + repeatLine;
            after = new TypeChoice(
                    after.inLists(1).type(), after.reason() == null ? repeats : after.reason() + "; " + repeats);
        }
        if (!after.type().equals(before)) {
            String file = sighting.file().input().name();
            String source = String.valueOf(after.reason()).contains(file) ? "" : " (" + file + ")";
            changes.add(new SpecChange.Retype(path, after.type(), after.reason() + source));
        }
    }

    /** An element that gains attributes becomes a struct, unless the spec has rules that are meant for its text. */
    private TypeChoice withXmlAttributes(Attribute attribute, TypeChoice text, Sighting element, List<String> path) {
        Set<String> keys = element.shown().members.keySet();
        List<String> gained = keys.stream().filter(key -> key.startsWith("@")).toList();
        if (!evolves || gained.isEmpty() || gained.size() < keys.size() || !Attributes.isUnadorned(attribute)) {
            leaveOut(gained, element, path);
            return text;
        }
        Set<String> taken = new HashSet<>(Set.of(ColumnEvidence.TEXT_MEMBER));
        List<DraftAttribute> members = new ArrayList<>();
        for (FileColumn source : element.match(List.of(), path).match().unknown()) {
            if (!source.key().equals(ColumnEvidence.XML_TEXT)) {
                members.add(draft(source, taken, element, path));
            }
        }
        String textName =
                keys.contains("@" + ColumnEvidence.TEXT_MEMBER) ? ColumnEvidence.XML_TEXT : ColumnEvidence.TEXT_MEMBER;
        members.add(new DraftAttribute(
                textName, ColumnEvidence.TEXT_MEMBER, text.type().withArrayDepth(0), text.reason()));
        return new TypeChoice(DraftType.struct(members), "it has attributes on line " + element.shown().objectLine)
                .inLists(attribute.arrayDepth());
    }

    private TypeChoice firstValues(Attribute attribute, Sighting outer, List<String> path) throws IOException {
        if (!stored.holdsOnlyNulls(path)) {
            return TypeChoice.text("it already holds text").inLists(attribute.arrayDepth());
        }
        TypeChoice choice = inference.choose(List.of(outer.inside(attribute)), path);
        // The earlier [] was an empty object, as PHP writes it, if the first values are objects and none is in a list.
        boolean isObject = outer.file().isJson()
                && attribute.arrayDepth() == 1
                && outer.shown().element == null
                && choice.type().primitive() == null;
        DraftType type = choice.inLists(isObject ? 0 : attribute.arrayDepth()).type();
        return new TypeChoice(type, Objects.requireNonNullElse(choice.reason(), "its first values"));
    }

    private TypeChoice widen(Attribute attribute, DraftType type, Sighting sighting, List<String> path)
            throws IOException {
        DataType primitive = Objects.requireNonNull(type.primitive());
        if (primitive.isTemporal() && Attributes.timePattern(attribute) == null) {
            return widenDates(type, sighting);
        }
        if (!primitive.isNumeric()) {
            return new TypeChoice(type, null);
        }
        ScalarEvidence column = sighting.scalars();
        char mark = sighting.decimalMark(attribute);
        NumberRange range = ShortenedNumbers.rangeToWiden(column, mark, primitive);
        DataType wider = widening.widen(path, primitive, range);
        if (wider.equals(primitive)) {
            wider = Widening.toDeclared(primitive, sighting.shown().declared, range);
        }
        // The first fractions of a column settle its mark. Later files may differ without changing it.
        boolean statesMark = primitive == Scalar.LONG
                && wider != Scalar.LONG
                && mark == sighting.numbers().provedMark(column)
                && mark != ScannedValue.UNKNOWN_MARK
                && sighting.numbers().isWorthStating(mark, column);
        return new TypeChoice(
                (statesMark ? type.withDecimalMark(mark) : type).withPrimitive(wider),
                wider.equals(primitive) ? null : "its numbers outgrow the type " + NamedType.nameOf(primitive));
    }

    /**
     * Returns the choice with a decimal comma if this column is the table's first to prove one. That goes into the spec
     * under any {@code schemaDrift}, or a later 1.250 would be misread.
     */
    private TypeChoice withFirstComma(Attribute attribute, TypeChoice choice, Sighting sighting, List<String> path)
            throws IOException {
        boolean isFirst = mayEvolve
                && attribute.holds(DataType::isNumeric)
                && sighting.numbers().isUnknownToTable()
                && NumberConvention.ownMark(sighting.scalars()) == ',';
        if (!isFirst) {
            return choice;
        }
        boolean hasFractions = spec.attributes().stream()
                .anyMatch(column -> column.anyMatch(each -> each.holds(DataType::hasFractions)));
        if (hasFractions && !stored.holdsOnlyNulls(path)) {
            String warning = "is the table's first to prove a decimal comma. If earlier files had numbers"
                    + " such as 1.250, they were read with a point; `autoload rebuild` reads them again.";
            sighting.notices().warn(path, warning);
        }
        String reason = Objects.requireNonNullElse(choice.reason(), "the file proves that the decimal mark is a comma");
        return new TypeChoice(choice.type().withDecimalMark(','), reason);
    }

    private TypeChoice widenDates(DraftType type, Sighting sighting) {
        ScalarEvidence column = sighting.scalars();
        List<String> reasons = new ArrayList<>();
        DraftType wider = type;
        if (type.primitive() == Scalar.DATE && column.has(Trait.PART_OF_DAY)) {
            wider = wider.withPrimitive(Scalar.TIMESTAMP);
            reasons.add("line " + column.firstLine(Trait.PART_OF_DAY) + " has a time of day");
        }
        DayOrder order = sighting.dates().provedOrder(column);
        if (type.format() == null && rules.dayOrder() == null && order != null) {
            wider = wider.withFormat(order.pattern());
            reasons.add("the file proves that " + order.inWords());
        }
        return new TypeChoice(wider, reasons.isEmpty() ? null : String.join("; ", reasons));
    }
}
