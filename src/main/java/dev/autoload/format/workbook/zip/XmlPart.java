package dev.autoload.format.workbook.zip;

import com.ctc.wstx.stax.WstxInputFactory;
import dev.autoload.format.Limits;
import dev.autoload.format.workbook.sheet.WorkbookErrors;
import java.io.IOException;
import java.io.InputStream;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** A walk through one XML part. Names are local, so that strict and transitional workbooks read alike. */
public final class XmlPart {
    private static final XMLInputFactory XML = closedFactory();
    private static final Pattern ESCAPED_CHARACTER = Pattern.compile("_x(\\p{XDigit}{4})_");

    private final XMLStreamReader xml;
    private final InputStream content;
    private final Limits limits;
    private final StringBuilder text = new StringBuilder();
    private int depth;

    public XmlPart(InputStream content, Limits limits) throws IOException {
        try {
            this.xml = XML.createXMLStreamReader(content);
        } catch (XMLStreamException malformed) {
            throw new IOException(malformed);
        }
        this.content = content;
        this.limits = limits;
    }

    private static XMLInputFactory closedFactory() {
        XMLInputFactory factory = new WstxInputFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        return factory;
    }

    /** Returns the depth of the element just started. The root's is 1. */
    public int depth() {
        return depth;
    }

    /** Moves to the next element inside the one at that depth, or at 0 in the part. Returns false at its end. */
    public boolean nextWithin(int outer) throws IOException {
        while (depth >= outer && xml.getEventType() != XMLStreamConstants.END_DOCUMENT) {
            int event = nextEvent();
            if (event == XMLStreamConstants.START_ELEMENT) {
                depth++;
                return true;
            }
            depth -= event == XMLStreamConstants.END_ELEMENT ? 1 : 0;
        }
        return false;
    }

    /** Moves to the next child of the element at that depth, past all that is inside other children. */
    public boolean nextChildOf(int parent) throws IOException {
        while (nextWithin(parent)) {
            if (depth == parent + 1) {
                return true;
            }
        }
        return false;
    }

    /** Moves as {@link #nextChildOf} does, and appends the parent's own text on the way. */
    public boolean nextChildOf(int parent, StringBuilder ownText) throws IOException {
        while (depth >= parent) {
            int event = nextEvent();
            if (event == XMLStreamConstants.START_ELEMENT && ++depth == parent + 1) {
                return true;
            } else if (event == XMLStreamConstants.END_ELEMENT) {
                depth--;
            } else if (depth == parent
                    && (event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA)) {
                checkLength((long) ownText.length() + xml.getTextLength());
                ownText.append(xml.getTextCharacters(), xml.getTextStart(), xml.getTextLength());
            }
        }
        return false;
    }

    /** Fails the file if a cell's text would be so long. */
    public void checkLength(long characters) {
        if (characters > limits.maxRecordBytes()) {
            throw limits.tooLarge("A cell");
        }
    }

    /** Reads the rest of the part without parsing it, so that its checksum is checked. The walk cannot go on. */
    public void drain() throws IOException {
        IOUtils.consume(content);
    }

    private int nextEvent() throws IOException {
        try {
            return xml.next();
        } catch (XMLStreamException malformed) {
            throw new IOException(malformed);
        }
    }

    public String name() {
        return xml.getLocalName();
    }

    public String attribute(String name) {
        String value = xml.getAttributeValue(null, name);
        return value == null ? "" : value;
    }

    /** Returns the attribute of that namespace, or null if the element has none. */
    public @Nullable String attribute(String namespace, String name) {
        return xml.getAttributeValue(namespace, name);
    }

    /** Returns whether the attribute is stated to be true. */
    public boolean isSet(String name) {
        return attribute(name).equals("1") || attribute(name).equals("true");
    }

    /** Returns whether the attribute is stated to be false. */
    public boolean isCleared(String name) {
        return attribute(name).equals("0") || attribute(name).equals("false");
    }

    /** Returns the text of the element just started, which this leaves. */
    public String text() throws IOException {
        int event = nextEvent();
        // Nearly every element has one run of text, which needs no builder.
        String first = "";
        if (event == XMLStreamConstants.CHARACTERS && xml.getTextLength() <= limits.maxRecordBytes()) {
            first = xml.getText();
            event = nextEvent();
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
    public String richText() throws IOException {
        int item = depth;
        boolean phonetic = false;
        text.setLength(0);
        while (nextWithin(item)) {
            phonetic = depth == item + 1 ? name().equals("rPh") : phonetic;
            if (!phonetic && name().equals("t")) {
                appendText(nextEvent());
            }
        }
        return unescape(text.toString());
    }

    /** Excel writes characters that XML cannot hold as {@code _x000D_}. */
    public static String unescape(String stored) {
        if (stored.indexOf('_') < 0 || !stored.contains("_x")) {
            return stored;
        }
        Matcher escapes = ESCAPED_CHARACTER.matcher(stored);
        return escapes.replaceAll(
                code -> Matcher.quoteReplacement(Character.toString(HexFormat.fromHexDigits(code.group(1)))));
    }

    private void appendText(int firstEvent) throws IOException {
        for (int event = firstEvent; event != XMLStreamConstants.END_ELEMENT; event = nextEvent()) {
            if (event == XMLStreamConstants.START_ELEMENT) {
                throw WorkbookErrors.damaged();
            }
            if (xml.hasText() && event != XMLStreamConstants.COMMENT) {
                text.append(xml.getTextCharacters(), xml.getTextStart(), xml.getTextLength());
            }
            checkLength(text.length());
        }
        depth--;
    }
}
