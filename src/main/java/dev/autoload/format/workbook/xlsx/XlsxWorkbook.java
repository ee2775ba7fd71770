package dev.autoload.format.workbook.xlsx;

import dev.autoload.format.workbook.sheet.Calculation;
import dev.autoload.format.workbook.sheet.ExcelTable;
import dev.autoload.format.workbook.sheet.NumberFormat;
import dev.autoload.format.workbook.sheet.Range;
import dev.autoload.format.workbook.sheet.SharedStrings;
import dev.autoload.format.workbook.sheet.Sheet;
import dev.autoload.format.workbook.sheet.SheetCell;
import dev.autoload.format.workbook.sheet.Workbook;
import dev.autoload.format.workbook.sheet.WorkbookErrors;
import dev.autoload.format.workbook.zip.WorkbookZip;
import dev.autoload.format.workbook.zip.XmlPart;
import dev.autoload.io.Location;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An Office Open XML workbook: its sheets, and the strings and number formats that their cells refer to. */
public final class XlsxWorkbook implements Workbook {
    private static final String XLSXWRITER_ID = "124519";

    /** This element states a merge. A sheet has these elements after all its rows. */
    private static final String MERGE = "mergeCell";

    private record Link(String type, String part) {}

    private final WorkbookZip parts;
    private final Map<String, String> sheetParts = new LinkedHashMap<>();
    private final SharedStrings strings = new SharedStrings();
    private List<NumberFormat> styles = List.of();
    private Calculation calculation = Calculation.DONE;
    private boolean from1904;

    /** Closing the workbook closes the archive. */
    public XlsxWorkbook(WorkbookZip parts) throws IOException {
        this.parts = parts;
        readIndex();
    }

    private void readIndex() throws IOException {
        String main = partOfType(links(""), "officeDocument").orElse("xl/workbook.xml");
        Map<String, Link> links = links(main);
        XmlPart index = parts.open(main);
        if (!index.nextWithin(0) || !index.name().equals("workbook")) {
            throw WorkbookErrors.damaged();
        }
        while (index.nextWithin(0)) {
            if (index.name().equals("workbookPr") && index.depth() == 2) {
                from1904 = index.isSet("date1904");
            } else if (index.name().equals("calcPr")
                    && partOfType(links, "calcChain").isEmpty()) {
                // Excel saves a calculation chain with its results, and may keep the request to calculate anew.
                calculation = calculationOf(index);
            } else if (index.name().equals("sheet")) {
                Link link = links.get(index.attribute("id"));
                if (link == null) {
                    throw WorkbookErrors.damaged();
                }
                if (link.type().equals("worksheet")) {
                    sheetParts.put(XmlPart.unescape(index.attribute("name")), link.part());
                    WorkbookErrors.checkCount(sheetParts.size());
                }
            }
        }
        Optional<String> stylePart = partOfType(links, "styles");
        if (stylePart.isPresent()) {
            readStyles(parts.open(stylePart.get()));
        }
        Optional<String> stringPart = partOfType(links, "sharedStrings").filter(parts::has);
        if (stringPart.isPresent()) {
            XmlPart items = parts.open(stringPart.get());
            strings.readFrom(() -> nextString(items));
        }
    }

    /** Reads the {@code calcPr} element of a workbook that Excel has not calculated. */
    private static Calculation calculationOf(XmlPart properties) {
        String id = properties.attribute("calcId");
        boolean deferred = properties.isSet("fullCalcOnLoad") || properties.isCleared("calcOnSave") || id.equals("0");
        if (!deferred) {
            return Calculation.DONE;
        }
        return id.equals(XLSXWRITER_ID) ? Calculation.DEFERRED_BY_FORMULA : Calculation.DEFERRED;
    }

    private static @Nullable String nextString(XmlPart items) throws IOException {
        while (items.nextWithin(0)) {
            if (items.name().equals("si")) {
                return items.richText();
            }
        }
        return null;
    }

    /** Returns what a part, or with an empty name the package, links to inside the package. */
    private Map<String, Link> links(String owner) throws IOException {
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
                WorkbookErrors.checkCount(links.size());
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

    @Override
    public List<String> sheetNames() {
        return List.copyOf(sheetParts.keySet());
    }

    @Override
    public Sheet sheet(String name) throws IOException {
        return new XlsxSheet(this, parts.open(sheetParts.getOrDefault(name, "")), parts.limits());
    }

    /** Few large sheets have any merges, so a quick search comes first. */
    @Override
    public List<Range> merges(String sheet) throws IOException {
        String name = sheetParts.getOrDefault(sheet, "");
        if (!parts.mentions(name, MERGE)) {
            return List.of();
        }
        List<Range> ranges = new ArrayList<>();
        XmlPart part = parts.open(name);
        while (part.nextWithin(0)) {
            Range range = part.name().equals(MERGE) ? Range.parse(part.attribute("ref")) : null;
            if (range != null && range.area() > 1) {
                ranges.add(range);
            }
        }
        return ranges;
    }

    @Override
    public List<ExcelTable> tables(String sheet) throws IOException {
        List<ExcelTable> tables = new ArrayList<>();
        for (Link link : links(sheetParts.getOrDefault(sheet, "")).values()) {
            if (link.type().equals("table") && parts.has(link.part())) {
                tables.add(readTable(parts.open(link.part())));
            }
        }
        return tables;
    }

    private static ExcelTable readTable(XmlPart part) throws IOException {
        Range range = part.nextWithin(0) ? Range.parse(part.attribute("ref")) : null;
        if (range == null) {
            throw WorkbookErrors.damaged();
        }
        boolean showsHeader = !part.isCleared("headerRowCount");
        boolean showsTotals = part.isSet("totalsRowCount");
        List<String> names = new ArrayList<>();
        while (part.nextWithin(0)) {
            if (part.name().equals("tableColumn") && names.size() < range.width()) {
                names.add(XmlPart.unescape(part.attribute("name")).strip());
            }
        }
        return new ExcelTable(range, names, showsHeader, showsTotals);
    }

    @Override
    public Calculation calculation() {
        return calculation;
    }

    @Override
    public void verify() throws IOException {
        strings.verify();
    }

    SheetCell number(int column, String stored, int style) {
        NumberFormat format = style >= 0 && style < styles.size() ? styles.get(style) : NumberFormat.GENERAL;
        return format.cell(column, stored, from1904);
    }

    SharedStrings strings() {
        return strings;
    }

    @Override
    public long storedBytesRead() {
        return parts.storedBytesRead();
    }

    @Override
    public void close() throws IOException {
        try (parts) {
            strings.close();
        }
    }

    /** Reads the number formats of the cell styles, which cells refer to by position. */
    private void readStyles(XmlPart part) throws IOException {
        Map<String, NumberFormat> custom = new HashMap<>();
        while (part.nextWithin(0)) {
            if (part.name().equals("numFmts")) {
                readFormats(part, custom);
            } else if (part.name().equals("cellXfs")) {
                styles = readCellStyles(part, custom);
            }
        }
    }

    private static void readFormats(XmlPart part, Map<String, NumberFormat> custom) throws IOException {
        int list = part.depth();
        while (part.nextWithin(list)) {
            if (part.name().equals("numFmt")) {
                custom.put(part.attribute("numFmtId"), NumberFormat.of(XmlPart.unescape(part.attribute("formatCode"))));
                WorkbookErrors.checkCount(custom.size());
            }
        }
    }

    /**
     * Reads the number format of each style. Each branch of {@code mc:AlternateContent} replaces the one before it,
     * since the last is the one meant for any reader.
     */
    private static List<NumberFormat> readCellStyles(XmlPart part, Map<String, NumberFormat> custom)
            throws IOException {
        List<NumberFormat> styles = new ArrayList<>();
        int list = part.depth();
        int beforeBranches = 0;
        while (part.nextWithin(list)) {
            String name = part.name();
            if (name.equals("xf")) {
                String id = part.attribute("numFmtId");
                styles.add(custom.getOrDefault(id, NumberFormat.builtIn(id.isEmpty() ? 0 : Integer.parseInt(id))));
                WorkbookErrors.checkCount(styles.size());
            } else if (part.depth() == list + 1) {
                beforeBranches = styles.size();
            } else if (part.depth() == list + 2 && (name.equals("Choice") || name.equals("Fallback"))) {
                styles.subList(beforeBranches, styles.size()).clear();
            }
        }
        return styles;
    }
}
