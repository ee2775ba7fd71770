package dev.autoload.format.workbook;

import dev.autoload.format.Input;
import dev.autoload.format.RawRecord;
import dev.autoload.format.RecordReader;
import dev.autoload.format.csv.Dialect;
import dev.autoload.format.tabular.Remarks;
import dev.autoload.format.tabular.Remarks.Skip;
import dev.autoload.format.tabular.Row;
import dev.autoload.format.tabular.Suspects;
import dev.autoload.format.tabular.Suspects.Place;
import dev.autoload.format.tabular.Table;
import dev.autoload.format.tabular.Trailers;
import dev.autoload.format.tabular.Verdicts;
import dev.autoload.format.tabular.Verdicts.Verdict;
import dev.autoload.format.workbook.sheet.SheetCell;
import dev.autoload.format.workbook.sheet.SheetRow;
import dev.autoload.format.workbook.sheet.Workbook;
import dev.autoload.format.workbook.sheet.WorkbookErrors;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Notice;
import dev.autoload.problem.Problem;
import dev.autoload.type.ValueKind;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a sheet. Rows that could be a footer are held back until a later row, or the end, decides. */
final class SheetReader implements RecordReader {
    private static final int MOST_HELD_ROWS = 100;
    private static final Problem OUTSIDE_TABLE =
            ErrorCode.ROW_TOO_MANY_FIELDS.problem("The row has a value outside the table's columns.");
    private static final Notice ERRORS = Notice.note("Cells that show an error such as #DIV/0! were read as null.");

    private record Held(SheetRow source, Row texts) {}

    private final SheetLayout layout;
    private final Input input;
    private final Table table;
    private final Suspects suspects;
    private final Workbook workbook;
    private final int from;
    private final int to;
    private final Deque<Held> held = new ArrayDeque<>();
    private final RawRecord record = new RawRecord();
    private final Remarks remarks = new Remarks();
    private final RowPlacer rows;
    private final @Nullable RangeSurroundings surroundings;
    private final FormulaCheck formulas;
    private byte[] bytes = new byte[0];
    private @Nullable RowsAhead sheet;
    private @Nullable Verdicts verdicts;
    private SheetRow current = new SheetRow(0, List.of());
    private @Nullable Problem fault;
    private int decided;
    private int skipped;
    private long lastRead;
    private long lastDecided;
    private long footerRow = Long.MAX_VALUE;
    private boolean ended;
    private boolean doubts;

    SheetReader(SheetLayout layout, Input input, Workbook workbook) {
        this.input = input;
        this.layout = layout;
        this.table = layout.table();
        this.suspects = new Suspects(table);
        this.workbook = workbook;
        this.from = layout.firstColumn();
        this.to = from + table.width();
        this.rows = new RowPlacer(layout);
        StatedRange range = layout.structure().range();
        this.surroundings = range == null ? null : new RangeSurroundings(range, table, from);
        this.formulas = new FormulaCheck(workbook.calculation());
        this.lastRead = table.leadingLines();
        this.lastDecided = lastRead;
    }

    @Override
    public boolean next() throws IOException {
        return WorkbookErrors.reading(this::advance);
    }

    private boolean advance() throws IOException {
        if (sheet == null) {
            sheet = new RowsAhead(workbook, workbook.sheet(layout.sheet()));
        }
        while (decided == 0 && !ended) {
            SheetRow row = sheet.next();
            if (row == null) {
                finish();
            } else {
                take(row);
            }
        }
        if (doubts) {
            return false;
        }
        if (decided == 0) {
            formulas.finish();
            return false;
        }
        decided--;
        judge(held.remove());
        return !doubts;
    }

    private void take(SheetRow row) {
        boolean isLeading = row.number() <= table.leadingLines() && lastRead == table.leadingLines();
        SheetRow header = isLeading && row.number() > table.linesAbove() ? row.within(from, to) : null;
        if (header != null) {
            formulas.add(header);
        }
        SheetRow placed = rows.place(row, isLeading);
        if (placed != null) {
            hold(placed);
        }
        // Above the header the whole row is rejected.
        if (row.number() > table.linesAbove()) {
            rows.beside(row).forEach(this::holdReject);
        }
        SheetRow belowRange = surroundings == null ? null : surroundings.add(row);
        if (belowRange != null) {
            holdReject(belowRange);
        }
    }

    private void holdReject(SheetRow row) {
        held.add(new Held(row, row.texts(from, to)));
        decided = Math.max(decided, held.size() - MOST_HELD_ROWS);
    }

    private void hold(SheetRow row) {
        if (row.number() > lastRead + 1) {
            remarks.skipped(Skip.EMPTY, lastRead + 1, row.number() - lastRead - 1);
        }
        lastRead = Math.max(lastRead, row.number());
        Row texts = row.texts(from, to);
        if (skipped < table.skipRows() && row.number() > table.leadingLines()) {
            skipped++;
            remarks.skipped(Skip.STATED, row.number(), 1);
        } else if (table.repeatsHeader(texts)) {
            remarks.skipped(Skip.REPEATED_HEADER, row.number(), 1);
        } else {
            held.add(new Held(row, texts));
            int undecided = row.exclusion() != null || table.mayBeFooter(texts) ? MOST_HELD_ROWS : Trailers.LAST_LINES;
            decided = Math.max(0, held.size() - undecided);
        }
    }

    private void finish() throws IOException {
        workbook.verify();
        if (surroundings != null) {
            surroundings.report(remarks);
        }
        List<SheetRow> undecided = held.stream()
                .map(Held::source)
                .filter(row -> row.exclusion() == null)
                .toList();
        List<Row> tail = SheetRow.withGaps(undecided, lastDecided, from, to);
        int start = table.footerStart(tail);
        footerRow = start < tail.size() ? tail.get(start).line() : Long.MAX_VALUE;
        decided = held.size();
        ended = true;
    }

    /** Returns the verdict on the row, or null for data. Surveys the sheet at the first row that needs it. */
    private @Nullable Verdict verdictOn(Row row) throws IOException {
        Place place = ended && held.size() < Trailers.LAST_LINES ? Place.NEAR_END : Place.INSIDE;
        boolean afterBlank = row.line() > lastDecided + 1;
        if (verdicts == null && (suspects.includes(row, place) || (afterBlank && suspects.mayStartTable(row)))) {
            verdicts = SheetSurvey.of(layout, input);
        }
        return verdicts == null ? null : verdicts.on(row.line());
    }

    private void judge(Held row) throws IOException {
        current = row.source();
        Verdict verdict = current.exclusion() == null && current.number() < footerRow ? verdictOn(row.texts()) : null;
        lastDecided = current.number();
        if (current.exclusion() != null) {
            fault = current.exclusion();
        } else if (current.number() >= footerRow) {
            fault = Table.footer(row.texts());
        } else if (verdict != null) {
            fault = verdict.problem();
        } else if (row.source().firstColumn() < from || row.source().endColumn() > to) {
            fault = OUTSIDE_TABLE;
            doubts = layout.guessedColumns();
        } else {
            fault = null;
            formulas.add(current);
            boolean isLast = ended && held.stream().map(Held::texts).allMatch(table::mayBeFooter);
            remarks.checkForTotal(table, row.texts(), isLast);
            fill(row.source().cells());
        }
    }

    private void fill(List<SheetCell> cells) {
        record.clear();
        int length = 0;
        int next = 0;
        for (int column = from; column < to; column++) {
            if (next < cells.size() && cells.get(next).column() == column) {
                SheetCell cell = cells.get(next++);
                if (cell.kind() == ValueKind.NULL) {
                    remarks.add(current.number(), ERRORS);
                }
                byte[] text = cell.text().getBytes(StandardCharsets.UTF_8);
                if (length + text.length > bytes.length) {
                    bytes = Arrays.copyOf(bytes, 2 * length + text.length);
                }
                System.arraycopy(text, 0, bytes, length, text.length);
                record.addField(cell.kind(), length, length + text.length);
                length += text.length;
            } else {
                record.addField(ValueKind.TEXT, length, length);
            }
        }
        record.useBytes(bytes);
    }

    @Override
    public @Nullable Problem fault() {
        return fault;
    }

    @Override
    public RawRecord record() {
        return record;
    }

    @Override
    public long line() {
        return current.number();
    }

    @Override
    public String rawText() {
        return Dialect.RFC_4180.format(current.values(from, to, layout.commaColumns()));
    }

    @Override
    public long storedBytesRead() {
        return sheet == null || ended ? workbook.storedBytesRead() : sheet.storedBytesRead();
    }

    @Override
    public Ending ending() {
        return new Ending(Long.MAX_VALUE, lastRead, doubts, remarks.list());
    }

    @Override
    public void close() throws IOException {
        if (sheet != null) {
            sheet.close();
        }
        workbook.close();
    }
}
