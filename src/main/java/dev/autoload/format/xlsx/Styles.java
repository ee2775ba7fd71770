package dev.autoload.format.xlsx;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.xml.stream.XMLStreamException;

/** Reads the number formats of a workbook's cell styles, which cells refer to by position. */
final class Styles {
    private Styles() {}

    static List<NumberFormat> read(XmlPart part) throws XMLStreamException {
        Map<String, NumberFormat> custom = new HashMap<>();
        List<NumberFormat> styles = List.of();
        while (part.nextWithin(0)) {
            if (part.name().equals("numFmts")) {
                readFormats(part, custom);
            } else if (part.name().equals("cellXfs")) {
                styles = readStyles(part, custom);
            }
        }
        return styles;
    }

    private static void readFormats(XmlPart part, Map<String, NumberFormat> custom) throws XMLStreamException {
        int list = part.depth();
        while (part.nextWithin(list)) {
            if (part.name().equals("numFmt")) {
                custom.put(part.attribute("numFmtId"), NumberFormat.of(XmlPart.unescape(part.attribute("formatCode"))));
                Workbook.checkCount(custom.size());
            }
        }
    }

    /**
     * Reads the number format of each style. Each branch of {@code mc:AlternateContent} replaces the one before it,
     * since the last is the one meant for any reader.
     */
    private static List<NumberFormat> readStyles(XmlPart part, Map<String, NumberFormat> custom)
            throws XMLStreamException {
        List<NumberFormat> styles = new ArrayList<>();
        int list = part.depth();
        int beforeBranches = 0;
        while (part.nextWithin(list)) {
            String name = part.name();
            if (name.equals("xf")) {
                String id = part.attribute("numFmtId");
                styles.add(custom.getOrDefault(id, NumberFormat.builtIn(id.isEmpty() ? 0 : Integer.parseInt(id))));
                Workbook.checkCount(styles.size());
            } else if (part.depth() == list + 1) {
                beforeBranches = styles.size();
            } else if (part.depth() == list + 2 && (name.equals("Choice") || name.equals("Fallback"))) {
                styles.subList(beforeBranches, styles.size()).clear();
            }
        }
        return styles;
    }
}
