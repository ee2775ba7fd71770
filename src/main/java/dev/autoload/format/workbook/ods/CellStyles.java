package dev.autoload.format.workbook.ods;

import dev.autoload.format.workbook.sheet.NumberFormat;
import dev.autoload.format.workbook.sheet.WorkbookErrors;
import dev.autoload.format.workbook.zip.XmlPart;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/** The number formats of a document's cell styles. */
final class CellStyles {
    /** This bounds the search through parents, which a damaged file may have in a circle. */
    private static final int MOST_ANCESTORS = 100;

    private record Style(String dataStyle, String parent) {}

    private final Map<String, Style> styles = new HashMap<>();
    private final Map<String, DataStyle> dataStyles = new HashMap<>();
    private final Map<String, NumberFormat> formats = new HashMap<>();

    /** Adds the styles in the element just started. They replace earlier ones of the same names. */
    void read(XmlPart part) throws IOException {
        int list = part.depth();
        while (part.nextChildOf(list)) {
            String name = part.attribute("name");
            if (part.name().equals("style") && part.attribute("family").equals("table-cell")) {
                styles.put(name, new Style(part.attribute("data-style-name"), part.attribute("parent-style-name")));
            } else if (DataStyle.ELEMENTS.contains(part.name())) {
                dataStyles.put(name, DataStyle.read(part));
            }
            WorkbookErrors.checkCount(styles.size() + dataStyles.size());
        }
    }

    NumberFormat formatOf(String style) {
        return styles.containsKey(style) ? formats.computeIfAbsent(style, this::resolve) : NumberFormat.GENERAL;
    }

    private NumberFormat resolve(String name) {
        Style style = styles.get(name);
        for (int step = 0; style != null && step < MOST_ANCESTORS; step++) {
            DataStyle data = dataStyles.get(style.dataStyle());
            if (data != null) {
                return NumberFormat.of(data.codeWith(dataStyles));
            }
            style = styles.get(style.parent());
        }
        return NumberFormat.GENERAL;
    }
}
