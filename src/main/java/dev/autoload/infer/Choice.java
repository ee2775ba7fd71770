package dev.autoload.infer;

import dev.autoload.spec.DraftType;
import dev.autoload.type.DataType.Scalar;
import org.jspecify.annotations.Nullable;

/** A type, and why it was chosen where that might surprise. */
record Choice(DraftType type, @Nullable String reason) {
    static Choice text(@Nullable String reason) {
        return new Choice(DraftType.of(Scalar.STRING), reason);
    }

    Choice inLists(int depth) {
        return new Choice(type.withArrayDepth(type.arrayDepth() + depth), reason);
    }
}
