package dev.autoload.type;

import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Holds what the texts of one column have shown as numbers with a unit, for each unit by itself. */
final class QuantityEvidence implements Serializable {
    private static final int MOST_UNITS = 8;

    private final Map<String, ScalarEvidence> byUnit = new LinkedHashMap<>();
    private transient @Nullable ScannedValue scanned;

    void add(Quantity quantity, long line) {
        ScannedValue value = scanned == null ? new ScannedValue() : scanned;
        scanned = value;
        byte[] number = value.scan(quantity);
        if (value.has(Trait.NUMBER) && (byUnit.size() < MOST_UNITS || byUnit.containsKey(quantity.unit()))) {
            byUnit.computeIfAbsent(quantity.unit(), unused -> new ScalarEvidence())
                    .add(value, number, 0, number.length, line);
        }
    }

    void add(QuantityEvidence later, long linesBefore) {
        later.byUnit.forEach((unit, numbers) ->
                byUnit.computeIfAbsent(unit, unused -> new ScalarEvidence()).add(numbers, linesBefore));
    }

    Map<String, ScalarEvidence> byUnit() {
        return byUnit;
    }
}
