package dev.autoload.spec.yaml;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/**
 * Represents the values of template variables.
 *
 * @param dormant names that only an inactive env file declares; they count as empty
 */
public record Variables(Map<String, String> values, Set<String> dormant) {
    public Variables {
        values = Collections.unmodifiableMap(new HashMap<>(values));
        dormant = Set.copyOf(dormant);
    }

    public Variables overriddenBy(Map<String, String> stronger) {
        Map<String, String> merged = new HashMap<>(values);
        merged.putAll(stronger);
        return new Variables(merged, dormant);
    }

    /** Keeps the values, among which are passwords, out of logs. */
    @Override
    public String toString() {
        return values.size() + " variables";
    }
}
