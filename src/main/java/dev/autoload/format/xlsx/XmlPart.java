package dev.autoload.format.xlsx;

import com.ctc.wstx.stax.WstxInputFactory;
import dev.autoload.format.Limits;
import java.io.InputStream;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** A walk through one XML part. Names are local, so that strict and transitional workbooks read alike. */
final class XmlPart {
    private static final XMLInputFactory XML = closedFactory();
    private static final Pattern ESCAPED_CHARACTER = Pattern.compile("_x(\\p{XDigit}{4})_");

    private final XMLStreamReader xml;
    private final Limits limits;
    private final StringBuilder text = new StringBuilder();
    private int depth;

    XmlPart(InputStream content, Limits limits) throws XMLStreamException {
        this.xml = XML.createXMLStreamReader(content);
        this.limits = limits;
    }

    private static XMLInputFactory closedFactory() {
        XMLInputFactory factory = new WstxInputFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        return factory;
    }

    /** Returns the depth of the element just started. The root's is 1. */
    int depth() {
        return depth;
    }

    /** Moves to the next element inside the one at that depth, or at 0 in the part. Returns false at its end. */
    boolean nextWithin(int outer) throws XMLStreamException {
        while (depth >= outer && xml.hasNext()) {
            int event = xml.next();
            if (event == XMLStreamConstants.START_ELEMENT) {
                depth++;
                return true;
            }
            depth -= event == XMLStreamConstants.END_ELEMENT ? 1 : 0;
        }
        return false;
    }

    String name() {
        return xml.getLocalName();
    }

    String attribute(String name) {
        String value = xml.getAttributeValue(null, name);
        return value == null ? "" : value;
    }

    /** Returns whether the attribute is stated to be true. */
    boolean isSet(String name) {
        return attribute(name).equals("1") || attribute(name).equals("true");
    }

    /** Returns whether the attribute is stated to be false. */
    boolean isCleared(String name) {
        return attribute(name).equals("0") || attribute(name).equals("false");
    }

    /** Returns the text of the element just started, which this leaves. */
    String text() throws XMLStreamException {
        int event = xml.next();
        // Nearly every element has one run of text, which needs no builder.
        String first = "";
        if (event == XMLStreamConstants.CHARACTERS && xml.getTextLength() <= limits.maxRecordBytes()) {
            first = xml.getText();
            event = xml.next();
        }
        if (event == XMLStreamConstants.END_ELEMENT) {
            depth--;
            return first;
        }
        text.setLength(0);
        text.append(first);
        appendText(event);
        return text.toString();
    }

    /** Returns the runs of a string item as one text, without its phonetic guides. */
    String richText() throws XMLStreamException {
        int item = depth;
        boolean phonetic = false;
        text.setLength(0);
        while (nextWithin(item)) {
            phonetic = depth == item + 1 ? name().equals("rPh") : phonetic;
            if (!phonetic && name().equals("t")) {
                appendText(xml.next());
            }
        }
        return unescape(text.toString());
    }

    /** Excel writes characters that XML cannot hold as {@code _x000D_}. */
    static String unescape(String stored) {
        if (stored.indexOf('_') < 0 || !stored.contains("_x")) {
            return stored;
        }
        Matcher escapes = ESCAPED_CHARACTER.matcher(stored);
        return escapes.replaceAll(
                code -> Matcher.quoteReplacement(Character.toString(HexFormat.fromHexDigits(code.group(1)))));
    }

    private void appendText(int firstEvent) throws XMLStreamException {
        for (int event = firstEvent; event != XMLStreamConstants.END_ELEMENT; event = xml.next()) {
            if (event == XMLStreamConstants.START_ELEMENT) {
                throw WorkbookZip.damaged(null);
            }
            if (xml.hasText() && event != XMLStreamConstants.COMMENT) {
                text.append(xml.getTextCharacters(), xml.getTextStart(), xml.getTextLength());
            }
            if (text.length() > limits.maxRecordBytes()) {
                throw limits.tooLarge("A cell");
            }
        }
        depth--;
    }
}
