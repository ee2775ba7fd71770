package dev.autoload.format.xml;

import dev.autoload.format.Limits;
import dev.autoload.format.RawRecord;
import dev.autoload.format.Utf8Buffer;
import dev.autoload.format.xml.XmlNames.Slot;
import dev.autoload.type.ValueKind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLStreamReader2;
import org.codehaus.stax2.typed.TypedValueDecoder;

/**
 * Turns one element into a {@link RawRecord}: attributes as {@code @name}, then child elements, then the text that
 * stands beside either as {@code #text}. Where child elements interrupt that text, as in a marked-up sentence, it is
 * given with their tags in place. An {@code xsi:type} that only gives the type of an element's text has the kind
 * {@code STRING}, so that inference makes no struct for it.
 */
final class ElementReader {
    /** An element or attribute takes at least this much in the source. */
    private static final int BYTES_PER_NODE = 4;

    private final XmlSource source;
    private final XMLStreamReader2 parser;
    private final Limits limits;
    private final XmlNames names;
    private final RawRecord record = new RawRecord();
    private final Utf8Buffer text = new Utf8Buffer();
    private final Markup markup = new Markup(record, text);
    private final TypedValueDecoder attributeCopier = new AttributeCopier();
    private final List<Element> elements = new ArrayList<>();

    private long line;

    /** An open element, and what its own text has been so far. */
    private static final class Element {
        private Slot slot;
        private int node;
        private boolean nil;
        /** Holds the node of the element's {@code xsi:type}. */
        private int type;

        private boolean keepsSpace;
        private boolean hasElements;
        private boolean quoted;
        private boolean inRun;
        private int runs;
        private int textStart;
        private int textEnd;

        Element(Slot slot) {
            this.slot = slot;
        }
    }

    ElementReader(XmlSource source, XmlNames names) {
        this.source = source;
        this.parser = source.parser();
        this.limits = source.limits();
        this.names = names;
    }

    RawRecord record() {
        return record;
    }

    long line() {
        return line;
    }

    String xml(String tag) {
        return markup.whole(tag);
    }

    /** Reads from the start tag that the source is at to its end tag. */
    void read() throws IOException {
        line = source.line();
        record.clear();
        text.clear();
        int depth = 0;
        Element current = open(0, names.record(), RawRecord.ROOT, false);
        while (depth >= 0) {
            int event = source.next();
            if (event == XMLStreamConstants.START_ELEMENT) {
                current = openChild(current, ++depth);
            } else if (event == XMLStreamConstants.END_ELEMENT) {
                close(current);
                current = elements.get(Math.max(--depth, 0));
            } else if (XmlSource.isText(event)) {
                addText(current, event == XMLStreamConstants.CDATA);
            }
            if (text.length() + (long) BYTES_PER_NODE * record.nodeCount() > limits.maxRecordBytes()) {
                throw limits.recordTooLarge(line);
            }
        }
        record.useBytes(text.bytes());
    }

    private Element openChild(Element parent, int depth) {
        if (depth > limits.maxDepth()) {
            throw limits.tooDeep(line);
        }
        parent.hasElements = true;
        parent.inRun = false;
        Slot slot = parent.slot.elements().get(parser.getLocalName());
        if (slot == null) {
            declareNamespaces();
            slot = withinLimit(names.newElement(parent.slot, parser.getLocalName()));
        }
        return open(depth, slot, record.addContainer(parent.node, slot.name(), ValueKind.OBJECT), parent.keepsSpace);
    }

    private Element open(int depth, Slot slot, int node, boolean keepsSpace) {
        if (depth == elements.size()) {
            elements.add(new Element(slot));
        }
        Element element = elements.get(depth);
        element.slot = slot;
        element.node = node;
        element.keepsSpace = keepsSpace;
        element.nil = false;
        element.type = RawRecord.NONE;
        element.hasElements = false;
        element.quoted = false;
        element.inRun = false;
        element.runs = 0;
        markup.mark(node, Markup.START);
        for (int i = 0, count = parser.getAttributeCount(); i < count; i++) {
            addAttribute(element, i);
        }
        markup.mark(node, Markup.CONTENT_START);
        return element;
    }

    private void addAttribute(Element element, int index) {
        String sourceName = parser.getAttributeLocalName(index);
        Slot slot = element.slot.attributes().get(sourceName);
        if (slot == null) {
            declareNamespaces();
            slot = withinLimit(names.newAttribute(element.slot, sourceName));
        }
        switch (slot.role()) {
            case DATA, TYPE -> {
                int start = text.length();
                copyAttribute(index);
                source.countOutput(text.length() - start);
                int node = record.addScalar(element.node, slot.name(), ValueKind.TEXT, start, text.length());
                if (slot.role() == XmlNames.Role.TYPE) {
                    element.type = node;
                }
            }
            case NIL -> {
                String value = parser.getAttributeValue(index).trim();
                element.nil = value.equals("true") || value.equals("1");
            }
            case SPACE -> element.keepsSpace = parser.getAttributeValue(index).equals("preserve");
            case NAMESPACE -> names.declare(sourceName, parser.getAttributeValue(index));
            case SCHEMA_HINT -> {}
        }
    }

    private void copyAttribute(int index) {
        try {
            parser.getAttributeAs(index, attributeCopier);
        } catch (XMLStreamException impossible) {
            throw new IllegalStateException("The copier refuses no value", impossible);
        }
    }

    /** Notes the declarations of the start tag that the source is at. */
    void declareNamespaces() {
        for (int i = 0; i < parser.getAttributeCount(); i++) {
            if (XmlNames.isDeclaration(parser.getAttributeLocalName(i))) {
                names.declare(parser.getAttributeLocalName(i), parser.getAttributeValue(i));
            }
        }
    }

    private Slot withinLimit(Slot added) {
        if (names.exceed(limits.maxColumns())) {
            throw limits.tooManyColumns(line);
        }
        return added;
    }

    private void addText(Element element, boolean cdata) {
        int start = text.length();
        int from = parser.getTextStart();
        text.append(parser.getTextCharacters(), from, from + parser.getTextLength());
        int end = text.length();
        if (!cdata) {
            byte[] bytes = text.bytes();
            while (start < end && isSpace(bytes[start])) {
                start++;
            }
            if (start == end) {
                return;
            }
            while (isSpace(bytes[end - 1])) {
                end--;
            }
        }
        if (!element.inRun) {
            element.inRun = true;
            element.runs++;
            element.textStart = start;
        }
        element.textEnd = end;
        element.quoted |= cdata;
    }

    private static boolean isSpace(byte value) {
        return value == ' ' || value == '\n' || value == '\t' || value == '\r';
    }

    private void close(Element element) {
        int node = element.node;
        markup.mark(node, Markup.CONTENT_END);
        settleText(element);
        ValueKind kind = element.quoted ? ValueKind.QUOTED_TEXT : ValueKind.TEXT;
        boolean isNull = element.nil && element.runs == 0;
        boolean hasOnlyType = element.type != RawRecord.NONE
                && node != RawRecord.ROOT
                && record.firstChild(node) == element.type
                && record.nextSibling(element.type) == RawRecord.NONE;
        if (hasOnlyType && (element.runs > 0 || namesSimpleType(element.type))) {
            record.redefine(element.type, ValueKind.STRING, record.start(element.type), record.end(element.type));
        }
        if (node != RawRecord.ROOT && (record.firstChild(node) == RawRecord.NONE || (hasOnlyType && isNull))) {
            record.redefine(node, isNull ? ValueKind.NULL : kind, element.textStart, element.textEnd);
        } else if (element.runs > 0) {
            record.addScalar(node, XmlNames.TEXT, kind, element.textStart, element.textEnd);
        }
        markup.mark(node, Markup.END);
    }

    /**
     * Returns whether the {@code xsi:type} names one of XML Schema's own types, which start in lower case, as
     * {@code xs:int} does. Another type, such as {@code Cash}, is information even on an empty element.
     */
    private boolean namesSimpleType(int type) {
        String name = XmlNames.local(text.text(record.start(type), record.end(type)));
        return name.isEmpty() || Character.isLowerCase(name.charAt(0));
    }

    private void settleText(Element element) {
        int contentStart = markup.offset(element.node, Markup.CONTENT_START);
        if (element.runs > 1) {
            char[] inside = markup.inside(element.node).trim().toCharArray();
            element.textStart = text.length();
            text.append(inside, 0, inside.length);
            element.quoted = false;
        } else if (element.keepsSpace && !element.hasElements && text.length() > contentStart) {
            element.textStart = contentStart;
            element.quoted = true;
            element.runs = 1;
        } else if (element.runs == 0) {
            element.textStart = text.length();
        } else {
            return;
        }
        element.textEnd = text.length();
    }

    /** Takes an attribute's trimmed value from the parser's buffer, where asking for a string would make one. */
    private final class AttributeCopier extends TypedValueDecoder {
        @Override
        public void decode(char[] buffer, int start, int end) {
            text.append(buffer, start, end);
        }

        @Override
        public void decode(String value) {
            decode(value.toCharArray(), 0, value.length());
        }

        @Override
        public void handleEmptyValue() {}
    }
}
