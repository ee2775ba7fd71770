package dev.autoload.infer;

import static dev.autoload.type.ScannedValue.UNKNOWN_MARK;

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
        List<Binding> columns = bindMembers(spec.attributes(), file, List.of());
        return new FilePlan(columns, file.rules(), spec.writeStrategy().key());
    }

    Map<List<String>, NumberRange> numbers() {
        return numbers;
    }

    private List<Binding> bindMembers(List<Attribute> all, Sighting parent, List<String> parentPath) {
        MemberMatch members = parent.match(all, parentPath);
        ColumnMatch match = members.match();
        boolean tabular = parentPath.isEmpty() && parent.file().tabular();
        List<Binding> bindings = new ArrayList<>();
        for (int i = 0; i < members.attributes().size(); i++) {
            Attribute attribute = members.attributes().get(i);
            FileColumn source = match.sourceOf(i);
            // A member that the head of a file lacks mostly comes under its own name, so expecting it saves a pass.
            boolean expected = !tabular && !parent.shown().members.containsKey(attribute.name());
            String key = source != null && source.folder() == null ? source.key() : expected ? attribute.name() : null;
            FolderColumn folder = match.folderOf(i);
            Sighting values = parent.at(source == null ? ColumnEvidence.nothing() : source.shown())
                    .inside(attribute);
            List<String> path = members.pathOf(attribute);
            boolean isTemporal = attribute.holds(DataType::isTemporal);
            DayOrder order = isTemporal ? bindDates(attribute, values, path) : null;
            bindings.add(new Binding(
                    attribute,
                    key,
                    match.otherKeysOf(i),
                    folder == null ? null : folder.valueFor(attribute),
                    attribute.holds(DataType::isNumeric) ? bindNumbers(attribute, values, path) : UNKNOWN_MARK,
                    order,
                    isTemporal ? values.dates().years(attribute, values.scalars(), order) : null,
                    // The text of an XML element counts even so: it may gain attributes, and become a struct.
                    values.file().isXml() || !settledText.contains(path),
                    Attributes.isOpen(attribute) && values.shown().holdsOnlyNulls(),
                    attribute.isStruct() ? bindMembers(attribute.attributes(), values, path) : List.of()));
        }
        for (Attribute attribute : all) {
            if (attribute.from() != null) {
                long before = all.subList(0, all.indexOf(attribute)).stream()
                        .filter(other -> other.script() == null)
                        .count();
                bindings.add((int) before, bindGiven(attribute, parent));
            }
        }
        return bindings;
    }

    /** Binds an attribute that has a {@code from} as if a folder gave its value. */
    private Binding bindGiven(Attribute attribute, Sighting file) {
        String text = file.file().givenValues().getOrDefault(attribute.finalName(), "");
        FolderColumn given = new FolderColumn(attribute.finalName(), text);
        Sighting value = file.at(given.shown(file.rules()));
        List<String> path = List.of(attribute.finalName());
        boolean isTemporal = attribute.holds(DataType::isTemporal);
        DayOrder order = isTemporal ? bindDates(attribute, value, path) : null;
        return new Binding(
                attribute,
                null,
                List.of(),
                given.valueFor(attribute),
                attribute.holds(DataType::isNumeric) ? value.decimalMark(attribute) : UNKNOWN_MARK,
                order,
                isTemporal ? value.dates().years(attribute, value.scalars(), order) : null,
                false,
                false,
                List.of());
    }

    private char bindNumbers(Attribute attribute, Sighting sighting, List<String> path) {
        ScalarEvidence column = sighting.scalars();
        FileNotices notices = sighting.notices();
        char stated = Attributes.decimalMark(attribute);
        char mark = sighting.decimalMark(attribute);
        numbers.put(path, ShortenedNumbers.rangeStored(column, mark, attribute));
        String markInWords = "is read with a decimal " + (mark == '.' ? "point" : "comma");
        if (sighting.assumesPoint(attribute)) {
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
            String warning = "has digits beyond microseconds, which are cut, first on line "
                    + column.firstLine(Trait.BEYOND_MICROSECONDS) + ". Set `type: string` on it to keep them.";
            sighting.notices().warn(path, warning);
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
            throw ErrorCode.FILE_DATE_ORDER_CONFLICT.exception(
                    FileNotices.column(path) + ": the spec says that " + stated.inWords() + ", but "
                            + (line == 0 ? "another column" : "line " + line) + " proves that " + proved.inWords()
                            + ". Correct the file or the spec's `" + (own != null ? "format" : "dateOrder")
                            + "`, then retry the file.");
        }
        return stated;
    }
}
