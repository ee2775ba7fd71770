package dev.autoload.format.csv;

import dev.autoload.format.FieldBlock;
import dev.autoload.format.Input;
import dev.autoload.format.Split;
import dev.autoload.format.csv.StrayQuotes.Verdict;
import dev.autoload.format.csv.Tokenizer.Outcome;
import dev.autoload.format.tabular.Remarks.Skip;
import dev.autoload.format.tabular.Row;
import dev.autoload.format.tabular.RowSurvey;
import dev.autoload.format.tabular.Suspects.Place;
import dev.autoload.format.tabular.Table;
import dev.autoload.format.tabular.Verdicts;
import dev.autoload.format.text.TextReader;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Notice;
import dev.autoload.problem.Problem;
import dev.autoload.spec.MetadataKeys.ShortRows;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reads one split of a delimited file. Each decision depends only on the text from the record's start on, so splits
 * read as one pass does. The split in which the footer may start reads on to the end of the file.
 *
 * <p>Totals, trailers and second headers are the exception, since they take a {@link RowSurvey} of the whole file. At
 * the first row that may be one, the last split makes that survey itself. Any other split reports the layout as in
 * doubt, so that the survey is made once and not by each split.
 */
final class DelimitedReader extends TextReader {
    private static final int FOOTER_BYTES = 1 << 15;
    private static final Problem UNCLOSED_QUOTE =
            ErrorCode.ROW_UNCLOSED_QUOTE.problem("A quote is opened and never closed. Close it, or remove it.");
    private static final Notice MAY_SWALLOW_ROWS = Notice.warning("A quoted value runs over lines that look like rows,"
            + " and was loaded as one value. If they are rows, remove the stray quote and send the file again.");

    private final DelimitedLayout layout;
    private final Input input;
    private final Table table;
    private final int width;
    private final boolean padsShortRows;

    private final Tokenizer tokenizer;
    private final Fields fields;
    private final StrayQuotes strayQuotes;
    private final SuspectFilter suspects;

    private @Nullable Verdicts verdicts;
    private @Nullable BlockFiller filler;
    private boolean afterBlank;
    private long noTailBefore;
    private boolean inTail;
    private long footerLine = Long.MAX_VALUE;
    private long lastFilledLine = Long.MAX_VALUE;

    DelimitedReader(DelimitedLayout layout, Input input, Split split) throws IOException {
        super(
                layout.encoding().open(input, split.start()),
                split,
                layout.table().leadingLines(),
                layout.table().skipRows());
        this.input = input;
        this.layout = layout;
        this.table = layout.table();
        this.width = table.width();
        this.padsShortRows =
                layout.shortRows() == ShortRows.PAD && !layout.dialect().isAligned();
        Dialect dialect =
                layout.splitsLines() ? layout.dialect() : layout.dialect().withSeparator("");
        this.tokenizer = new Tokenizer(window, dialect, width);
        this.tokenizer.expectWidth(width);
        this.fields = tokenizer.fields();
        this.strayQuotes = new StrayQuotes(window, dialect, table.kinds());
        this.suspects = new SuspectFilter(window, tokenizer, table);
        this.verdicts = layout.verdicts();
        // The row before a split is unknown.
        this.afterBlank = split.start() > 0;
    }

    /** Reads all rows in place of {@link #next}. Rows are known by their offsets. */
    Verdicts survey() throws IOException {
        start();
        RowSurvey survey = new RowSurvey(table);
        while (true) {
            window.has(FOOTER_BYTES);
            long offset = window.offset();
            if (!readRecord()) {
                return survey.finish();
            }
            if (tokenizer.isComplete()) {
                survey.add(offset, tokenizer.row(line), suspects.place());
            } else {
                survey.addUnreadable();
            }
        }
    }

    @Override
    protected boolean nextRow() throws IOException {
        while (!doubts && (inTail || window.offset() < split.end())) {
            if (!inTail && !window.has(FOOTER_BYTES) && window.offset() >= noTailBefore) {
                lookForTail();
            }
            long offset = window.offset();
            if (!readRecord()) {
                return false;
            }
            if (showsAnotherLayout() || (needsSurvey() && !takeSurvey())) {
                doubts = true;
                return false;
            }
            afterBlank = isEmpty();
            if (judge(offset)) {
                return true;
            }
        }
        return false;
    }

    private boolean needsSurvey() {
        return verdicts == null
                && line < footerLine
                && tokenizer.isComplete()
                && !isEmpty()
                && (suspects.isSuspect() || (afterBlank && suspects.mayStartTable()));
    }

    /** Returns false when this split is not the one to make the survey. */
    private boolean takeSurvey() throws IOException {
        if (split.end() == Long.MAX_VALUE) {
            verdicts = layout.surveyed(input).verdicts();
        }
        return verdicts != null;
    }

    @Override
    public @Nullable FieldBlock peekBlock(int mostRecords) throws IOException {
        start();
        if (doubts || inTail || afterBlank || verdictOn(window.offset()) != null) {
            return null;
        }
        window.has(FOOTER_BYTES);
        if (filler == null) {
            filler = new BlockFiller(window, width, mostRecords);
        }
        // A character is never fewer bytes in the window than in a file that can be split.
        long end = verdicts == null ? split.end() : Math.min(split.end(), verdicts.nextPosition(window.offset()));
        int limit = window.limit() - (window.ended() ? 0 : SuspectFilter.END_BYTES);
        int stop = window.position() + (int) Math.max(0, Math.min(end - window.offset(), limit - window.position()));
        filler.begin();
        fill(filler, stop, mostRecords);
        return filler.finish(lineEnds + 1);
    }

    private void fill(BlockFiller block, int stop, int mostRecords) {
        while (block.hasRoom(mostRecords) && window.position() < stop && tokenizer.nextLineInWindow() && isOrdinary()) {
            block.add(fields);
            // No footer starts at a full row or before it, nor far from the end.
            if (window.limit() - tokenizer.start() >= FOOTER_BYTES || (fields.filled() >= width && !mayBeWideNote())) {
                block.keep();
            }
        }
    }

    /** Returns whether {@link #nextRow} would have nothing to say about the record. */
    private boolean isOrdinary() {
        return hasWidth()
                && !isEmpty()
                && !showsAnotherLayout()
                && window.isText(tokenizer.start(), tokenizer.end())
                && !repeatsHeader()
                && (verdicts == null ? !suspects.isSuspect() && !isTotalNearEnd() : !mayBeTotal());
    }

    /** Returns whether the row may be a total near the end of the file, where it may start a footer. */
    private boolean isTotalNearEnd() {
        return window.limit() - tokenizer.start() < FOOTER_BYTES && mayBeTotal();
    }

    @Override
    public void skipBlock() {
        lineEnds += Objects.requireNonNull(filler).skip();
    }

    /** Works out, near the end of the file, how much of what is left is a footer. */
    private void lookForTail() throws IOException {
        int position = window.position();
        List<Row> tail = new ArrayList<>();
        long at = lineEnds + 1;
        long lastFilled = 0;
        boolean footerLike = true;
        while (footerLike && tokenizer.next()) {
            footerLike = tokenizer.isComplete() && (fields.filled() < width || mayBeTotal() || mayBeWideNote());
            if (footerLike) {
                Row row = tokenizer.row(at);
                footerLike = table.mayBeFooter(row);
                lastFilled = row.isBlank() ? lastFilled : at;
                tail.add(row);
                at += tokenizer.lineEnds();
            }
        }
        int lookedAt = tokenizer.start() - position;
        window.moveTo(position);
        if (footerLike) {
            int start = table.footerStart(tail);
            inTail = true;
            footerLine = start < tail.size() ? tail.get(start).line() : Long.MAX_VALUE;
            lastFilledLine = lastFilled;
        } else {
            // An offset may count a character of three bytes as one.
            noTailBefore = window.offset() + lookedAt / 3;
        }
    }

    @Override
    protected boolean readRecord() throws IOException {
        if (!tokenizer.next()) {
            return false;
        }
        line = lineEnds + 1;
        if (tokenizer.outcome() == Outcome.OPEN_PAST_LIMIT) {
            int end = Math.min(window.limit(), tokenizer.start() + window.maxRecordBytes());
            if (strayQuotes.judge(tokenizer.start(), end, false) != Verdict.SWALLOWS_ROWS) {
                throw window.recordTooLong();
            }
        } else if (tokenizer.innerLineEnds() > 0) {
            boolean wellFormed = tokenizer.isComplete() && hasWidth();
            Verdict verdict = strayQuotes.judge(tokenizer.start(), tokenizer.end(), wellFormed);
            if (verdict == Verdict.SWALLOWS_ROWS) {
                tokenizer.cutToFirstLine();
            } else if (verdict == Verdict.UNSURE) {
                remarks.add(line, MAY_SWALLOW_ROWS);
            }
        }
        lineEnds += tokenizer.lineEnds();
        return true;
    }

    private boolean showsAnotherLayout() {
        DelimitedLayout.Guesses guesses = layout.guesses();
        Dialect dialect = layout.dialect();
        int otherEscapes =
                Tokenizer.BACKSLASH_BEFORE_QUOTE | (dialect.escape() == dialect.quote() ? 0 : Tokenizer.DOUBLED_QUOTE);
        if (guesses.escape() && (tokenizer.signs() & otherEscapes) != 0) {
            return true;
        }
        if (guesses.quote()
                && (dialect.quote() == '"'
                        ? !hasWidth() && fields.anyStartsWith(window.bytes(), '\'')
                        : fields.anyStartsWith(window.bytes(), '"'))) {
            return true;
        }
        if ((guesses.backslashes() & Backslashes.STRAY) == 0
                && window.hasBackslash(tokenizer.start(), tokenizer.end())
                && Backslashes.mayProve(guesses.backslashes(), Backslashes.signsIn(tokenizer, dialect))) {
            return true;
        }
        return (fields.extent() > width && fields.count() <= guesses.unnamedFields())
                || layout.encoding().isDoubtedBy(window, tokenizer.start(), tokenizer.end());
    }

    /** Fills in the record or its fault, and returns false for a row that is skipped. */
    private boolean judge(long offset) {
        if (isEmpty()) {
            // Blank lines at the end of a file are not rows.
            if (line < lastFilledLine || fields.count() > 1) {
                remarks.skipped(Skip.EMPTY, line, 1);
            }
            return false;
        }
        Verdicts.Verdict verdict = verdictOn(offset);
        if (!tokenizer.isComplete()) {
            fault = UNCLOSED_QUOTE;
        } else if (repeatsHeader()) {
            remarks.skipped(Skip.REPEATED_HEADER, line, 1);
            return false;
        } else if (line >= footerLine) {
            fault = Table.footer(tokenizer.row(line));
        } else if (verdict != null) {
            fault = verdict.problem();
        } else if (!window.isText(tokenizer.start(), tokenizer.end())) {
            fault = layout.encoding().badBytes();
        } else if (!hasWidth()) {
            fault = table.wrongWidth(fields.count());
        } else {
            fault = null;
            tokenizer.copyTo(record, width);
            if (mayBeTotal()) {
                remarks.checkForTotal(
                        table, tokenizer.row(line), inTail || (window.ended() && window.position() == window.limit()));
            }
        }
        return true;
    }

    @Override
    protected boolean isEmpty() {
        return fields.filled() == 0 && tokenizer.isComplete();
    }

    private boolean hasWidth() {
        return fields.extent() <= width && (fields.count() >= width || padsShortRows);
    }

    private Verdicts.@Nullable Verdict verdictOn(long offset) {
        return verdicts == null ? null : verdicts.on(offset);
    }

    private boolean repeatsHeader() {
        return suspects.mayRepeatHeader() && table.repeatsHeader(tokenizer.row(line));
    }

    private boolean mayBeTotal() {
        return SuspectFilter.mayBeLabelled(fields, window.bytes());
    }

    /**
     * Returns whether the record may be a note with as many fields as a row. A comment may have that many, and so does
     * a query tool's row count in a table of one column.
     */
    private boolean mayBeWideNote() {
        return window.bytes()[tokenizer.start()] == '#'
                || (width == 1
                        && suspects.place() == Place.NEAR_END
                        && Table.isRowCount(tokenizer.row(line).label()));
    }

    @Override
    public String rawText() {
        return tokenizer.rawText();
    }
}
