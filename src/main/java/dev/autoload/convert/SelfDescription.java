package dev.autoload.convert;

import dev.autoload.format.Input;
import dev.autoload.format.Layout;
import dev.autoload.spec.write.SpecDraft;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;

/**
 * Holds what a delivery or a file of change events says itself, in place of detection and of the spec's key.
 *
 * @param key as the source names its columns; a null in one rejects the row
 * @param upstream for a spec that has to be written
 * @param isPiece of a stream, and not all that the table is to hold
 */
public record SelfDescription(LayoutSource layout, List<String> key, SpecDraft.Upstream upstream, boolean isPiece)
        implements Serializable {
    /** Throws, as detection does, for a file that cannot be read. */
    public interface LayoutSource extends Serializable {
        Layout of(Input input) throws IOException;
    }
}
