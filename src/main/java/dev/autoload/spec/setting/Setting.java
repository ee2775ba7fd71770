package dev.autoload.spec.setting;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Declares a key of a {@code .sl.yml} file, for validation, the JSON Schema and the reference page. */
public final class Setting<T> {
    private final String name;
    private final ValueType<T> type;
    private final @Nullable T defaultValue;
    private final String description;
    private final List<String> variables;

    public Setting(
            String name, ValueType<T> type, @Nullable T defaultValue, String description, List<String> variables) {
        this.name = name;
        this.type = type;
        this.defaultValue = defaultValue;
        this.description = description;
        this.variables = variables;
    }

    /** Nested keys are joined by dots. */
    public String name() {
        return name;
    }

    public Optional<T> defaultValue() {
        return Optional.ofNullable(defaultValue);
    }

    public String description() {
        return description;
    }

    /** Returns the environment variables that set it when no file does, strongest first. */
    public List<String> variables() {
        return variables;
    }

    /** Returns the value as a file could state it. */
    public String spell(T value) {
        if (!(value instanceof Duration time)) {
            return value.toString();
        }
        if (time.isZero()) {
            return "0 seconds";
        }
        ChronoUnit unit = Stream.of(ChronoUnit.DAYS, ChronoUnit.HOURS, ChronoUnit.MINUTES)
                .filter(whole -> time.toSeconds() % whole.getDuration().toSeconds() == 0)
                .findFirst()
                .orElse(ChronoUnit.SECONDS);
        long count = time.dividedBy(unit.getDuration());
        return count + " " + SpecNames.folded(unit.name()).replaceFirst("s$", count == 1 ? "" : "s");
    }

    public ValueType<T> type() {
        return type;
    }

    @Override
    public String toString() {
        return name;
    }
}
