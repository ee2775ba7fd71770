package dev.autoload.format.xlsx;

import dev.autoload.format.Input;
import dev.autoload.io.Location;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.xml.stream.XMLStreamException;

/** An open workbook: its sheets, and the strings and number formats that their cells refer to. */
final class Workbook implements Closeable {
    // Far more sheets, links or styles than Excel allows; these lists are held in memory.
    private static final int MOST_ITEMS = 1 << 18;

    private record Link(String type, String part) {}

    private final WorkbookZip parts;
    private final Map<String, String> sheetParts = new LinkedHashMap<>();
    private final SharedStrings strings = new SharedStrings();
    private List<NumberFormat> styles = List.of();
    private Calculation calculation = Calculation.DONE;
    private boolean from1904;

    private Workbook(WorkbookZip parts) {
        this.parts = parts;
    }

    /** The caller closes it, and does all work on it under {@link WorkbookZip#reading}. */
    static Workbook open(Input input) throws IOException, XMLStreamException {
        Workbook workbook = new Workbook(new WorkbookZip(input));
        try {
            workbook.readIndex();
            return workbook;
        } catch (IOException | XMLStreamException | RuntimeException failure) {
            workbook.close();
            throw failure;
        }
    }

    private void readIndex() throws IOException, XMLStreamException {
        String main = partOfType(links(""), "officeDocument").orElse("xl/workbook.xml");
        Map<String, Link> links = links(main);
        XmlPart index = parts.open(main);
        if (!index.nextWithin(0) || !index.name().equals("workbook")) {
            throw WorkbookZip.damaged(null);
        }
        while (index.nextWithin(0)) {
            if (index.name().equals("workbookPr") && index.depth() == 2) {
                from1904 = index.isSet("date1904");
            } else if (index.name().equals("calcPr")
                    && partOfType(links, "calcChain").isEmpty()) {
                // Excel saves a calculation chain with its results, and may keep the request to calculate anew.
                calculation = Calculation.of(index);
            } else if (index.name().equals("sheet")) {
                Link link = links.get(index.attribute("id"));
                if (link == null) {
                    throw WorkbookZip.damaged(null);
                }
                if (link.type().equals("worksheet")) {
                    sheetParts.put(XmlPart.unescape(index.attribute("name")), link.part());
                    checkCount(sheetParts.size());
                }
            }
        }
        Optional<String> stylePart = partOfType(links, "styles");
        if (stylePart.isPresent()) {
            readStyles(parts.open(stylePart.get()));
        }
        Optional<String> stringPart = partOfType(links, "sharedStrings").filter(parts::has);
        if (stringPart.isPresent()) {
            strings.readFrom(parts.open(stringPart.get()));
        }
    }

    /** Returns what a part, or with an empty name the package, links to inside the package. */
    private Map<String, Link> links(String owner) throws IOException, XMLStreamException {
        String folder = owner.substring(0, owner.lastIndexOf('/') + 1);
        String name = folder + "_rels/" + owner.substring(folder.length()) + ".rels";
        Map<String, Link> links = new LinkedHashMap<>();
        if (parts.has(name)) {
            XmlPart list = parts.open(name);
            while (list.nextWithin(0)) {
                String type = list.attribute("Type");
                // A sheet may have a link to the web in each of its rows.
                if (!list.attribute("TargetMode").equals("External")) {
                    String target = list.attribute("Target");
                    String part = Location.normalize(target.startsWith("/") ? target : folder + target);
                    links.put(list.attribute("Id"), new Link(type.substring(type.lastIndexOf('/') + 1), part));
                }
                checkCount(links.size());
            }
        }
        return links;
    }

    private static Optional<String> partOfType(Map<String, Link> links, String type) {
        return links.values().stream()
                .filter(link -> link.type().equals(type))
                .map(Link::part)
                .findFirst();
    }

    private static void checkCount(int items) {
        if (items > MOST_ITEMS) {
            throw WorkbookZip.damaged(null);
        }
    }

    /** Returns the worksheets in order, hidden ones too. */
    List<String> sheetNames() {
        return List.copyOf(sheetParts.keySet());
    }

    Sheet sheet(String name) throws IOException, XMLStreamException {
        return new Sheet(this, parts.open(sheetParts.getOrDefault(name, "")), parts.limits());
    }

    /** Returns the ranges of a sheet that are merged down. Few large sheets have any, so a quick search comes first. */
    List<Range> merges(String sheet) throws IOException, XMLStreamException {
        String part = sheetParts.getOrDefault(sheet, "");
        return parts.mentions(part, MergedCells.ELEMENT) ? MergedCells.read(parts.open(part)) : List.of();
    }

    List<ExcelTable> tables(String sheet) throws IOException, XMLStreamException {
        List<ExcelTable> tables = new ArrayList<>();
        for (Link link : links(sheetParts.getOrDefault(sheet, "")).values()) {
            if (link.type().equals("table") && parts.has(link.part())) {
                tables.add(ExcelTable.read(parts.open(link.part())));
            }
        }
        return tables;
    }

    Calculation calculation() {
        return calculation;
    }

    SheetCell number(int column, String stored, int style) {
        NumberFormat format = style >= 0 && style < styles.size() ? styles.get(style) : NumberFormat.GENERAL;
        return format.cell(column, stored, from1904);
    }

    SharedStrings strings() {
        return strings;
    }

    long storedBytesRead() {
        return parts.storedBytesRead();
    }

    @Override
    public void close() throws IOException {
        try (parts) {
            strings.close();
        }
    }

    /** Reads the number formats of the cell styles, which cells refer to by position. */
    private void readStyles(XmlPart part) throws XMLStreamException {
        Map<String, NumberFormat> custom = new HashMap<>();
        while (part.nextWithin(0)) {
            if (part.name().equals("numFmts")) {
                readFormats(part, custom);
            } else if (part.name().equals("cellXfs")) {
                styles = readCellStyles(part, custom);
            }
        }
    }

    private static void readFormats(XmlPart part, Map<String, NumberFormat> custom) throws XMLStreamException {
        int list = part.depth();
        while (part.nextWithin(list)) {
            if (part.name().equals("numFmt")) {
                custom.put(part.attribute("numFmtId"), NumberFormat.of(XmlPart.unescape(part.attribute("formatCode"))));
                checkCount(custom.size());
            }
        }
    }

    /**
     * Reads the number format of each style. Each branch of {@code mc:AlternateContent} replaces the one before it,
     * since the last is the one meant for any reader.
     */
    private static List<NumberFormat> readCellStyles(XmlPart part, Map<String, NumberFormat> custom)
            throws XMLStreamException {
        List<NumberFormat> styles = new ArrayList<>();
        int list = part.depth();
        int beforeBranches = 0;
        while (part.nextWithin(list)) {
            String name = part.name();
            if (name.equals("xf")) {
                String id = part.attribute("numFmtId");
                styles.add(custom.getOrDefault(id, NumberFormat.builtIn(id.isEmpty() ? 0 : Integer.parseInt(id))));
                checkCount(styles.size());
            } else if (part.depth() == list + 1) {
                beforeBranches = styles.size();
            } else if (part.depth() == list + 2 && (name.equals("Choice") || name.equals("Fallback"))) {
                styles.subList(beforeBranches, styles.size()).clear();
            }
        }
        return styles;
    }
}
