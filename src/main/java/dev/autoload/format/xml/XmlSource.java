package dev.autoload.format.xml;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.exc.WstxLazyException;
import com.ctc.wstx.stax.WstxInputFactory;
import dev.autoload.format.ContentStream;
import dev.autoload.format.DiskFailure;
import dev.autoload.format.Input;
import dev.autoload.format.Limits;
import dev.autoload.format.text.TextEncoding;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PushbackReader;
import java.io.Reader;
import java.io.StringReader;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import javax.xml.stream.Location;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLResolver;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLInputFactory2;
import org.codehaus.stax2.XMLStreamReader2;
import org.jspecify.annotations.Nullable;

/** The events of one document, from a parser that opens nothing else and whose failures say where and what. */
final class XmlSource implements Closeable {
    /** XML forbids it, so the parser stops at undecodable bytes, and knows their line and column. */
    private static final String UNDECODABLE = "\0";

    private static final int FREE_ENTITY_USES = 1_000_000;
    private static final int PROLOG_CHARACTERS = 256;

    private final Limits limits;
    private final TextEncoding encoding;
    private final ContentStream content;
    private final XMLStreamReader2 parser;
    private long charactersOut;

    XmlSource(Input input, TextEncoding encoding) throws IOException {
        this.limits = input.limits();
        this.encoding = encoding;
        WstxInputFactory factory = factory(limits, input.location().size());
        this.content = input.open(encoding.markBytes());
        try {
            CharsetDecoder decoder = encoding.charset()
                    .newDecoder()
                    .onMalformedInput(CodingErrorAction.REPLACE)
                    .onUnmappableCharacter(CodingErrorAction.REPLACE)
                    .replaceWith(UNDECODABLE);
            Reader text = forgiveLateDeclaration(
                    new InputStreamReader(new BufferedInputStream(DiskFailure.guarded(content), 1 << 16), decoder));
            this.parser = (XMLStreamReader2) factory.createXMLStreamReader(text);
        } catch (XMLStreamException broken) {
            content.close();
            throw failure(broken, broken.getLocation());
        } catch (IOException | RuntimeException failure) {
            content.close();
            DiskFailure.rethrowKnownCause(failure);
            throw failure;
        }
    }

    private static WstxInputFactory factory(Limits limits, long storedBytes) {
        WstxInputFactory factory = new WstxInputFactory();
        // Prefixes are dropped anyway, and extracts often lack their declarations.
        factory.setProperty(XMLInputFactory.IS_NAMESPACE_AWARE, false);
        factory.setProperty(XMLInputFactory.IS_COALESCING, false);
        factory.setProperty(XMLInputFactory2.P_REPORT_CDATA, true);
        factory.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
        factory.setProperty(XMLInputFactory2.P_INTERN_NAMES, false);
        factory.setProperty(WstxInputProperties.P_ALLOW_XML11_ESCAPED_CHARS_IN_XML10, true);
        factory.setProperty(WstxInputProperties.P_INPUT_BUFFER_LENGTH, 16 << 10);

        // An outside DTD reads as empty, so that the use of any entity from outside is an error and never blank text.
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        factory.setProperty(WstxInputProperties.P_CACHE_DTDS, false);
        factory.setProperty(
                WstxInputProperties.P_DTD_RESOLVER, (XMLResolver) (id, system, base, name) -> new StringReader(""));
        factory.setProperty(WstxInputProperties.P_ENTITY_RESOLVER, (XMLResolver) (id, system, base, name) -> {
            throw new XMLStreamException("Encountered a reference to an external entity");
        });

        int longest = (int) Math.min(limits.maxRecordBytes(), Integer.MAX_VALUE);
        factory.setProperty(WstxInputProperties.P_MAX_TEXT_LENGTH, longest);
        factory.setProperty(WstxInputProperties.P_MAX_ATTRIBUTE_SIZE, longest);
        factory.setProperty(WstxInputProperties.P_MAX_ATTRIBUTES_PER_ELEMENT, Math.max(limits.maxColumns(), 1000));
        factory.setProperty(WstxInputProperties.P_MAX_ELEMENT_DEPTH, Integer.MAX_VALUE);
        factory.setProperty(WstxInputProperties.P_MAX_ENTITY_COUNT, FREE_ENTITY_USES + storedBytes);
        return factory;
    }

    // After blank lines a declaration is an error. Renamed, it is an instruction that is ignored, and no line moves.
    private static Reader forgiveLateDeclaration(Reader text) throws IOException {
        char[] prolog = new char[PROLOG_CHARACTERS];
        int count = Math.max(0, text.read(prolog));
        String start = new String(prolog, 0, count);
        int declaration = start.indexOf("<?xml ");
        if (declaration > 0 && start.substring(0, declaration).isBlank()) {
            prolog[declaration + 2] = '_';
        }
        PushbackReader whole = new PushbackReader(text, PROLOG_CHARACTERS);
        whole.unread(prolog, 0, count);
        return whole;
    }

    /** Returns the parser, to ask it about the current event. Only {@link #next} may move it. */
    XMLStreamReader2 parser() {
        return parser;
    }

    Limits limits() {
        return limits;
    }

    int next() throws IOException {
        try {
            int event = parser.next();
            if (event == XMLStreamConstants.CHARACTERS) {
                countOutput(parser.getTextLength());
            }
            return event;
        } catch (XMLStreamException | WstxLazyException broken) {
            throw failure(broken, parser.getLocationInfo().getCurrentLocation());
        } catch (DiskFailure disk) {
            throw disk.reason();
        }
    }

    /** Entities can multiply a file as compression does. */
    void countOutput(int characters) {
        charactersOut += characters;
        limits.checkExpansion(charactersOut, content.storedBytesRead());
    }

    static boolean isText(int event) {
        return event == XMLStreamConstants.CHARACTERS
                || event == XMLStreamConstants.CDATA
                || event == XMLStreamConstants.SPACE;
    }

    /** Returns where the current event starts. */
    long line() {
        return Integer.toUnsignedLong(parser.getLocation().getLineNumber());
    }

    long storedBytesRead() {
        return content.storedBytesRead();
    }

    // The parser has one exception for everything, so its wording is all there is to choose the advice by.
    private AutoloadException failure(Exception broken, @Nullable Location place) {
        long line = place == null ? 1 : Math.max(1, place.getLineNumber());
        long column = place == null ? 1 : Math.max(1, place.getColumnNumber());
        String where = "line " + line + ", column " + column;
        String reason = String.valueOf(broken.getMessage()).lines().findFirst().orElse("");
        if (reason.startsWith("Text size limit") || reason.startsWith("Maximum attribute size")) {
            return limits.recordTooLarge(line);
        }
        if (reason.startsWith("Attribute limit")) {
            return limits.tooManyColumns(line);
        }
        if (reason.startsWith("Maximum entity expansion")) {
            return ErrorCode.FILE_LIMIT_EXCEEDED.exception(
                    "The XML's entities expand past the limit on entities. Ask for a file with their text written out.",
                    broken);
        }
        if (reason.contains("external entity")) {
            reason = "it uses an entity from outside the file, and nothing outside is ever opened";
        } else if (reason.contains("code 0)") || reason.contains("NULL")) {
            reason = "it holds a zero byte, or bytes that are not text in " + encoding.name();
        }
        return ErrorCode.FILE_UNREADABLE.exception(
                "The XML is broken at " + where + ": " + reason.replaceFirst("[. ]+$", "")
                        + ". Correct the file, or ask for it to be sent again.",
                broken);
    }

    @Override
    public void close() throws IOException {
        content.close();
    }
}
