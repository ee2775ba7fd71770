package dev.autoload.target;

import dev.autoload.parquet.Part;
import dev.autoload.type.DataType;
import java.util.List;

public record ParquetFiles(DataType.Struct schema, List<Part> files) {
    public ParquetFiles {
        files = List.copyOf(files);
    }

    public long rowCount() {
        return files.stream().mapToLong(Part::rowCount).sum();
    }
}
