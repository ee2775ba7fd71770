package dev.autoload.format.xml;

import dev.autoload.format.LeftOut;
import dev.autoload.format.LimitErrors;
import dev.autoload.format.RawRecord;
import dev.autoload.format.RecordReader;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Problem;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import javax.xml.stream.XMLStreamConstants;
import org.codehaus.stax2.XMLStreamReader2;
import org.jspecify.annotations.Nullable;

/** Finds the elements that are records, at any depth, and names what it passes over. */
final class XmlReader implements RecordReader {
    private final XmlLayout layout;
    private final XmlSource source;
    private final XMLStreamReader2 parser;
    private final Names names;
    private final RecordBuilder builder;
    private final List<Outer> outers = new ArrayList<>();
    private final LeftOut leftOut = new LeftOut();
    private boolean recordSeen;
    private boolean ended;
    private long lastLine;

    /** An open element outside the records. Its parts are named if it proves to hold records, and else it is itself. */
    private static final class Outer {
        private final String name;
        private final LeftOut parts = new LeftOut();
        private boolean holdsRecords;

        Outer(String name) {
            this.name = name;
        }
    }

    XmlReader(XmlSource source, XmlLayout layout) {
        this.layout = layout;
        this.source = source;
        this.parser = source.parser();
        this.names = new Names(layout.keptPrefixes(), layout.rows().isReplay());
        this.builder = new RecordBuilder(source, names);
    }

    @Override
    public boolean next() throws IOException {
        while (!ended) {
            int event = source.next();
            if (event == XMLStreamConstants.START_ELEMENT) {
                if (isRecord()) {
                    noteRecord();
                    builder.read();
                    return true;
                }
                enter();
            } else if (event == XMLStreamConstants.END_ELEMENT) {
                leave();
            } else if (event == XMLStreamConstants.END_DOCUMENT) {
                end();
            } else if (XmlSource.isText(event) && !parser.isWhiteSpace()) {
                leaveOut(innermost(), "text in <" + innermost().name + ">");
            }
        }
        return false;
    }

    private Outer innermost() {
        return outers.get(outers.size() - 1);
    }

    private boolean isRecord() {
        List<String> path = layout.rows().path();
        int ancestors = path.size() - 1;
        if (path.isEmpty()
                || outers.size() < ancestors
                || (outers.isEmpty() && !layout.rows().rootIsRecord())) {
            return false;
        }
        for (int i = 0; i < ancestors; i++) {
            if (!RowChoice.matches(path.get(i), outers.get(outers.size() - ancestors + i).name)) {
                return false;
            }
        }
        return RowChoice.matches(path.get(ancestors), parser.getLocalName());
    }

    private void noteRecord() {
        recordSeen = true;
        if (!outers.isEmpty() && !innermost().holdsRecords) {
            outers.forEach(this::nameParts);
        }
    }

    private void nameParts(Outer outer) {
        outer.holdsRecords = true;
        outer.parts.names().forEach(leftOut::add);
    }

    private void enter() {
        if (outers.size() >= source.limits().maxDepth()) {
            throw LimitErrors.tooDeep(source.line(), source.limits());
        }
        Outer outer = new Outer(parser.getLocalName());
        outers.add(outer);
        builder.declareNamespaces();
        for (int i = 0; i < parser.getAttributeCount(); i++) {
            String attribute = parser.getAttributeLocalName(i);
            if (names.roleOf(attribute) == Names.Role.DATA) {
                leaveOut(
                        outer, Names.ATTRIBUTE_MARK + Names.local(attribute) + " of <" + Names.local(outer.name) + ">");
            }
        }
    }

    private void leave() {
        Outer closed = outers.remove(outers.size() - 1);
        if (outers.isEmpty()) {
            nameParts(closed);
        } else if (!closed.holdsRecords) {
            leaveOut(innermost(), "<" + Names.local(closed.name) + ">");
        }
    }

    private void leaveOut(Outer owner, String part) {
        (owner.holdsRecords ? leftOut : owner.parts).add(part);
    }

    // Read as an empty delivery, the wrong document would empty a table that it overwrites.
    private void end() {
        ended = true;
        lastLine = source.line();
        if (!recordSeen && !layout.rows().mayBeEmpty()) {
            throw new AutoloadException(
                    ErrorCode.FILE_WRONG_TABLE,
                    "The XML has no <" + layout.rows().tag() + "> element, only " + String.join(", ", leftOut.names())
                            + ". If the records have another name now, change `rowTag` in the spec.");
        }
    }

    /** The layout, with what this reader has met so far. */
    XmlLayout informedLayout() {
        return new XmlLayout(layout.encoding(), layout.rows(), names.clashes(), leftOut.names());
    }

    @Override
    public @Nullable Problem fault() {
        return null;
    }

    @Override
    public RawRecord record() {
        return builder.record();
    }

    @Override
    public long line() {
        return builder.line();
    }

    @Override
    public String rawText() {
        return builder.xml(layout.rows().localName());
    }

    @Override
    public long storedBytesRead() {
        return source.storedBytesRead();
    }

    @Override
    public Ending ending() {
        XmlLayout late =
                new XmlLayout(layout.encoding(), layout.rows(), names.clashes(), leftOut.besides(layout.leftOut()));
        List<Remark> remarks =
                late.notices().stream().map(notice -> new Remark(0, notice)).toList();
        return new Ending(source.storedBytesRead(), lastLine - 1, false, remarks);
    }

    @Override
    public void close() throws IOException {
        source.close();
    }
}
