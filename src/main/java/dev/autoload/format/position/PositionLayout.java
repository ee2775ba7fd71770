package dev.autoload.format.position;

import dev.autoload.format.Input;
import dev.autoload.format.Layout;
import dev.autoload.format.ReadOptions.Position;
import dev.autoload.format.RecordReader;
import dev.autoload.format.ReplayForm;
import dev.autoload.format.Split;
import dev.autoload.format.text.TextEncoding;
import dev.autoload.problem.Notice;
import dev.autoload.spec.FileFormat;
import dev.autoload.spec.LayoutFacts;
import java.io.IOException;
import java.util.List;

/**
 * Describes how a fixed-width file is read.
 *
 * @param numbers the fields that hold right-aligned numbers, so that a line which ends inside one was cut off
 * @param padsAll no line is rejected for being short
 */
record PositionLayout(
        TextEncoding encoding,
        List<Position> fields,
        List<Position> numbers,
        boolean padsAll,
        int skipLines,
        int skipRows,
        List<Notice> notices)
        implements Layout {
    PositionLayout {
        fields = List.copyOf(fields);
        numbers = List.copyOf(numbers);
        notices = List.copyOf(notices);
    }

    @Override
    public LayoutFacts facts() {
        return facts(encoding.name(), skipLines);
    }

    private static LayoutFacts facts(String encoding, int skipLines) {
        return new LayoutFacts(FileFormat.POSITION, encoding, null, null, null, false, skipLines, null, null, null);
    }

    @Override
    public List<String> columns() {
        return fields.stream().map(Position::name).toList();
    }

    @Override
    public List<Split> splits(Input input, int count) throws IOException {
        return encoding.splits(input, count);
    }

    @Override
    public RecordReader open(Input input, Split split) throws IOException {
        return new PositionReader(this, encoding.open(input, split.start()), split);
    }

    @Override
    public ReplayForm replayForm() {
        return new ReplayForm("txt", "", "", facts("UTF-8", 0));
    }
}
