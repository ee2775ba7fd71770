package dev.autoload.format.position;

import dev.autoload.format.Input;
import dev.autoload.format.Layout;
import dev.autoload.format.ReadOptions;
import dev.autoload.format.ReadOptions.Position;
import dev.autoload.format.text.TextFile;
import dev.autoload.format.text.TextWindow;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Notice;
import dev.autoload.spec.MetadataKeys.ShortRows;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Detects the layout of fixed-width text, which has no header and has fields where the spec says. */
public final class PositionFormat {
    private static final int SAMPLED_LINES = 200;

    private PositionFormat() {}

    /** @throws AutoloadException when the content is not text, or the positions are missing or impossible */
    public static Layout detect(Input input, ReadOptions options) throws IOException {
        check(options.positions());
        TextFile file = new TextFile(input, options);
        int skipLines = Objects.requireNonNullElse(options.stated().skipLines(), 0);
        List<Notice> notices = new ArrayList<>(file.notices());
        if (skipLines > 0) {
            notices.add(Notice.note("Skipped the lines up to line " + skipLines + ", as `skipLines` says."));
        }
        List<int[]> lines = sample(file, skipLines);
        List<Position> numbers = options.positions().stream()
                .filter(field -> holdsNumbersToItsEnd(field, lines))
                .toList();
        boolean padsAll = options.shortRows() == ShortRows.PAD;
        return new PositionLayout(
                file.encoding(), options.positions(), numbers, padsAll, skipLines, options.skipRows(), notices);
    }

    private static void check(List<Position> positions) {
        if (positions.isEmpty()) {
            throw ErrorCode.SPEC_INVALID.exception(
                    "A POSITION file cannot be read without offsets. Give each attribute a `position`.");
        }
        for (Position field : positions) {
            if (field.first() < 0 || field.last() < field.first() || field.last() == Integer.MAX_VALUE) {
                throw ErrorCode.SPEC_INVALID.exception(
                        "The `position` of " + field.name() + " needs a `first` from 0, and a `last` not before it.");
            }
        }
    }

    private static List<int[]> sample(TextFile file, int skipLines) throws IOException {
        List<int[]> lines = new ArrayList<>();
        try (TextWindow window = file.open().keepAll()) {
            window.skipLines(skipLines);
            long start = window.offset();
            while (lines.size() < SAMPLED_LINES && window.offset() - start < TextFile.HEAD_BYTES && window.has(1)) {
                int end = window.readLine(0);
                String line = window.text(window.bytes(), window.afterByteOrderMark(window.position()), end);
                lines.add(line.codePoints().toArray());
                window.moveTo(window.afterLineEnd(end));
            }
        }
        return lines;
    }

    /** Such a field has no blanks at its end that an editor could have stripped, if most lines show it so. */
    private static boolean holdsNumbersToItsEnd(Position field, List<int[]> lines) {
        int begun = 0;
        int whole = 0;
        for (int[] line : lines) {
            if (line.length > field.first()) {
                begun++;
                whole += line.length > field.last() && Character.isDigit(line[field.last()]) ? 1 : 0;
            }
        }
        return whole > 0 && whole >= begun - Math.max(1, begun / 10) && whole * 2 >= begun;
    }
}
