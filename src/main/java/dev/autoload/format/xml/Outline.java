package dev.autoload.format.xml;

import dev.autoload.format.LimitErrors;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import javax.xml.stream.XMLStreamConstants;
import org.codehaus.stax2.XMLStreamReader2;
import org.jspecify.annotations.Nullable;

/** All the elements at one path in the first part of a document, summed up under their local name. */
final class Outline {
    private final String name;
    private final @Nullable Outline parent;
    private final Map<String, Outline> children = new LinkedHashMap<>();
    private final Set<String> attributes = new HashSet<>();
    private int count;
    private long weight;
    private boolean hasText;
    private boolean unfinished;

    private Outline(String name, @Nullable Outline parent) {
        this.name = name;
        this.parent = parent;
    }

    /** Reads up to so many elements, and returns the root. */
    static Outline survey(XmlSource source, int maxElements) throws IOException {
        XMLStreamReader2 parser = source.parser();
        Deque<Outline> open = new ArrayDeque<>();
        while (source.next() != XMLStreamConstants.START_ELEMENT) {
            // The prolog says nothing about records.
        }
        Outline root = new Outline(Names.local(parser.getLocalName()), null);
        open.push(root.note(parser));
        for (int seen = 0; !open.isEmpty() && seen < maxElements; ) {
            int event = source.next();
            Outline current = open.element();
            if (event == XMLStreamConstants.START_ELEMENT) {
                // The elements around a record may be as deep as the record.
                if (open.size() > 2L * source.limits().maxDepth()) {
                    throw LimitErrors.tooDeep(source.line(), source.limits());
                }
                seen++;
                open.push(current.children
                        .computeIfAbsent(Names.local(parser.getLocalName()), name -> new Outline(name, current))
                        .note(parser));
            } else if (event == XMLStreamConstants.END_ELEMENT) {
                open.pop();
            } else if (XmlSource.isText(event)) {
                current.hasText |= !parser.isWhiteSpace();
            }
        }
        open.forEach(element -> element.unfinished = true);
        return root;
    }

    private Outline note(XMLStreamReader2 parser) {
        count++;
        weight += 1 + parser.getAttributeCount();
        for (int i = 0; i < parser.getAttributeCount(); i++) {
            String attribute = parser.getAttributeLocalName(i);
            if (!Names.isDeclaration(attribute) && !attribute.startsWith("xsi:")) {
                attributes.add(attribute);
            }
        }
        return this;
    }

    String name() {
        return name;
    }

    int count() {
        return count;
    }

    Collection<Outline> children() {
        return children.values();
    }

    boolean isRoot() {
        return parent == null;
    }

    /** Whether it was still open where the survey stopped. */
    boolean isUnfinished() {
        return unfinished;
    }

    /** How many elements and attributes there are here and below. */
    long weight() {
        return weight + children.values().stream().mapToLong(Outline::weight).sum();
    }

    boolean hasAttributes() {
        return !attributes.isEmpty();
    }

    boolean hasFields() {
        return hasAttributes() || !children.isEmpty();
    }

    /** Whether it has children that are text, as a record has and a mere wrapper has not. */
    boolean hasValues() {
        return children.values().stream().anyMatch(child -> child.hasText);
    }

    boolean hasContent() {
        return hasText || !children.isEmpty();
    }

    /** Whether the two could be records of one table. */
    boolean resembles(Outline other) {
        return !(hasFields() || other.hasFields())
                || !Collections.disjoint(children.keySet(), other.children.keySet())
                || !Collections.disjoint(attributes, other.attributes);
    }

    /** Whether this lies inside the other. */
    boolean isInside(Outline other) {
        return parent != null && (parent.equals(other) || parent.isInside(other));
    }

    /** The last names of the path, as many as there are. */
    List<String> path(int length) {
        return parent == null || length == 1
                ? List.of(name)
                : Stream.concat(parent.path(length - 1).stream(), Stream.of(name))
                        .toList();
    }

    Stream<Outline> descendants() {
        return children.values().stream().flatMap(child -> Stream.concat(Stream.of(child), child.descendants()));
    }
}
