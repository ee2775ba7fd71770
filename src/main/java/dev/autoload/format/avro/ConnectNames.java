package dev.autoload.format.avro;

import dev.autoload.format.FieldFacts;
import dev.autoload.format.Input;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.avro.Schema;

/** The logical types that Kafka Connect's converter notes on an Avro schema, which Avro itself does not know. */
public final class ConnectNames {
    private ConnectNames() {}

    /** Returns each {@code connect.name} by its path of field names, in which a list's items have an empty one. */
    public static Map<List<String>, String> of(Input input) throws IOException {
        try (AvroContainer blocks = AvroContainer.open(input)) {
            Map<List<String>, String> names = new HashMap<>();
            collect(blocks.schema(), new ArrayList<>(), new HashSet<>(), names);
            return names;
        }
    }

    private static void collect(
            Schema schema, List<String> path, Set<String> openRecords, Map<List<String>, String> names) {
        String name = schema.getProp("connect.name");
        if (name != null) {
            names.put(List.copyOf(path), name);
        }
        if (schema.isUnion()) {
            schema.getTypes().forEach(branch -> collect(branch, path, openRecords, names));
        } else if (schema.getType() == Schema.Type.ARRAY) {
            collect(schema.getElementType(), FieldFacts.pathOf(path, ""), openRecords, names);
        } else if (schema.getType() == Schema.Type.RECORD && openRecords.add(schema.getFullName())) {
            schema.getFields()
                    .forEach(field ->
                            collect(field.schema(), FieldFacts.pathOf(path, field.name()), openRecords, names));
            openRecords.remove(schema.getFullName());
        }
    }
}
