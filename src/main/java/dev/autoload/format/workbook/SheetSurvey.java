package dev.autoload.format.workbook;

import dev.autoload.format.Input;
import dev.autoload.format.tabular.Row;
import dev.autoload.format.tabular.RowSurvey;
import dev.autoload.format.tabular.Suspects.Place;
import dev.autoload.format.tabular.Table;
import dev.autoload.format.tabular.Trailers;
import dev.autoload.format.tabular.Verdicts;
import dev.autoload.format.workbook.sheet.Sheet;
import dev.autoload.format.workbook.sheet.SheetRow;
import dev.autoload.format.workbook.sheet.Workbook;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Reads a sheet a second time, for a {@link RowSurvey} in which rows are known by their numbers. */
final class SheetSurvey {
    private final SheetLayout layout;
    private final Table table;
    private final RowSurvey survey;
    private long previous;

    private SheetSurvey(SheetLayout layout) {
        this.layout = layout;
        this.table = layout.table();
        this.survey = new RowSurvey(table);
        this.previous = table.leadingLines();
    }

    static Verdicts of(SheetLayout layout, Input input) throws IOException {
        try (Workbook workbook = Workbooks.open(input)) {
            return new SheetSurvey(layout).read(workbook.sheet(layout.sheet()));
        }
    }

    private Verdicts read(Sheet sheet) throws IOException {
        RowPlacer rows = new RowPlacer(layout);
        Deque<SheetRow> last = new ArrayDeque<>();
        int skipped = 0;
        for (SheetRow stored = sheet.next(); stored != null; stored = sheet.next()) {
            SheetRow row = stored.number() > table.leadingLines() ? rows.place(stored, false) : null;
            if (row != null && skipped++ >= table.skipRows()) {
                last.add(row);
            }
            if (last.size() > Trailers.LAST_LINES) {
                add(last.remove(), Place.INSIDE);
            }
        }
        last.forEach(row -> add(row, Place.NEAR_END));
        return survey.finish();
    }

    private void add(SheetRow row, Place place) {
        if (row.number() > previous + 1) {
            survey.add(previous + 1, new Row(previous + 1, row.number() - 1, List.of()), Place.INSIDE);
        }
        previous = row.number();
        if (row.exclusion() == null) {
            int from = layout.firstColumn();
            survey.add(row.number(), row.texts(from, from + table.width()), place);
        } else {
            survey.addKnownTotal();
        }
    }
}
