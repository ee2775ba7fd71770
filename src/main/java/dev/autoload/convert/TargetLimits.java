package dev.autoload.convert;

import dev.autoload.spec.TableSpec;
import dev.autoload.type.ValueLimit;
import java.io.IOException;
import java.util.Map;

/** Tells what the target cannot store. A row with such a value is rejected. */
@FunctionalInterface
public interface TargetLimits {
    TargetLimits NONE = spec -> Map.of();

    /** Returns the limits by final name, for the columns that have one under this spec. */
    Map<String, ValueLimit> under(TableSpec spec) throws IOException;
}
