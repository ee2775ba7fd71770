package dev.autoload.convert;

import dev.autoload.parquet.Part;
import dev.autoload.type.DataType;
import java.io.IOException;
import java.util.List;

/** Holds the parts that one task wrote. They count only as long as every row in them does. */
final class WrittenParts {
    final DataType.Struct schema;
    private final List<Part> parts;
    private boolean dropped;

    WrittenParts(DataType.Struct schema, List<Part> parts) {
        this.schema = schema;
        this.parts = parts;
    }

    List<Part> parts() {
        return dropped ? List.of() : parts;
    }

    boolean isDropped() {
        return dropped;
    }

    void drop() throws IOException {
        for (Part part : parts()) {
            part.file().delete();
        }
        dropped = !parts.isEmpty();
    }
}
