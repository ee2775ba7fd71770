package dev.autoload.infer;

import dev.autoload.format.FieldFacts;
import dev.autoload.spec.Attribute;
import dev.autoload.type.DataType;
import dev.autoload.type.ScalarEvidence;
import dev.autoload.type.Trait;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Holds what a column, member or list element has shown, with all under it. A line of 0 means never. */
public final class ColumnEvidence implements Serializable {
    /** Tells how XML records name an element's own text. */
    public static final String XML_TEXT = "#text";

    /** Specs give an element's own text this name. */
    public static final String TEXT_MEMBER = "value";

    /** An object with more distinct keys than this, nested ones included, is a map, and is kept as JSON text. */
    static final int MOST_MEMBERS = 1_000;

    final String name;
    final ScalarEvidence scalars;
    /** The key is a member's name, or in a tabular file its position from 1. */
    final Map<String, ColumnEvidence> members = new LinkedHashMap<>();

    @Nullable
    ColumnEvidence element;
    /** A typed file states this type for the scalars. */
    @Nullable
    DataType declared;

    FieldFacts facts = FieldFacts.NONE;

    long objectLine;
    long arrayLine;
    /** Tells where an XML element first came twice under one parent. */
    long repeatLine;

    /** Counts the objects here, and then those of the parent that had this member. Blocks are not counted. */
    long objects;

    long holders;

    boolean tooManyMembers;
    /** This is true when one object had both this member and another {@linkplain KeySpellings spelling} of its key. */
    boolean metOtherSpelling;

    /**
     * This is true when all of the member's values are in rejected rows. They may then give a new column its type, but
     * change no column's type.
     */
    boolean onlyInRejects;

    ColumnEvidence(String name) {
        this(name, new ScalarEvidence());
    }

    private ColumnEvidence(String name, ScalarEvidence scalars) {
        this.name = name;
        this.scalars = scalars;
    }

    public static ColumnEvidence nothing() {
        return new ColumnEvidence("");
    }

    /** Adds what a later split showed, which starts after so many lines. */
    public void add(ColumnEvidence later, long linesBefore) {
        scalars.add(later.scalars, linesBefore);
        objectLine = earliest(objectLine, later.objectLine, linesBefore);
        arrayLine = earliest(arrayLine, later.arrayLine, linesBefore);
        repeatLine = earliest(repeatLine, later.repeatLine, linesBefore);
        objects += later.objects;
        holders += later.holders;
        tooManyMembers |= later.tooManyMembers;
        metOtherSpelling |= later.metOtherSpelling;
        declared = later.declared;
        facts = later.facts;
        later.members.forEach((key, member) -> member(key, member.name).add(member, linesBefore));
        if (later.element != null) {
            element().add(later.element, linesBefore);
        }
    }

    /**
     * Returns what the accepted rows showed, given that this is what all rows showed. A rejected row still proves a
     * spelling, and its new members are kept, so that none of its values is left out once it is corrected.
     */
    public ColumnEvidence narrowedTo(ColumnEvidence accepted) {
        if (!holdsOnlyNulls() && accepted.holdsOnlyNulls()) {
            markAsOnlyInRejects();
            return this;
        }
        accepted.scalars.addProofs(scalars);
        accepted.metOtherSpelling = metOtherSpelling;
        Map<String, ColumnEvidence> narrowed = new LinkedHashMap<>();
        members.forEach((key, member) -> narrowed.put(key, member.narrowedTo(accepted.member(key, member.name))));
        accepted.members.clear();
        accepted.members.putAll(narrowed);
        if (element != null) {
            accepted.element = element.narrowedTo(accepted.element());
        }
        return accepted;
    }

    private void markAsOnlyInRejects() {
        onlyInRejects = true;
        members.values().forEach(ColumnEvidence::markAsOnlyInRejects);
        if (element != null) {
            element.markAsOnlyInRejects();
        }
    }

    public boolean hasColumns() {
        return !members.isEmpty() || !scalars.holdsNoValue();
    }

    ColumnEvidence member(String key, String memberName) {
        return members.computeIfAbsent(key, unused -> new ColumnEvidence(memberName));
    }

    ColumnEvidence element() {
        if (element == null) {
            element = new ColumnEvidence(name);
        }
        return element;
    }

    /** Returns the members, and last the text of an XML element that is a struct. */
    Map<String, ColumnEvidence> membersAndText(boolean xml) {
        if (!xml || (scalars.holdsNoValue() && !scalars.has(Trait.NA, Trait.NULL_WORD))) {
            return members;
        }
        Map<String, ColumnEvidence> all = new LinkedHashMap<>(members);
        all.put(XML_TEXT, new ColumnEvidence(XML_TEXT, scalars));
        return all;
    }

    /** Returns what this and the other, which are of the same file, have shown together. */
    ColumnEvidence with(ColumnEvidence other) {
        ColumnEvidence both = new ColumnEvidence(name);
        both.add(this, 0);
        both.add(other, 0);
        both.onlyInRejects = (onlyInRejects || holdsOnlyNulls()) && (other.onlyInRejects || other.holdsOnlyNulls());
        return both;
    }

    /**
     * Returns what stands inside this many lists. A single value counts as a list of one, and {@code {}} as an empty
     * list. XML has no lists, since it repeats elements instead.
     */
    ColumnEvidence inside(int arrayDepth, boolean xml) {
        if (arrayDepth == 0 || xml) {
            return this;
        }
        ColumnEvidence elements = element == null ? new ColumnEvidence(name) : element;
        boolean hasSingles = !scalars.holdsNoValue() || !members.isEmpty();
        return (hasSingles ? withoutLists().with(elements) : elements).inside(arrayDepth - 1, false);
    }

    /** Returns the values of an attribute. Those of a struct include the objects of lists that it may widen to. */
    ColumnEvidence valuesOf(Attribute attribute, FileEvidence file) {
        return inside(isListFor(attribute, file) ? 1 : attribute.arrayDepth(), file.isXml())
                .inUnit(attribute.unit());
    }

    /** Returns this evidence as a column in that unit sees it, with the texts that have the unit counted as numbers. */
    ColumnEvidence inUnit(@Nullable String unit) {
        if (unit == null) {
            return this;
        }
        ColumnEvidence numbers = new ColumnEvidence(name, scalars.inUnit(unit));
        numbers.members.putAll(members);
        numbers.objectLine = objectLine;
        numbers.repeatLine = repeatLine;
        numbers.onlyInRejects = onlyInRejects;
        return numbers;
    }

    /** Returns whether JSON has a list of objects where the attribute is a single struct. */
    boolean isListFor(Attribute attribute, FileEvidence file) {
        return file.isJson()
                && attribute.isStruct()
                && !attribute.isArray()
                && element != null
                && element.objectLine > 0
                && !element.onlyInRejects;
    }

    /** Returns what was shown here other than lists. */
    ColumnEvidence withoutLists() {
        ColumnEvidence singles = new ColumnEvidence(name, scalars);
        singles.members.putAll(members);
        singles.objectLine = members.isEmpty() ? 0 : objectLine;
        singles.objects = objects;
        singles.onlyInRejects = onlyInRejects;
        singles.tooManyMembers = tooManyMembers;
        return singles;
    }

    /** Returns how many distinct keys there are at any depth. Those inside a map do not count for what is around it. */
    int keyCount() {
        int count = element == null ? 0 : element.keyCount();
        for (ColumnEvidence member : members.values()) {
            int nested = member.keyCount();
            count += 1 + (nested > MOST_MEMBERS || member.isMap() ? 0 : nested);
        }
        return count;
    }

    /** Returns whether a typed file states aliases or a unit here, or anywhere below. */
    boolean statesFacts() {
        return !facts.aliases().isEmpty()
                || facts.durationUnit() != null
                || (element != null && element.statesFacts())
                || members.values().stream().anyMatch(ColumnEvidence::statesFacts);
    }

    boolean isMap() {
        return tooManyMembers || members.size() > MOST_MEMBERS;
    }

    /** {@code NA} with no other null word beside it may be a name, so it counts as a value. */
    boolean holdsOnlyNulls() {
        boolean onlyNa = scalars.has(Trait.NA) && !scalars.has(Trait.NULL_WORD);
        return scalars.holdsNoValue() && !onlyNa && objectLine == 0 && arrayLine == 0 && declared == null;
    }

    private static long earliest(long line, long laterLine, long linesBefore) {
        return line != 0 || laterLine == 0 ? line : laterLine + linesBefore;
    }
}
