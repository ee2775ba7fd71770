package dev.autoload.convert;

import dev.autoload.nested.FamilyWriter;
import dev.autoload.parquet.Part;
import dev.autoload.type.DataType;
import java.io.IOException;
import java.util.List;

/** Holds the parts that one task wrote. They count only as long as every row in them does. */
final class WrittenParts {
    final DataType.Struct schema;
    private FamilyWriter.Parts parts;
    private boolean dropped;

    WrittenParts(DataType.Struct schema, FamilyWriter.Parts parts) {
        this.schema = schema;
        this.parts = parts;
    }

    FamilyWriter.Parts parts() {
        return parts;
    }

    boolean isDropped() {
        return dropped;
    }

    void drop() throws IOException {
        for (Part part : parts.all()) {
            part.file().delete();
            dropped = true;
        }
        parts = FamilyWriter.Parts.together(List.of());
    }
}
