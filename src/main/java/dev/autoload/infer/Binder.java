package dev.autoload.infer;

import static dev.autoload.type.ScannedValue.UNKNOWN_MARK;

import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.Attribute;
import dev.autoload.spec.TableSpec;
import dev.autoload.type.DataType;
import dev.autoload.type.DayOrder;
import dev.autoload.type.NumberRange;
import dev.autoload.type.ScalarEvidence;
import dev.autoload.type.Trait;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Ties a file to the spec that it loads under, and says what is surprising about its values there. */
final class Binder {

    private final Set<List<String>> settledText;
    private final Map<List<String>, NumberRange> numbers = new HashMap<>();

    /** The paths are those of the columns that were text before the batch. */
    Binder(Set<List<String>> settledText) {

        this.settledText = settledText;
    }

    /** Throws what fails the file. */
    FilePlan plan(TableSpec spec, Sighting file) {
        file.file().folders().forEach(folder -> folder.refuseIfPrivateIn(spec));
        return new FilePlan(
                bindMembers(spec.attributes(), file, List.of()),
                file.rules(),
                spec.writeStrategy().key());
    }

    Map<List<String>, NumberRange> numbers() {
        return numbers;
    }

    static char decimalMark(Attribute attribute, Sighting sighting) {
        return assumesPoint(attribute, sighting)
                ? '.'
                : sighting.numbers().mark(sighting.scalars(), Attributes.decimalMark(attribute));
    }

    /**
     * Returns whether only the column's type suggests a decimal point. {@link DecimalMarkDoubts} holds such a file when it
     * is new, but one that was loaded before must be read as it was then.
     */
    static boolean assumesPoint(Attribute attribute, Sighting sighting) {
        ScalarEvidence column = sighting.scalars();
        return sighting.numbers().mark(column, Attributes.decimalMark(attribute)) == UNKNOWN_MARK
                && !sighting.numbers().hasAnyProof()
                && !column.has(Trait.EITHER_WITH_COMMA)
                && !attribute.holds(DataType::isWhole);
    }

    private List<Binding> bindMembers(List<Attribute> all, Sighting parent, List<String> path) {
        MemberMatch members = parent.match(all, path);
        ColumnMatch match = members.match();
        boolean tabular = path.isEmpty() && parent.file().tabular();
        List<Binding> bindings = new ArrayList<>();
        for (int i = 0; i < members.attributes().size(); i++) {
            Attribute attribute = members.attributes().get(i);
            FileColumn source = match.sourceOf(i);
            // A member that the head of a file lacks mostly comes under its own name, so expecting it saves a pass.
            boolean expected = !tabular && !parent.shown().members.containsKey(attribute.name());
            String key = source != null && source.folder() == null ? source.key() : expected ? attribute.name() : null;
            FolderColumn folder = match.folderOf(i);
            String folderValue = folder == null ? null : folder.valueFor(attribute);
            Sighting sighting = parent.at(source == null ? ColumnEvidence.nothing() : source.shown());
            bindings.add(bind(
                    attribute,
                    key,
                    match.otherKeysOf(i),
                    folderValue,
                    sighting.inside(attribute),
                    members.pathOf(attribute)));
        }
        return bindings;
    }

    private Binding bind(
            Attribute attribute,
            @Nullable String key,
            List<String> otherKeys,
            @Nullable String folderValue,
            Sighting sighting,
            List<String> path) {
        boolean isTemporal = attribute.holds(DataType::isTemporal);
        DayOrder order = isTemporal ? bindDates(attribute, sighting, path) : null;
        return new Binding(
                attribute,
                key,
                otherKeys,
                folderValue,
                attribute.holds(DataType::isNumeric) ? bindNumbers(attribute, sighting, path) : UNKNOWN_MARK,
                order,
                isTemporal ? sighting.dates().years(attribute, sighting.scalars(), order) : null,
                // The text of an XML element counts even so: the element may gain attributes, and become a struct.
                sighting.file().isXml() || !settledText.contains(path),
                Attributes.isOpen(attribute) && sighting.shown().holdsOnlyNulls(),
                attribute.isStruct() ? bindMembers(attribute.attributes(), sighting, path) : List.of());
    }

    private char bindNumbers(Attribute attribute, Sighting sighting, List<String> path) {
        ScalarEvidence column = sighting.scalars();
        FileNotices notices = sighting.notices();
        char stated = Attributes.decimalMark(attribute);
        char mark = decimalMark(attribute, sighting);
        numbers.put(path, ShortenedNumbers.rangeStored(column, mark, attribute));
        String markInWords = "is read with a decimal " + (mark == '.' ? "point" : "comma");
        if (assumesPoint(attribute, sighting)) {
            notices.warn(path, markInWords + ", though nothing in the file proves it. Set `decimalMark` on it.");
        } else if (mark == sighting.numbers().provedMark(column)
                && (stated != UNKNOWN_MARK ? mark != stated : mark == ',')) {
            notices.note(path, markInWords + ", which this file proves.");
        }
        return mark;
    }

    private @Nullable DayOrder bindDates(Attribute attribute, Sighting sighting, List<String> path) {
        ScalarEvidence column = sighting.scalars();
        if (column.has(Trait.BEYOND_MICROSECONDS)) {
            sighting.notices()
                    .warn(
                            path,
                            "has digits beyond microseconds, which are cut, first on line "
                                    + column.firstLine(Trait.BEYOND_MICROSECONDS)
                                    + ". Set `type: string` on it to keep them.");
        }
        if (Attributes.timePattern(attribute) != null) {
            return null;
        }
        DayOrder own = Attributes.dayOrder(attribute);
        DayOrder stated = own != null ? own : sighting.rules().dayOrder();
        if (stated == null) {
            return sighting.dates().order(column);
        }
        DayOrder proved = sighting.dates().contradiction(column, stated, own != null);
        if (proved != null) {
            long line = column.firstLine(Trait.PROVES_DAY_FIRST, Trait.PROVES_MONTH_FIRST);
            throw new AutoloadException(
                    ErrorCode.FILE_DATE_ORDER_CONFLICT,
                    FileNotices.column(path) + ": the spec says that " + stated.inWords() + ", but "
                            + (line == 0 ? "another column" : "line " + line) + " proves that " + proved.inWords()
                            + ". Correct the file or the spec's `" + (own != null ? "format" : "dateOrder")
                            + "`, then retry the file.");
        }
        return stated;
    }
}
