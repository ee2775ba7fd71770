package dev.autoload.arrival;

import dev.autoload.change.memory.ChangeRules;
import dev.autoload.convert.SelfDescription;
import dev.autoload.spec.TableSpec;
import dev.autoload.spec.WriteStrategy.Type;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A file whose name and table say how it is written, and whose layout is detected. */
public record PlainFile() implements InputKind {
    @Override
    public boolean isSelfDescribed() {
        return false;
    }

    @Override
    public Optional<Type> ownStrategy(TableSpec spec) {
        return Optional.empty();
    }

    @Override
    public @Nullable SelfDescription reading(
            TableSpec spec, String path, @Nullable ChangeRules rules, boolean isForced) {
        return null;
    }

    @Override
    public InputKind corrected() {
        return this;
    }
}
