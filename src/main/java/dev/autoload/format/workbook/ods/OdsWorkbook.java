package dev.autoload.format.workbook.ods;

import dev.autoload.format.workbook.sheet.Calculation;
import dev.autoload.format.workbook.sheet.Range;
import dev.autoload.format.workbook.sheet.Sheet;
import dev.autoload.format.workbook.sheet.Workbook;
import dev.autoload.format.workbook.sheet.WorkbookErrors;
import dev.autoload.format.workbook.zip.WorkbookZip;
import dev.autoload.format.workbook.zip.XmlPart;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An OpenDocument spreadsheet. All of its sheets are in one XML part, so reaching one means parsing those before it. */
public final class OdsWorkbook implements Workbook {
    static final String CONTENT = "content.xml";

    private static final String MANIFEST = "META-INF/manifest.xml";
    private static final String MEDIA_TYPE = "mimetype";
    private static final String STYLES = "styles.xml";
    private static final String META = "meta.xml";
    private static final int LONGEST_MEDIA_TYPE = 200;
    private static final Pattern CALCULATING_PROGRAMS = Pattern.compile(
            "(?:Libre|Open|Star|Neo|Microsoft|K|Only|WPS ?)Office|Collabora|Gnumeric|Calligra",
            Pattern.CASE_INSENSITIVE);

    private final WorkbookZip parts;
    private final Calculation calculation;
    private @Nullable XmlPart latest;

    /** Closing the workbook closes the archive. */
    public OdsWorkbook(WorkbookZip parts) throws IOException {
        this.parts = parts;
        refuseOtherDocuments();
        if (parts.has(MANIFEST) && parts.mentions(MANIFEST, "encryption-data")) {
            throw WorkbookErrors.encrypted();
        }
        this.calculation = CALCULATING_PROGRAMS.matcher(generator()).find() ? Calculation.DONE : Calculation.DEFERRED;
    }

    public static boolean isOpenDocument(WorkbookZip parts) {
        return (parts.has(MANIFEST) || parts.has(CONTENT)) && !parts.has("_rels/.rels");
    }

    private void refuseOtherDocuments() throws IOException {
        String type = parts.has(MEDIA_TYPE)
                ? parts.head(MEDIA_TYPE, LONGEST_MEDIA_TYPE).strip()
                : "";
        if (type.isEmpty() || type.contains("opendocument.spreadsheet")) {
            return;
        }
        if (type.contains("opendocument.text")) {
            throw WorkbookErrors.otherDocument("an OpenDocument text (.odt)");
        }
        if (type.contains("opendocument.presentation")) {
            throw WorkbookErrors.otherDocument("an OpenDocument presentation (.odp)");
        }
        throw WorkbookErrors.otherDocument("a document of the type " + type);
    }

    /** Returns the name of the program that wrote the file, or an empty text. */
    private String generator() throws IOException {
        XmlPart meta = parts.has(META) ? parts.open(META) : null;
        while (meta != null && meta.nextWithin(0)) {
            if (meta.name().equals("generator")) {
                return meta.text();
            }
        }
        return "";
    }

    @Override
    public List<String> sheetNames() throws IOException {
        return List.copyOf(SheetIndex.of(parts).keySet());
    }

    @Override
    public List<String> filledSheets() throws IOException {
        return SheetIndex.of(parts).entrySet().stream()
                .filter(sheet -> sheet.getValue().isFilled())
                .map(Map.Entry::getKey)
                .toList();
    }

    @Override
    public Sheet sheet(String name) throws IOException {
        CellStyles styles = new CellStyles();
        XmlPart common = parts.has(STYLES) ? parts.open(STYLES) : null;
        while (common != null && common.nextWithin(0)) {
            if (common.depth() == 2 && common.name().equals("styles")) {
                styles.read(common);
            }
        }
        XmlPart part = parts.open(CONTENT);
        latest = part;
        Content content = new Content(part, styles);
        for (String next = content.nextSheet(); next != null; next = content.nextSheet()) {
            if (next.equals(name)) {
                return new OdsSheet(part, new CellValues(part, content.countsFrom1904()), styles, calculation, parts);
            }
        }
        throw WorkbookErrors.damaged();
    }

    @Override
    public List<Range> merges(String sheet) throws IOException {
        SheetIndex.Outline outline = SheetIndex.of(parts).get(sheet);
        return outline == null ? List.of() : outline.merges();
    }

    @Override
    public Calculation calculation() {
        return calculation;
    }

    @Override
    public void verify() throws IOException {
        if (latest != null) {
            latest.drain();
        }
    }

    @Override
    public long storedBytesRead() {
        return parts.storedBytesRead();
    }

    @Override
    public void close() throws IOException {
        parts.close();
    }
}
