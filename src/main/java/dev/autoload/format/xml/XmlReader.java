package dev.autoload.format.xml;

import dev.autoload.format.RawRecord;
import dev.autoload.format.RecordReader;
import dev.autoload.format.document.LeftOut;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Problem;
import java.io.IOException;
import java.util.List;
import javax.xml.stream.XMLStreamConstants;
import org.jspecify.annotations.Nullable;

/** Finds the elements that are records, at any depth. Records of another kind are yielded with a fault. */
final class XmlReader implements RecordReader {
    private final XmlLayout layout;
    private final XmlSource source;
    private final XmlNames names;
    private final ElementReader builder;
    private final XmlSiblings siblings;
    private final LeftOut leftOut = new LeftOut();
    private XmlSiblings.@Nullable Other other;
    /** Is true at the start of a record, which is yielded after the other records that were found before it. */
    private boolean atRecord;

    private boolean recordSeen;
    private boolean ended;
    private long lastLine;

    XmlReader(XmlSource source, XmlLayout layout) {
        this.layout = layout;
        this.source = source;
        this.names = new XmlNames(layout.keptPrefixes(), layout.rows().isReplay());
        this.builder = new ElementReader(source, names);
        this.siblings = new XmlSiblings(source, layout.rows(), layout.leaveOut(), leftOut);
    }

    @Override
    public boolean next() throws IOException {
        while ((other = siblings.poll()) == null) {
            if (atRecord) {
                atRecord = false;
                builder.read();
                return true;
            }
            if (ended) {
                return false;
            }
            takeEvent();
        }
        return true;
    }

    private void takeEvent() throws IOException {
        int event = source.next();
        if (event == XMLStreamConstants.START_ELEMENT && isRecord()) {
            atRecord = true;
            recordSeen = true;
            siblings.noteRecord();
        } else if (event == XMLStreamConstants.START_ELEMENT) {
            if (siblings.depth() >= source.limits().maxDepth()) {
                throw source.limits().tooDeep(source.line());
            }
            builder.declareNamespaces();
            siblings.enter(names);
        } else if (event == XMLStreamConstants.END_ELEMENT) {
            siblings.leave();
        } else if (event == XMLStreamConstants.END_DOCUMENT) {
            end();
        } else if (XmlSource.isText(event)) {
            siblings.addText();
        }
    }

    private boolean isRecord() {
        List<String> path = layout.rows().path();
        int ancestors = path.size() - 1;
        int depth = siblings.depth();
        if (path.isEmpty() || depth < ancestors || (depth == 0 && !layout.rows().rootIsRecord())) {
            return false;
        }
        for (int i = 0; i < ancestors; i++) {
            if (!RowChoice.matches(path.get(i), siblings.nameAt(depth - ancestors + i))) {
                return false;
            }
        }
        return RowChoice.matches(path.get(ancestors), source.parser().getLocalName());
    }

    // Read as an empty delivery, the wrong document would empty a table that it overwrites.
    private void end() {
        ended = true;
        lastLine = source.line();
        if (!recordSeen && !layout.rows().mayBeEmpty()) {
            throw ErrorCode.FILE_WRONG_TABLE.exception(
                    "The XML has no <" + layout.rows().tag() + "> element, only " + String.join(", ", leftOut.names())
                            + ". If the records have another name now, change `rowTag` in the spec.");
        }
    }

    /** Returns the layout, with what this reader has met so far and detection had not. */
    XmlLayout informedLayout() {
        List<String> unnamed = leftOut.besides(layout.leftOut());
        return new XmlLayout(layout.encoding(), layout.rows(), names.clashes(), unnamed, layout.leaveOut());
    }

    @Override
    public @Nullable Problem fault() {
        return other == null ? null : siblings.rejection(other);
    }

    @Override
    public RawRecord record() {
        return builder.record();
    }

    @Override
    public long line() {
        return other == null ? builder.line() : other.line();
    }

    @Override
    public String rawText() {
        return other == null ? builder.xml(layout.rows().localName()) : other.xml();
    }

    @Override
    public long storedBytesRead() {
        return source.storedBytesRead();
    }

    @Override
    public Ending ending() {
        List<Remark> remarks = Remark.aboutFile(informedLayout().notices());
        return new Ending(source.storedBytesRead(), lastLine - 1, false, remarks);
    }

    @Override
    public void close() throws IOException {
        source.close();
    }
}
