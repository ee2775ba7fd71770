package dev.autoload.format.change;

import dev.autoload.spec.EventField;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Knows the fields of an event by the names that the files give them. */
final class FieldNames {
    private static final String FLAT = "__";
    private static final Pattern OTHER_FLAT_METADATA = Pattern.compile(
            "__(deleted|ts_[mun]s|version|connector|name|xmin|server_id|thread|query|source_.+|transaction_.+|debezium.+)");

    private final Map<String, EventField> byName = new HashMap<>();
    private final Map<String, EventField> byFlatName = new HashMap<>();

    FieldNames(Map<EventField, String> renamed) {
        byName.put("source", EventField.METADATA);
        for (EventField field : EventField.values()) {
            if (!renamed.containsKey(field)) {
                byName.put(field.usualName(), field);
            }
        }
        renamed.forEach((field, name) -> byName.put(name, field));
        byName.forEach((name, field) -> {
            byFlatName.put(FLAT + "source_" + name, field);
            // Without `source_`, a time is the connector's.
            if (field != EventField.TS_MS && field != EventField.TS_US) {
                byFlatName.put(FLAT + name, field);
            }
        });
    }

    @Nullable
    EventField find(String name) {
        return byName.get(name);
    }

    @Nullable
    EventField findFlat(String name) {
        return byFlatName.get(name);
    }

    boolean isFlatMetadata(String name) {
        return byFlatName.containsKey(name) || OTHER_FLAT_METADATA.matcher(name).matches();
    }

    static boolean marksFlatRow(String name) {
        return name.equals("__op") || name.equals("__deleted");
    }
}
