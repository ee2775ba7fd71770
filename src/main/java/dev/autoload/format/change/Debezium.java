package dev.autoload.format.change;

import dev.autoload.format.Input;
import dev.autoload.format.Layout;
import dev.autoload.format.avro.AvroFormat;
import dev.autoload.spec.ChangeKeys;
import dev.autoload.spec.EventField;
import dev.autoload.spec.FileFormat;
import dev.autoload.spec.setting.Settings;
import dev.autoload.type.DataType;
import dev.autoload.type.Field;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Debezium's events, and those in its likeness in Avro: an envelope around the row, or a row with {@code __} fields. */
record Debezium(Layout records, EventPath path, Map<EventField, String> renamed, Map<String, ValueEncoding> columns)
        implements EventFormat {
    static Debezium of(Input input, Layout records, EventPath path, Settings settings) throws IOException {
        Map<List<String>, String> meanings =
                records.facts().format() == FileFormat.AVRO ? AvroFormat.connectNames(input) : Map.of();
        Map<EventField, String> renamed = settings.get(ChangeKeys.FIELDS);
        FieldNames names = new FieldNames(renamed);
        DataType.Struct schema = records.declaredSchema().orElse(new DataType.Struct(List.of()));
        Map<String, ValueEncoding> columns = new LinkedHashMap<>();
        if (schema.fields().stream().anyMatch(field -> FieldNames.marksFlatRow(field.name()))) {
            columns.putAll(ValueEncoding.membersOf(schema, List.of(), meanings));
            columns.keySet().removeIf(names::isFlatMetadata);
        } else {
            for (EventField image : List.of(EventField.AFTER, EventField.BEFORE)) {
                for (Field field : schema.fields()) {
                    if (names.find(field.name()) == image && field.type() instanceof DataType.Struct row) {
                        ValueEncoding.membersOf(row, List.of(field.name()), meanings)
                                .forEach(columns::putIfAbsent);
                    }
                }
            }
        }
        return new Debezium(records, path, renamed, columns);
    }

    @Override
    public EventEnvelope newEnvelope() {
        return new DebeziumEnvelope(new FieldNames(renamed), path);
    }

    @Override
    public String fileKey() {
        return path.orderKey();
    }
}
