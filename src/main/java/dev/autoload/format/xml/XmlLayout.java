package dev.autoload.format.xml;

import dev.autoload.format.Input;
import dev.autoload.format.Layout;
import dev.autoload.format.ReadOptions.LeaveOut;
import dev.autoload.format.RecordReader;
import dev.autoload.format.ReplayForm;
import dev.autoload.format.Split;
import dev.autoload.format.document.Envelope;
import dev.autoload.format.document.OthersLast;
import dev.autoload.format.text.TextEncoding;
import dev.autoload.problem.Notice;
import dev.autoload.spec.FileFormat;
import dev.autoload.spec.LayoutFacts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.xml.XMLConstants;

/**
 * Describes how an XML file holds its records.
 *
 * @param keptPrefixes the names that would clash without their prefix, as far as detection read
 * @param leftOut what lies outside the records, as far as detection read
 * @param leaveOut the elements that the spec says to skip, even if they are records
 */
record XmlLayout(
        TextEncoding encoding, RowChoice rows, List<String> keptPrefixes, List<String> leftOut, LeaveOut leaveOut)
        implements Layout {
    XmlLayout {
        keptPrefixes = List.copyOf(keptPrefixes);
        leftOut = List.copyOf(leftOut);
    }

    @Override
    public LayoutFacts facts() {
        return facts(encoding.name(), rows.tag());
    }

    private static LayoutFacts facts(String encoding, String rowTag) {
        return LayoutFacts.of(FileFormat.XML, encoding).withRecords(null, rowTag.isEmpty() ? null : rowTag);
    }

    @Override
    public List<Notice> notices() {
        List<Notice> notices = new ArrayList<>();
        if (!leftOut.isEmpty()) {
            String records = rows.path().isEmpty()
                    ? "There are no records"
                    : "The records are the <" + rows.tag() + "> elements";
            String what = records + ". Left out: " + String.join(", ", leftOut) + ".";
            boolean onlyEnvelope = leftOut.stream()
                    .allMatch(name -> name.startsWith(XmlNames.ATTRIBUTE_MARK) || Envelope.isNamedBy(name));
            notices.add(onlyEnvelope ? Notice.note(what) : Notice.warning(what + " Set `rowTag` to choose others."));
        }
        if (!keptPrefixes.isEmpty()) {
            notices.add(Notice.note("Names that differ only in their namespace are kept apart by its prefix: "
                    + String.join(", ", keptPrefixes) + "."));
        }
        return List.copyOf(notices);
    }

    @Override
    public RecordReader open(Input input, Split split) throws IOException {
        return new OthersLast(open(input));
    }

    @Override
    public Optional<String> envelopeValue(Input input, List<String> path) throws IOException {
        return XmlEnvelope.valueAt(path, input, encoding);
    }

    XmlReader open(Input input) throws IOException {
        return new XmlReader(new XmlSource(input, encoding), this);
    }

    @Override
    public ReplayForm replayForm() {
        String opening = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<" + RowChoice.REPLAY_ROOT + " xmlns:xsi=\""
                + XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI + "\">\n";
        return new ReplayForm("xml", opening, "</" + RowChoice.REPLAY_ROOT + ">\n", facts("UTF-8", rows.localName()));
    }
}
