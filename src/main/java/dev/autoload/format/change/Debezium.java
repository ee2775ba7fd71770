package dev.autoload.format.change;

import dev.autoload.format.Input;
import dev.autoload.format.Layout;
import dev.autoload.format.avro.ConnectNames;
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
                records.facts().format() == FileFormat.AVRO ? ConnectNames.of(input) : Map.of();
        Map<EventField, String> renamed = settings.get(ChangeKeys.FIELDS);
        FieldNames names = new FieldNames(renamed);
        List<Field> fields =
                records.declaredSchema().map(DataType.Struct::fields).orElse(List.of());
        Map<String, ValueEncoding> columns = new LinkedHashMap<>();
        if (fields.stream().anyMatch(field -> FieldNames.marksFlatRow(field.name()))) {
            fields.stream()
                    .filter(field -> !names.isFlatMetadata(field.name()))
                    .forEach(field ->
                            columns.put(field.name(), ValueEncoding.of(field.type(), List.of(field.name()), meanings)));
        } else {
            for (EventField image : List.of(EventField.AFTER, EventField.BEFORE)) {
                for (Field field : fields) {
                    if (names.find(field.name()) == image && field.type() instanceof DataType.Struct row) {
                        row.fields()
                                .forEach(column -> columns.putIfAbsent(
                                        column.name(),
                                        ValueEncoding.of(
                                                column.type(), List.of(field.name(), column.name()), meanings)));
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

    @Override
    public boolean isDebezium() {
        return true;
    }
}
