package dev.autoload.format.change;

import dev.autoload.format.LineSkipping;
import dev.autoload.format.RecordReader;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Knows the table of each line of a stretch, so that the reader of one table can skip the other lines. */
final class LineOwners {
    private static final int MOST_LINES = 1 << 24;

    private final Map<SourceTable, Character> numbers = new HashMap<>();
    private char[] owners = new char[0];
    private boolean sound = true;

    /** Notes the table of the event that the reader is at. */
    void add(SourceTable table, RecordReader reader) {
        sound = sound
                && reader instanceof LineSkipping lines
                && lines.startsLine()
                && reader.line() < MOST_LINES
                && numbers.size() < Character.MAX_VALUE;
        if (sound) {
            int line = (int) reader.line();
            if (line >= owners.length) {
                owners = Arrays.copyOf(owners, line + line / 2 + 1);
            }
            owners[line] = numbers.computeIfAbsent(table, unused -> (char) (numbers.size() + 1));
        }
    }

    /** Frees what is of no use, once the stretch has been read. */
    void finish() {
        sound &= numbers.size() > 1;
        owners = sound ? owners : new char[0];
    }

    /** Returns the lines of these tables, or null when every record has to be read. */
    @Nullable
    BitSet linesOf(List<SourceTable> tables) {
        if (!sound) {
            return null;
        }
        BitSet wanted = new BitSet();
        tables.stream().map(numbers::get).filter(Objects::nonNull).forEach(number -> wanted.set(number));
        BitSet lines = new BitSet();
        for (int line = 0; line < owners.length; line++) {
            if (wanted.get(owners[line])) {
                lines.set(line);
            }
        }
        return lines;
    }
}
