package dev.autoload.format.xml;

import dev.autoload.format.RawRecord;
import dev.autoload.format.Utf8Buffer;
import dev.autoload.type.ValueKind;
import java.util.Arrays;

/**
 * Writes a record, or the inside of one of its elements, as XML that needs no DTD and no namespace declarations.
 *
 * <p>All of a record's text lies in one buffer in document order, the white space between elements too. So the four
 * offsets that are noted here for each element are enough to put its text back between its children.
 */
final class Markup {
    static final int START = 0;

    static final int CONTENT_START = 1;
    static final int CONTENT_END = 2;
    /** Marks the place after whatever was added for the element once it was read. */
    static final int END = 3;

    private static final int MARKS = 4;

    private final RawRecord record;
    private final Utf8Buffer text;
    private int[] marks = new int[64 * MARKS];

    Markup(RawRecord record, Utf8Buffer text) {
        this.record = record;
        this.text = text;
    }

    /** Notes the buffer's present end as one of the element's offsets. */
    void mark(int element, int which) {
        if ((element + 1) * MARKS > marks.length) {
            marks = Arrays.copyOf(marks, (element + 1) * MARKS * 2);
        }
        marks[element * MARKS + which] = text.length();
    }

    int offset(int element, int which) {
        return marks[element * MARKS + which];
    }

    String whole(String tag) {
        StringBuilder xml = new StringBuilder();
        element(RawRecord.ROOT, tag, xml);
        return xml.toString();
    }

    String inside(int element) {
        StringBuilder xml = new StringBuilder();
        content(element, xml);
        return xml.toString();
    }

    private void element(int node, String tag, StringBuilder xml) {
        xml.append('<').append(tag);
        for (int child = record.firstMember(node); child != RawRecord.NONE; child = record.nextSibling(child)) {
            if (record.name(child).startsWith(XmlNames.ATTRIBUTE_MARK)) {
                String name = record.name(child).substring(1);
                boolean isType = record.kind(child) == ValueKind.STRING;
                xml.append(' ').append(isType ? "xsi:type" : name).append("=\"");
                escape(record.start(child), record.end(child), true, xml);
                xml.append('"');
            }
        }
        if (record.kind(node) == ValueKind.NULL) {
            xml.append(" xsi:nil=\"true\"");
        }
        int opened = xml.append('>').length();
        content(node, xml);
        if (xml.length() == opened) {
            xml.insert(opened - 1, '/');
        } else {
            xml.append("</").append(tag).append('>');
        }
    }

    private void content(int node, StringBuilder xml) {
        int own = record.kind(node) == ValueKind.OBJECT ? RawRecord.NONE : node;
        for (int child = record.firstMember(node); child != RawRecord.NONE; child = record.nextSibling(child)) {
            own = record.name(child).equals(XmlNames.TEXT) ? child : own;
        }
        int at = offset(node, CONTENT_START);
        for (int child = record.firstMember(node); child != RawRecord.NONE; child = record.nextSibling(child)) {
            if (child != own && !record.name(child).startsWith(XmlNames.ATTRIBUTE_MARK)) {
                between(at, offset(child, START), own, xml);
                element(child, record.name(child), xml);
                at = offset(child, END);
            }
        }
        between(at, offset(node, CONTENT_END), own, xml);
    }

    /** Writes the text between tags. Where it holds the element's own, untrimmed value, CDATA keeps that whole. */
    private void between(int start, int end, int own, StringBuilder xml) {
        if (own == RawRecord.NONE
                || record.kind(own) != ValueKind.QUOTED_TEXT
                || record.start(own) < start
                || record.end(own) > end) {
            escape(start, end, false, xml);
            return;
        }
        escape(start, record.start(own), false, xml);
        xml.append("<![CDATA[");
        String value = text.text(record.start(own), record.end(own)).replace("]]>", "]]]]><![CDATA[>");
        for (int i = 0; i < value.length(); i++) {
            char c = value.charAt(i);
            if (needsReference(c, false)) {
                xml.append("]]>&#").append((int) c).append(";<![CDATA[");
            } else {
                xml.append(c);
            }
        }
        xml.append("]]>");
        escape(record.end(own), end, false, xml);
    }

    private void escape(int start, int end, boolean inAttribute, StringBuilder xml) {
        escape(text.text(start, end), inAttribute, xml);
    }

    static void escape(String value, boolean inAttribute, StringBuilder xml) {
        for (int i = 0; i < value.length(); i++) {
            char c = value.charAt(i);
            switch (c) {
                case '&' -> xml.append("&amp;");
                case '<' -> xml.append("&lt;");
                case '>' -> xml.append("&gt;");
                case '"' -> xml.append(inAttribute ? "&quot;" : "\"");
                default -> xml.append(needsReference(c, inAttribute) ? "&#" + (int) c + ";" : String.valueOf(c));
            }
        }
    }

    private static boolean needsReference(char c, boolean inAttribute) {
        return c < ' ' && (inAttribute || (c != '\n' && c != '\t'));
    }
}
