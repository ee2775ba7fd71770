package dev.autoload.rows;

import dev.autoload.parquet.Part;
import dev.autoload.target.ParquetFiles;
import dev.autoload.type.DataType;
import java.io.Serializable;
import java.util.List;

/** The parts that one task wrote. */
public record Written(List<Part> parts) implements Serializable {
    public static ParquetFiles together(DataType.Struct schema, List<Written> results) {
        return new ParquetFiles(
                schema,
                results.stream().flatMap(result -> result.parts().stream()).toList());
    }
}
