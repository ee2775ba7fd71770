package dev.autoload.spec;

import java.util.List;

/**
 * What inference found, to be written as a new spec. It holds no value from the data.
 *
 * @param writeStrategy {@code BY_SUFFIX}, {@code APPEND} or {@code OVERWRITE}
 */
public record SpecDraft(
        StatedLayout layout,
        WriteStrategy.Type writeStrategy,
        MetadataKeys.OnResend onResend,
        List<DraftAttribute> attributes) {
    public SpecDraft {
        attributes = List.copyOf(attributes);
    }
}
