package dev.autoload.convert.reject;

import java.io.Serializable;

/**
 * Tells which record of a file.
 *
 * @param line where it starts, from 1
 * @param indexInLine from 0, among the records that start on that line
 */
public record RecordId(long line, int indexInLine) implements Serializable, Comparable<RecordId> {
    @Override
    public int compareTo(RecordId other) {
        int byLine = Long.compare(line, other.line);
        return byLine != 0 ? byLine : Integer.compare(indexInLine, other.indexInLine);
    }
}
