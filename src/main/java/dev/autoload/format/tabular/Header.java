package dev.autoload.format.tabular;

import dev.autoload.problem.Notice;
import java.util.ArrayList;
import java.util.List;

/**
 * Describes what stands above the data.
 *
 * @param rows the header's lines; none when the file has no header
 * @param names one for each field of the header, or of a row when there is none; blank where there is no name
 * @param linesAbove the lines before the header, or before the data when there is none
 * @param body the sampled rows below
 */
public record Header(List<Row> rows, List<String> names, long linesAbove, List<Row> body, List<Notice> notices) {
    public long leadingLines() {
        return rows.isEmpty() ? linesAbove : rows.get(rows.size() - 1).lastLine();
    }

    /** Returns the line at which the sample shows a second table to start; the largest number if it shows none. */
    public long endLine() {
        int end = names.size() < 2 ? body.size() : SecondHeaders.firstIn(body, names);
        return end < body.size() ? body.get(end).line() : Long.MAX_VALUE;
    }

    /** Returns whether every row has one field more than the header, and starts with a label of its own. */
    public boolean lacksNameOfRowLabels() {
        List<Row> data = Row.withoutBlanks(body);
        return rows.size() == 1
                && data.size() > 1
                && data.stream().allMatch(row -> row.size() == names.size() + 1)
                && data.stream().anyMatch(row -> row.extent() == row.size())
                && data.stream().map(row -> row.cell(0)).distinct().count() == data.size();
    }

    public Header with(Notice notice) {
        List<Notice> more = new ArrayList<>(notices);
        more.add(notice);
        return new Header(rows, names, linesAbove, body, more);
    }

    public Header withRowLabels() {
        List<String> moved = new ArrayList<>(names);
        moved.add(0, "");
        return new Header(rows, moved, linesAbove, body, notices)
                .with(
                        Notice.warning(
                                "The header has one name fewer than each row has fields, so the first field was read as"
                                        + " the row's label, as R writes it. If another name is the missing one, add it to the header."));
    }

    /** Returns the columns, without those at the end that have neither a name nor a sampled value. */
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
