package dev.autoload.format.xml;

import dev.autoload.format.document.Member;
import dev.autoload.format.document.Vocabulary;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.xml.stream.XMLStreamConstants;
import org.codehaus.stax2.XMLStreamReader2;
import org.jspecify.annotations.Nullable;

/** Sums up all the elements at one path in the first part of a document, under their local name. */
final class XmlOutline {
    private final String name;
    private final @Nullable XmlOutline parent;
    private final Map<String, XmlOutline> children = new LinkedHashMap<>();
    /** Maps each attribute's name to the first value that it had. */
    private final Map<String, String> attributes = new LinkedHashMap<>();

    private int count;
    private long weight;
    private @Nullable String firstText;
    private boolean unfinished;

    private XmlOutline(String name, @Nullable XmlOutline parent) {
        this.name = name;
        this.parent = parent;
    }

    /** Reads up to so many elements, and returns the root. */
    static XmlOutline survey(XmlSource source, int maxElements) throws IOException {
        XMLStreamReader2 parser = source.parser();
        Deque<XmlOutline> open = new ArrayDeque<>();
        while (source.next() != XMLStreamConstants.START_ELEMENT) {
            // The prolog says nothing about records.
        }
        XmlOutline root = new XmlOutline(XmlNames.local(parser.getLocalName()), null);
        open.push(root.note(parser));
        for (int seen = 0; !open.isEmpty() && seen < maxElements; ) {
            int event = source.next();
            XmlOutline current = open.element();
            if (event == XMLStreamConstants.START_ELEMENT) {
                // The elements around a record may be as deep as the record.
                if (open.size() > 2L * source.limits().maxDepth()) {
                    throw source.limits().tooDeep(source.line());
                }
                seen++;
                open.push(current.child(XmlNames.local(parser.getLocalName())).note(parser));
            } else if (event == XMLStreamConstants.END_ELEMENT) {
                open.pop();
            } else if (XmlSource.isText(event) && current.firstText == null && !parser.isWhiteSpace()) {
                current.firstText = Member.plain(current.name, parser.getText()).value();
            }
        }
        open.forEach(element -> element.unfinished = true);
        return root;
    }

    private XmlOutline child(String childName) {
        return children.computeIfAbsent(childName, unused -> new XmlOutline(childName, this));
    }

    private XmlOutline note(XMLStreamReader2 parser) {
        count++;
        weight += 1 + parser.getAttributeCount();
        for (int i = 0; i < parser.getAttributeCount(); i++) {
            String attribute = parser.getAttributeLocalName(i);
            if (!attributes.containsKey(attribute) && isField(attribute)) {
                attributes.put(attribute, parser.getAttributeValue(i));
            }
        }
        return this;
    }

    /** Returns whether an attribute is the document's own, as opposed to one of XML itself or of XML Schema. */
    static boolean isField(String attribute) {
        return !XmlNames.isDeclaration(attribute)
                && !attribute.startsWith("xsi:")
                && !attribute.startsWith("xml:")
                && !attribute.endsWith("chemaLocation");
    }

    /** Adds what another document has at the same path. An element repeats if it does so in either. */
    void add(XmlOutline other) {
        count = Math.max(count, other.count);
        weight += other.weight;
        firstText = firstText == null ? other.firstText : firstText;
        unfinished |= other.unfinished;
        other.attributes.forEach(attributes::putIfAbsent);
        other.children().forEach(theirs -> child(theirs.name).add(theirs));
    }

    List<Member> attributes() {
        return attributes.entrySet().stream()
                .map(attribute -> Member.plain(XmlNames.local(attribute.getKey()), attribute.getValue()))
                .toList();
    }

    /** Returns the attributes and then the children, as members. */
    List<Member> fields() {
        return Stream.concat(attributes().stream(), children().stream().map(XmlOutline::asMember))
                .toList();
    }

    Member asMember() {
        return new Member(name, firstText == null ? "" : firstText, fields(), count > 1 && hasFields());
    }

    List<String> fieldNames() {
        return fields().stream().map(Member::name).toList();
    }

    boolean hasText() {
        return firstText != null;
    }

    /** Returns whether this element's parent is named as a list of it, which makes even a single one a record. */
    boolean isListed() {
        return parent != null && Vocabulary.isListOf(parent.name, name);
    }

    String name() {
        return name;
    }

    int count() {
        return count;
    }

    Collection<XmlOutline> children() {
        return children.values();
    }

    boolean isRoot() {
        return parent == null;
    }

    /** Returns whether it was still open where the survey stopped. */
    boolean isUnfinished() {
        return unfinished;
    }

    /** Counts the elements and attributes here and below. */
    long weight() {
        return weight + children.values().stream().mapToLong(XmlOutline::weight).sum();
    }

    boolean hasAttributes() {
        return !attributes.isEmpty();
    }

    boolean hasFields() {
        return hasAttributes() || !children.isEmpty();
    }

    /** Returns whether it has children that are text, as a record has and a mere wrapper has not. */
    boolean hasValues() {
        return children.values().stream().anyMatch(XmlOutline::hasText);
    }

    boolean hasContent() {
        return hasText() || !children.isEmpty();
    }

    /** Returns whether the two could be records of one table. */
    boolean resembles(XmlOutline other) {
        return !(hasFields() || other.hasFields())
                || !Collections.disjoint(children.keySet(), other.children.keySet())
                || !Collections.disjoint(attributes.keySet(), other.attributes.keySet());
    }

    boolean isInside(XmlOutline other) {
        return parent != null && (parent.equals(other) || parent.isInside(other));
    }

    /** Returns the last names of the path, as many as there are. */
    List<String> path(int length) {
        return parent == null || length == 1
                ? List.of(name)
                : Stream.concat(parent.path(length - 1).stream(), Stream.of(name))
                        .toList();
    }

    Stream<XmlOutline> descendants() {
        return children.values().stream().flatMap(child -> Stream.concat(Stream.of(child), child.descendants()));
    }
}
