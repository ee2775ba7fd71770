package dev.autoload.format;

import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;

/** The records that start at or after {@code start} and before {@code end}. The last may run on past the end. */
public record Split(long start, long end) implements Serializable {
    public static final Split WHOLE_FILE = new Split(0, Long.MAX_VALUE);

    /** Returns the splits that cover a file, from the rising offsets at which all but the first start. */
    public static List<Split> at(List<Long> cuts) {
        return IntStream.rangeClosed(0, cuts.size())
                .mapToObj(i -> new Split(i == 0 ? 0 : cuts.get(i - 1), i == cuts.size() ? Long.MAX_VALUE : cuts.get(i)))
                .toList();
    }
}
