package dev.autoload.format.document;

import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Gathers the values at one path of a file. They fill a column for all of its rows, so they must agree. */
public final class EnvelopeValue {
    private final List<String> path;
    private @Nullable String value;
    private long count;

    public EnvelopeValue(List<String> path) {
        this.path = path;
    }

    /** Throws if an earlier value was another. */
    public void add(String next) {
        if (value != null && !value.equals(next)) {
            throw notShared();
        }
        value = next;
        count++;
    }

    /** Returns the value, if there was one. Throws if only some of so many documents or elements had it. */
    public Optional<String> sharedBy(long holders) {
        if (count > 0 && count < holders) {
            throw notShared();
        }
        return Optional.ofNullable(value);
    }

    private AutoloadException notShared() {
        return ErrorCode.FILE_WRONG_TABLE.exception(
                "The value at `" + String.join(".", path)
                        + "` is not the same in all parts of the file, so `from` cannot give it to every row. Make each part a row with `rowTag` or `recordPath`, and set `nested: TABLES` for its lists.");
    }
}
