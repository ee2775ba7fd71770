package dev.autoload.format.workbook;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** A workbook of one sheet whose XML a test controls, so that it can imitate any writer. */
public final class SketchedWorkbook {
    private final Map<String, String> parts = new LinkedHashMap<>();
    private final StringBuilder rows = new StringBuilder();
    private final StringBuilder merges = new StringBuilder();
    private final StringBuilder sheetLinks = new StringBuilder();
    private final StringBuilder bookLinks = new StringBuilder(link("worksheet", "sheet.xml"));
    private String calculation = "";

    /**
     * Takes a line for each row, with bars between the cells. A cell is a number, an error, a text, a formula without a
     * value such as {@code =A1}, one with a value such as {@code =A1 -> 5}, or the XML of a cell.
     */
    public SketchedWorkbook(String sketch) {
        sketch.lines().forEach(line -> {
            rows.append("<row>");
            for (String cell : line.split("\\|", -1)) {
                rows.append(xmlOf(cell.strip()));
            }
            rows.append("</row>");
        });
    }

    private static String xmlOf(String cell) {
        if (cell.startsWith("<")) {
            return cell;
        }
        if (cell.startsWith("=")) {
            String[] sides = cell.substring(1).split(" -> ", -1);
            return "<c><f>" + sides[0] + "</f>" + (sides.length > 1 ? "<v>" + sides[1] + "</v>" : "") + "</c>";
        }
        if (cell.startsWith("#")) {
            return "<c t='e'><v>" + cell + "</v></c>";
        }
        return cell.matches("-?[\\d.]+")
                ? "<c><v>" + cell + "</v></c>"
                : "<c t='inlineStr'><is><t>" + cell + "</t></is></c>";
    }

    private static String link(String type, String target) {
        return "<Relationship Id='" + target + "' Type='t/" + type + "' Target='" + target + "'/>";
    }

    public SketchedWorkbook merging(String... ranges) {
        for (String range : ranges) {
            merges.append("<mergeCell ref='").append(range).append("'/>");
        }
        return this;
    }

    /** Declares a table with these attributes and names. */
    public SketchedWorkbook table(String attributes, String... names) {
        StringBuilder xml = new StringBuilder("<table " + attributes + "><tableColumns>");
        for (String name : names) {
            xml.append("<tableColumn name='").append(name).append("'/>");
        }
        String part = "table" + parts.size() + ".xml";
        parts.put("xl/" + part, xml + "</tableColumns></table>");
        sheetLinks.append(link("table", part));
        return this;
    }

    /** Sets the attributes of {@code calcPr}. */
    public SketchedWorkbook calculation(String attributes) {
        calculation = "<calcPr " + attributes + "/>";
        return this;
    }

    /** Adds a part of the workbook, such as its {@code styles}. */
    public SketchedWorkbook part(String type, String xml) {
        parts.put("xl/" + type + ".xml", xml);
        bookLinks.append(link(type, type + ".xml"));
        return this;
    }

    public byte[] bytes() throws IOException {
        parts.put(
                "xl/workbook.xml",
                "<workbook xmlns:r='r'><sheets><sheet name='S' r:id='sheet.xml'/></sheets>" + calculation
                        + "</workbook>");
        parts.put("xl/_rels/workbook.xml.rels", "<Relationships>" + bookLinks + "</Relationships>");
        parts.put("xl/_rels/sheet.xml.rels", "<Relationships>" + sheetLinks + "</Relationships>");
        parts.put("xl/sheet.xml", "<worksheet><sheetData>" + rows + "</sheetData>" + merges + "</worksheet>");
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(out)) {
            for (Map.Entry<String, String> part : parts.entrySet()) {
                zip.putNextEntry(new ZipEntry(part.getKey()));
                zip.write(part.getValue().getBytes(StandardCharsets.UTF_8));
            }
        }
        return out.toByteArray();
    }
}
