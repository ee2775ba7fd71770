package dev.autoload.format.xml;

import dev.autoload.format.Input;
import dev.autoload.format.document.EnvelopeValue;
import dev.autoload.format.text.TextEncoding;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamReader;

/** Finds one value in an XML document by its path of local names, which may start at the root or under it, and end in an attribute. */
final class XmlEnvelope {
    private XmlEnvelope() {}

    /** Throws if the elements on the path repeat, unless each of them has the same value. */
    static Optional<String> valueAt(List<String> path, Input input, TextEncoding encoding) throws IOException {
        String last = path.get(path.size() - 1);
        List<String> open = new ArrayList<>();
        EnvelopeValue found = new EnvelopeValue(path);
        long[] elementsAtStep = new long[path.size()];
        try (XmlSource source = new XmlSource(input, encoding)) {
            for (int event = source.next(); event != XMLStreamConstants.END_DOCUMENT; event = source.next()) {
                if (event == XMLStreamConstants.END_ELEMENT) {
                    open.remove(open.size() - 1);
                } else if (event == XMLStreamConstants.START_ELEMENT) {
                    open.add(XmlNames.local(source.parser().getLocalName()));
                    for (int step = 0; step < path.size(); step++) {
                        elementsAtStep[step] += isAt(path.subList(0, step), open) ? 1 : 0;
                    }
                    if (isAt(path, open)) {
                        Optional<String> text = textOf(source);
                        if (text.isEmpty()) {
                            return text;
                        }
                        found.add(text.get());
                        open.remove(open.size() - 1);
                    } else if (isAt(path.subList(0, path.size() - 1), open)) {
                        attributeOf(source.parser(), last.replaceFirst("^@", ""))
                                .ifPresent(found::add);
                    }
                }
            }
        }
        return found.sharedBy(Arrays.stream(elementsAtStep).max().orElseThrow());
    }

    private static boolean isAt(List<String> path, List<String> open) {
        return open.equals(path) || open.subList(1, open.size()).equals(path);
    }

    private static Optional<String> attributeOf(XMLStreamReader element, String name) {
        return IntStream.range(0, element.getAttributeCount())
                .filter(i -> XmlNames.local(element.getAttributeLocalName(i)).equals(name))
                .mapToObj(element::getAttributeValue)
                .findFirst();
    }

    private static Optional<String> textOf(XmlSource source) throws IOException {
        StringBuilder text = new StringBuilder();
        for (int event = source.next(); event != XMLStreamConstants.END_ELEMENT; event = source.next()) {
            if (event == XMLStreamConstants.START_ELEMENT) {
                return Optional.empty();
            }
            text.append(XmlSource.isText(event) ? source.parser().getText() : "");
            if (text.length() > source.limits().maxRecordBytes()) {
                throw source.limits().tooLarge("A value");
            }
        }
        return Optional.of(text.toString().strip());
    }
}
