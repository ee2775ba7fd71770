package dev.autoload.format.workbook.ods;

import dev.autoload.format.workbook.zip.XmlPart;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A walk from sheet to sheet through a document's content, which takes in the styles and settings before them. */
final class Content {
    private static final int SHEET_DEPTH = 4;

    private final XmlPart part;
    private final CellStyles styles;
    private int sheets;
    private boolean countsFrom1904;

    Content(XmlPart part, CellStyles styles) {
        this.part = part;
        this.styles = styles;
    }

    /** Moves into the next sheet and returns its name, or returns null at the end of the part. */
    @Nullable
    String nextSheet() throws IOException {
        while (part.nextWithin(0)) {
            if (part.depth() == 2 && part.name().equals("automatic-styles")) {
                styles.read(part);
            } else if (part.depth() == SHEET_DEPTH + 1 && part.name().equals("null-date")) {
                countsFrom1904 = part.attribute("date-value").startsWith("1904");
            } else if (part.depth() == SHEET_DEPTH && part.name().equals("table")) {
                sheets++;
                String name = part.attribute("name");
                if (!isCopyOfLinkedSheet(name)) {
                    return name.isEmpty() ? "Sheet" + sheets : name;
                }
            }
        }
        return null;
    }

    /** The cells that formulas take from another file are kept in a table that no one sees, named 'file'#sheet. */
    private static boolean isCopyOfLinkedSheet(String name) {
        return name.startsWith("'") && name.contains("'#");
    }

    boolean countsFrom1904() {
        return countsFrom1904;
    }
}
