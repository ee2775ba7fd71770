package dev.autoload.format.avro;

import dev.autoload.format.FieldFacts;
import dev.autoload.format.Input;
import dev.autoload.format.Layout;
import dev.autoload.format.ReadOptions;
import dev.autoload.format.RecordReader;
import dev.autoload.format.Split;
import dev.autoload.format.typed.TypedErrors;
import dev.autoload.format.typed.TypedLayout;
import dev.autoload.problem.Notice;
import dev.autoload.spec.FileFormat;
import dev.autoload.spec.LayoutFacts;
import dev.autoload.type.DataType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.avro.Schema;

public final class AvroFormat {
    static final String NAME = "Avro";

    private AvroFormat() {}

    public static Layout detect(Input input, ReadOptions options) throws IOException {
        try (AvroContainer blocks = AvroContainer.open(input)) {
            AvroTypes types = new AvroTypes(input.limits());
            return new AvroLayout(
                    TypedErrors.decode(NAME, () -> types.rowOf(blocks.schema())), types.notices(), types.facts());
        }
    }

    /**
     * Returns the logical types that Kafka Connect's converter notes as {@code connect.name}, and Avro itself does not
     * know. Each is under its path of field names, in which a list's items have an empty one.
     */
    public static Map<List<String>, String> connectNames(Input input) throws IOException {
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

    private record AvroLayout(DataType.Struct schema, List<Notice> notices, Map<List<String>, FieldFacts> fieldFacts)
            implements TypedLayout {
        @Override
        public LayoutFacts facts() {
            return LayoutFacts.of(FileFormat.AVRO, null);
        }

        @Override
        public RecordReader open(Input input, Split split) throws IOException {
            return new AvroRecords(AvroContainer.open(input), schema, input.limits());
        }
    }
}
