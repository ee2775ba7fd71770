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
import dev.autoload.type.DataType;
import java.io.IOException;
import java.util.List;
import java.util.Map;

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

    private record AvroLayout(DataType.Struct schema, List<Notice> notices, Map<List<String>, FieldFacts> fieldFacts)
            implements TypedLayout {
        @Override
        public FileFormat format() {
            return FileFormat.AVRO;
        }

        @Override
        public RecordReader open(Input input, Split split) throws IOException {
            return new AvroRecords(AvroContainer.open(input), schema, input.limits());
        }
    }
}
