package dev.autoload.format.workbook.ods;

import dev.autoload.format.workbook.zip.XmlPart;
import java.io.IOException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the text that a cell shows. Comments, drawings and phonetic guides in the cell are no part of it. */
final class CellText {
    private static final Set<String> NOT_SHOWN = Set.of("annotation", "note", "ruby-text", "frame", "custom-shape");

    private final XmlPart part;
    private final StringBuilder text = new StringBuilder();

    CellText(XmlPart part) {
        this.part = part;
    }

    /** Returns the paragraphs of the cell just started, with line feeds between them, or null if it has none. */
    @Nullable
    String read() throws IOException {
        int cell = part.depth();
        boolean hasParagraph = false;
        text.setLength(0);
        while (part.nextChildOf(cell)) {
            if (part.name().equals("p") || part.name().equals("h")) {
                append('\n', hasParagraph ? 1 : 0);
                appendParagraph();
                hasParagraph = true;
            }
        }
        return hasParagraph ? text.toString().strip() : null;
    }

    private void appendParagraph() throws IOException {
        int paragraph = part.depth();
        int parent = paragraph;
        while (parent >= paragraph) {
            if (!part.nextChildOf(parent, text)) {
                parent--;
                continue;
            }
            switch (part.name()) {
                case "s" -> append(' ', part.attribute("c").isEmpty() ? 1 : Integer.parseInt(part.attribute("c")));
                case "tab" -> append('\t', 1);
                case "line-break" -> append('\n', 1);
                // Spans, links and fields hold more of the paragraph's text.
                default -> parent += NOT_SHOWN.contains(part.name()) ? 0 : 1;
            }
        }
    }

    private void append(char character, int times) {
        part.checkLength((long) text.length() + times);
        text.append(String.valueOf(character).repeat(times));
    }
}
