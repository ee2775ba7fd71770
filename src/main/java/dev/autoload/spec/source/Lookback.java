package dev.autoload.spec.source;

import dev.autoload.spec.setting.ValueParsers;
import java.io.Serializable;
import java.time.Duration;

/** Tells how far before its cursor a table is read again: a time for dates and times, or a count for numbers. */
public record Lookback(String text, Duration time, long count) implements Serializable {
    static Lookback parse(String text) {
        return text.matches("\\d{1,18}")
                ? new Lookback(text, Duration.ZERO, Long.parseLong(text))
                : new Lookback(text, ValueParsers.duration(text), 0);
    }

    @Override
    public String toString() {
        return text;
    }
}
