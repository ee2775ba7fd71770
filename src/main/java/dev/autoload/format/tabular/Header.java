package dev.autoload.format.tabular;

import dev.autoload.problem.Notice;
import java.util.List;

/**
 * What stands above the data.
 *
 * @param rows the header's lines; none when the file has no header
 * @param names one for each field of the header, or of a row when there is none; blank where there is no name
 * @param linesAbove the lines before the header, or before the data when there is none
 * @param body the sampled rows below
 */
public record Header(List<Row> rows, List<String> names, long linesAbove, List<Row> body, List<Notice> notices) {
    /** The lines before the data. */
    public long leadingLines() {
        return rows.isEmpty() ? linesAbove : rows.get(rows.size() - 1).lastLine();
    }

    /** The columns, without those at the end that have neither a name nor a sampled value. */
    public int usedWidth() {
        int width = names.size();
        while (width > 0 && names.get(width - 1).isBlank()) {
            width--;
        }
        for (Row row : body) {
            width = row.size() <= names.size() ? Math.max(width, row.extent()) : width;
        }
        return width == 0 && !body.isEmpty() ? names.size() : width;
    }
}
