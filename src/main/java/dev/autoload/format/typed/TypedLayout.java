package dev.autoload.format.typed;

import dev.autoload.format.Layout;
import dev.autoload.format.ReplayForm;
import dev.autoload.type.DataType;
import java.util.Optional;

/** The layout of a file that states its own schema. */
public interface TypedLayout extends Layout {
    DataType.Struct schema();

    @Override
    default Optional<DataType.Struct> declaredSchema() {
        return Optional.of(schema());
    }

    @Override
    default ReplayForm replayForm() {
        return ReplayForm.JSON_LINES;
    }
}
