package dev.autoload.format.position;

import dev.autoload.format.ReadOptions.Position;
import dev.autoload.format.Split;
import dev.autoload.format.tabular.Remarks.Skip;
import dev.autoload.format.text.TextReader;
import dev.autoload.format.text.TextWindow;
import dev.autoload.format.text.Utf8;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Notice;
import dev.autoload.type.ValueKind;
import java.io.IOException;
import java.util.Arrays;

/**
 * Reads one split of a fixed-width file. Editors strip the blanks at the end of a line, so a short line is good unless
 * it ends inside the first field or inside a number.
 */
final class PositionReader extends TextReader {
    private static final Notice ENDS_EARLY = Notice.warning("The line ends before its last field, which was read as"
            + " empty. That is right if only trailing blanks were stripped; `shortRows: PAD` says so.");
    private static final Notice RUNS_ON = Notice.warning("The line has text after its last field, which was left out."
            + " To keep it, add an attribute with its `position`.");

    private final PositionLayout layout;
    private final Position[] fields;
    private final int fullLength;
    private final int leastLength;
    private final int lastFieldStart;
    private int[] characterStarts = new int[64];
    private boolean ascii;
    private int start;
    private int end;

    PositionReader(PositionLayout layout, TextWindow window, Split split) {
        super(window, split, layout.skipLines(), layout.skipRows());
        this.layout = layout;
        this.fields = layout.fields().toArray(Position[]::new);
        var lasts = layout.fields().stream().mapToInt(Position::last).summaryStatistics();
        this.fullLength = lasts.getMax() + 1;
        this.leastLength = fields.length > 1 ? lasts.getMin() + 1 : 0;
        this.lastFieldStart =
                layout.fields().stream().mapToInt(Position::first).max().orElse(0);
    }

    @Override
    protected boolean nextRow() throws IOException {
        while (!doubts && window.offset() < split.end() && readRecord()) {
            if (layout.encoding().isDoubtedBy(window, start, end)) {
                doubts = true;
            } else if (isEmpty()) {
                remarks.skipped(Skip.EMPTY, line, 1);
            } else {
                if (window.isText(start, end)) {
                    cut(countCharacters());
                } else {
                    fault = layout.encoding().badBytes();
                }
                return true;
            }
        }
        return false;
    }

    @Override
    protected boolean readRecord() throws IOException {
        if (!window.has(1)) {
            return false;
        }
        end = window.readLine(0);
        start = window.afterByteOrderMark(window.position());
        line = lineEnds + 1;
        lineEnds += end < window.limit() ? 1 : 0;
        window.moveTo(window.afterLineEnd(end));
        return true;
    }

    @Override
    protected boolean isEmpty() {
        return isBlankFrom(start);
    }

    private boolean isBlankFrom(int from) {
        byte[] bytes = window.bytes();
        for (int at = from; at < end; at++) {
            if (bytes[at] != ' ' && bytes[at] != '\t') {
                return false;
            }
        }
        return true;
    }

    /** Counts no further than one past the last field. */
    private int countCharacters() {
        byte[] bytes = window.bytes();
        ascii = Utf8.skipAscii(bytes, start, end) == end;
        if (ascii) {
            return end - start;
        }
        int count = 0;
        for (int at = start; at < end && count <= fullLength; at++) {
            if (!Utf8.isContinuation(bytes[at])) {
                if (count == characterStarts.length) {
                    characterStarts = Arrays.copyOf(characterStarts, count * 2);
                }
                characterStarts[count++] = at;
            }
        }
        return count;
    }

    private void cut(int length) {
        fault = null;
        if (length < fullLength && !layout.padsAll()) {
            if (length < leastLength || endsInsideNumber(length)) {
                fault = ErrorCode.ROW_TOO_FEW_FIELDS.problem(
                        "The line is cut off inside a field, after " + length + " of " + fullLength + " characters.");
                return;
            }
            if (length <= lastFieldStart) {
                remarks.add(line, ENDS_EARLY);
            }
        } else if (length > fullLength && !isBlankFrom(indexOf(fullLength, length))) {
            remarks.add(line, RUNS_ON);
        }
        record.clear();
        record.useBytes(window.bytes());
        for (Position field : fields) {
            record.addField(ValueKind.QUOTED_TEXT, indexOf(field.first(), length), indexOf(field.last() + 1, length));
        }
    }

    private boolean endsInsideNumber(int length) {
        for (Position number : layout.numbers()) {
            if (length > number.first() && length <= number.last()) {
                return !isBlankFrom(indexOf(number.first(), length));
            }
        }
        return false;
    }

    private int indexOf(int character, int length) {
        return character >= length ? end : ascii ? start + character : characterStarts[character];
    }

    @Override
    public String rawText() {
        return window.text(window.bytes(), start, end);
    }
}
