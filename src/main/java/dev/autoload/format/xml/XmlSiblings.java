package dev.autoload.format.xml;

import dev.autoload.format.ReadOptions.LeaveOut;
import dev.autoload.format.document.Envelope;
import dev.autoload.format.document.LeftOut;
import dev.autoload.format.document.Member;
import dev.autoload.format.document.Vocabulary;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Problem;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.codehaus.stax2.XMLStreamReader2;
import org.jspecify.annotations.Nullable;

/**
 * Follows the elements outside a document's records. One that is a record of another kind is queued to be rejected, and
 * the rest are named as left out.
 *
 * <p>Any element may yet prove to hold records, so its text is kept until it does or ends. Its children are judged once
 * it does; until then they wait in it.
 */
final class XmlSiblings {
    /** An element with more children than this is a list, whose items need not wait for its end. */
    private static final int MOST_WAITING = 1_000;

    private final XmlSource source;
    private final RowChoice rows;
    private final LeaveOut leaveOut;
    private final LeftOut leftOut;
    private final List<Outer> open = new ArrayList<>();
    private final Set<String> holderNames = new HashSet<>();
    private final Deque<Other> rejected = new ArrayDeque<>();

    /** A record that is not one of the table's, or a value beside them. */
    record Other(String name, long line, String xml, boolean isRecord) {
        Other asValue() {
            return new Other(name, line, xml, false);
        }
    }

    /** A closed element with fields, and what to reject if it is data: itself, or the items that it lists. */
    private record Waiting(Member element, List<Other> records) {}

    private static final class Outer {
        private final String sourceName;
        private final String name;
        private final long line;
        private final LeftOut parts = new LeftOut();
        private final List<Member> fields = new ArrayList<>();
        private final List<Waiting> waiting = new ArrayList<>();
        /** Holds the element's attributes and plain children that are to be rejected if it holds records. */
        private final List<Other> values = new ArrayList<>();
        /** Holds the element's XML so far. It is null once the element cannot be rejected whole. */
        private @Nullable StringBuilder xml = new StringBuilder();

        private boolean holdsRecords;
        private boolean isSkipped;
        private String text = "";
        private boolean hasPlainChildren;

        Outer(String sourceName, long line) {
            this.sourceName = sourceName;
            this.name = XmlNames.local(sourceName);
            this.line = line;
        }
    }

    XmlSiblings(XmlSource source, RowChoice rows, LeaveOut leaveOut, LeftOut leftOut) {
        this.source = source;
        this.rows = rows;
        this.leaveOut = leaveOut;
        this.leftOut = leftOut;
    }

    /** Returns how many elements are open. */
    int depth() {
        return open.size();
    }

    /** Returns the name of an open element as the source has it; the root's depth is 0. */
    String nameAt(int depth) {
        return open.get(depth).sourceName;
    }

    /** Removes and returns the next record to reject, in the document's order, or null if there is none. */
    @Nullable
    Other poll() {
        return rejected.poll();
    }

    Problem rejection(Other other) {
        return new Problem(
                other.isRecord() ? ErrorCode.ROW_OTHER_RECORD : ErrorCode.ROW_OTHER_VALUE,
                "This is `" + other.name() + "`, and the table's records are <" + rows.tag()
                        + ">. To skip it in future, list `" + other.name() + "` under `leaveOut`. To store whole"
                        + " documents, infer the table again with `rowTag` set to their root.");
    }

    /** Notes that the source is at the start of a record, so the open elements hold records. */
    void noteRecord() {
        if (!open.isEmpty() && !innermost().holdsRecords) {
            for (Outer outer : open) {
                if (holderNames.size() < MOST_WAITING) {
                    holderNames.add(outer.name);
                }
            }
            open.forEach(this::proveHolder);
        }
    }

    /** Opens the element that the source is at the start of, which is not a record. */
    void enter(XmlNames names) {
        XMLStreamReader2 parser = source.parser();
        Outer outer = new Outer(parser.getLocalName(), source.line());
        outer.isSkipped = !open.isEmpty()
                && (innermost().isSkipped
                        || leaveOut.contains(outer.name)
                        || XmlWrappers.isFeed(open.get(0).name, rows.localName()));
        StringBuilder tag = new StringBuilder("<").append(outer.sourceName);
        for (int i = 0; i < parser.getAttributeCount(); i++) {
            String attribute = parser.getAttributeLocalName(i);
            String value = parser.getAttributeValue(i);
            int start = tag.length();
            Markup.escape(value, true, tag.append(' ').append(attribute).append("=\""));
            tag.append('"');
            if (names.roleOf(attribute) != XmlNames.Role.DATA) {
                continue;
            }
            Member field = Member.plain(XmlNames.local(attribute), value);
            outer.fields.add(field);
            if (XmlOutline.isField(attribute) && rejectsValue(field, outer)) {
                outer.values.add(
                        new Other(field.name(), outer.line, "<" + outer.name + tag.substring(start) + "/>", false));
            } else if (!leaveOut.contains(XmlNames.ATTRIBUTE_MARK + field.name())) {
                outer.parts.add(XmlNames.ATTRIBUTE_MARK + field.name() + " of <" + outer.name + ">");
            }
        }
        outer.xml = outer.isSkipped || open.isEmpty() ? null : tag.append('>');
        open.add(outer);
        // In a replay file the root holds nothing but records.
        outer.holdsRecords = rows.isReplay() && open.size() == 1;
    }

    private boolean rejectsValue(Member value, Outer holder) {
        return !leaveOut.anyValue()
                && !value.value().isEmpty()
                && !leaveOut.contains(value.name())
                && !holder.isSkipped
                && !rows.path().isEmpty()
                && !XmlWrappers.isFeed(holder.name, rows.localName())
                && holder.values.size() < MOST_WAITING
                && new Envelope(holder.name, rows.localName()).isData(value);
    }

    /** Adds the text that the source is at, which is outside the records, to the innermost element. */
    void addText() {
        if (open.isEmpty()) {
            return;
        }
        Outer outer = innermost();
        if (outer.xml != null) {
            Markup.escape(source.parser().getText(), false, outer.xml);
            limit(outer);
        }
        if (!source.parser().isWhiteSpace()) {
            outer.text = Member.plain(outer.name, source.parser().getText()).value();
            nameLeftOut(outer, "text in <" + outer.sourceName + ">");
        }
    }

    void leave() {
        Outer closed = open.remove(open.size() - 1);
        if (open.isEmpty()) {
            closed.parts.names().forEach(leftOut::add);
            rejected.addAll(closed.values);
            closed.waiting.forEach(child -> nameLeftOut(child.element().name()));
        } else if (!closed.holdsRecords) {
            addChild(innermost(), closed);
        }
    }

    private void addChild(Outer parent, Outer child) {
        StringBuilder xml = child.xml;
        if (xml != null) {
            xml.append("</").append(child.sourceName).append('>');
        }
        parent.xml = parent.xml == null || xml == null ? parent.xml : parent.xml.append(xml);
        boolean isList = isList(child);
        Member element = new Member(child.name, "", child.fields, isList);
        if (parent.fields.size() < MOST_WAITING) {
            parent.fields.add(element);
        }
        if (isList || (xml == null && !child.waiting.isEmpty())) {
            List<Other> items = child.waiting.stream()
                    .flatMap(item -> item.records().stream())
                    .toList();
            parent.waiting.add(new Waiting(element, items));
        } else if (xml != null && (!child.fields.isEmpty() || (rows.isReplay() && parent.holdsRecords))) {
            parent.waiting.add(new Waiting(element, List.of(new Other(child.name, child.line, xml.toString(), true))));
        } else {
            parent.hasPlainChildren = true;
            if (xml != null && rejectsValue(Member.plain(child.name, child.text), parent)) {
                parent.values.add(new Other(child.name, child.line, xml.toString(), false));
            } else if (!leaveOut.contains(child.name)) {
                nameLeftOut(parent, "<" + child.name + ">");
            }
        }
        if (parent.holdsRecords) {
            judgeChildren(parent);
        } else {
            limit(parent);
        }
    }

    private boolean isList(Outer element) {
        List<String> items = element.waiting.stream()
                .map(item -> item.element().name())
                .distinct()
                .toList();
        return !rows.isReplay()
                && element.text.isEmpty()
                && !element.hasPlainChildren
                && items.size() == 1
                && (element.waiting.size() > 1 || Vocabulary.isListOf(element.name, items.get(0)));
    }

    /** Keeps the innermost element from filling the memory: a long list is rejected as it comes, item by item. */
    private void limit(Outer outer) {
        boolean isTooLong =
                outer.xml != null && outer.xml.length() > source.limits().maxRecordBytes();
        if (!isTooLong && outer.waiting.size() <= MOST_WAITING) {
            return;
        }
        if (open.stream().anyMatch(other -> !other.holdsRecords && Vocabulary.isEnvelopeBlock(other.name))) {
            outer.waiting.clear();
        }
        for (Outer other : open) {
            other.xml = null;
            judgeChildren(other);
        }
    }

    private void proveHolder(Outer outer) {
        outer.holdsRecords = true;
        outer.xml = null;
        outer.parts.names().forEach(leftOut::add);
        judgeChildren(outer);
    }

    private void judgeChildren(Outer holder) {
        if (holder.holdsRecords) {
            rejected.addAll(holder.values);
            holder.values.clear();
        }
        for (Waiting child : holder.waiting) {
            if (!rows.isReplay() && hasOnlyLeftOutFields(child.element())) {
                continue;
            }
            boolean isPart = isPart(child.element(), holder);
            if (rows.isReplay() || (isData(child.element(), holder) && !(isPart && leaveOut.anyValue()))) {
                child.records().stream()
                        .filter(other -> !leaveOut.contains(other.name()))
                        .forEach(other -> rejected.add(isPart ? other.asValue() : other));
            } else {
                nameLeftOut(child.element().name());
            }
        }
        holder.waiting.clear();
    }

    private boolean hasOnlyLeftOutFields(Member element) {
        return !element.fields().isEmpty()
                && element.fields().stream()
                        .allMatch(field -> leaveOut.contains(field.name()) || hasOnlyLeftOutFields(field));
    }

    // Where an invoice's lines are the records, its buyer is no other record.
    private boolean isPart(Member element, Outer holder) {
        Envelope envelope = new Envelope(holder.name, rows.localName());
        return envelope.namesRecordAndParts()
                && !element.isList()
                && holder.fields.stream().anyMatch(field -> field.fields().isEmpty() && envelope.isData(field));
    }

    private boolean isData(Member element, Outer holder) {
        return !rows.path().isEmpty()
                && !holderNames.contains(element.name())
                && new Envelope(holder.name, rows.localName()).isData(element)
                && !isEmptyList(element);
    }

    /** Returns whether the element is an empty list, as {@code <refunds count="0"/>} is. */
    private static boolean isEmptyList(Member element) {
        Envelope envelope = new Envelope(element.name(), "");
        return envelope.isContainer() && envelope.counts(0, element.fields()) && envelope.takes(element.fields());
    }

    private void nameLeftOut(String element) {
        leftOut.add("<" + element + ">");
    }

    private void nameLeftOut(Outer owner, String part) {
        (owner.holdsRecords ? leftOut : owner.parts).add(part);
    }

    private Outer innermost() {
        return open.get(open.size() - 1);
    }
}
