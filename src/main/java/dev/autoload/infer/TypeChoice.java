package dev.autoload.infer;

import dev.autoload.spec.write.DraftType;
import dev.autoload.type.DataType;
import org.jspecify.annotations.Nullable;

record TypeChoice(DraftType type, @Nullable String reason) {

    static TypeChoice text(@Nullable String reason) {
        return new TypeChoice(DraftType.of(DataType.Scalar.STRING), reason);
    }

    TypeChoice inLists(int depth) {
        return new TypeChoice(type.withArrayDepth(type.arrayDepth() + depth), reason);
    }
}
