package dev.autoload.format.workbook.ods;

import dev.autoload.format.workbook.sheet.NumberFormat;
import dev.autoload.format.workbook.sheet.SheetCell;
import dev.autoload.format.workbook.zip.XmlPart;
import java.io.IOException;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads what one cell after another stores, and spells it as the same cell of an Excel workbook is spelled. */
final class CellValues {
    private static final String OFFICE = "urn:oasis:names:tc:opendocument:xmlns:office:1.0";
    private static final String LIBREOFFICE = "urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0";

    private static final Pattern ERROR = Pattern.compile("#(?:N/A|[A-Z/0]+[!?])|Err:\\d{3}");
    private static final Pattern ZERO = Pattern.compile("0(?:\\.0*)?");
    private static final Pattern SYNTAX_PREFIX = Pattern.compile("^(?:\\w+:)?=");
    private static final Pattern REFERENCE = Pattern.compile("\\[\\.([$\\w]+)(?:(:)\\.([$\\w]+))?]");

    private final XmlPart part;
    private final DateValues dates;
    private final CellText shown;
    private String type = "";
    private @Nullable String value;
    private @Nullable String formula;

    CellValues(XmlPart part, boolean countsFrom1904) {
        this.part = part;
        this.dates = new DateValues(countsFrom1904);
        this.shown = new CellText(part);
    }

    /** Reads the cell that the part has just started, and returns whether it is filled. */
    boolean read() throws IOException {
        type = Objects.requireNonNullElse(part.attribute(OFFICE, "value-type"), "");
        value = part.attribute(OFFICE, valueAttribute());
        formula = part.attribute(Grid.TABLE, "formula");
        boolean isError = type.equals("error") || "error".equals(part.attribute(LIBREOFFICE, "value-type"));
        boolean hasValue = value != null && !value.isBlank();
        if (hasValue && formula == null && !isError) {
            return true;
        }
        String text = shown.read();
        // OpenOffice stores a formula's error as a zero that shows the error's name.
        boolean showsError = formula != null
                && text != null
                && (!hasValue || isZero())
                && ERROR.matcher(text).matches();
        if (isError || showsError) {
            type = "error";
            value = text == null || text.isEmpty() ? "#N/A" : text;
        } else if (!hasValue) {
            takeShown(text);
        }
        return (value != null && !value.isBlank()) || (formula != null && value == null);
    }

    /** Takes the text of a cell that states no value. Only a formula that gives text can have an empty result. */
    private void takeShown(@Nullable String text) {
        boolean isText = type.isEmpty() || type.equals("string");
        if (text != null && (isText || !text.isEmpty())) {
            value = text;
        } else if (!isText) {
            value = null;
        }
        type = "string";
    }

    private String valueAttribute() {
        return switch (type) {
            case "date" -> "date-value";
            case "time" -> "time-value";
            case "boolean" -> "boolean-value";
            case "float", "percentage", "currency" -> "value";
            default -> "string-value";
        };
    }

    /** Returns the formula as Excel spells it, such as {@code SUM(B2:B5)} for {@code of:=SUM([.B2:.B5])}. */
    @Nullable
    String formula() {
        if (formula == null) {
            return null;
        }
        String bare = SYNTAX_PREFIX.matcher(formula).replaceFirst("");
        return REFERENCE.matcher(bare).replaceAll("$1$2$3").replace(';', ',');
    }

    boolean hasResult() {
        return value != null;
    }

    boolean isZero() {
        return value != null
                && valueAttribute().equals("value")
                && ZERO.matcher(value).matches();
    }

    SheetCell cell(int column, NumberFormat format) {
        String stored = Objects.requireNonNullElse(value, "").strip();
        return switch (type) {
            case "float", "percentage", "currency" -> format.cell(column, stored, dates.countsFrom1904());
            case "date" -> dates.date(column, stored, format);
            case "time" -> dates.time(column, stored, format);
            case "boolean" -> SheetCell.ofBoolean(column, stored.equalsIgnoreCase("true") || stored.equals("1"));
            case "error" -> SheetCell.ofError(column, stored);
            default -> SheetCell.ofText(column, stored);
        };
    }
}
