package dev.autoload.spec.write;

import dev.autoload.spec.LayoutFacts;
import dev.autoload.spec.TableId;
import dev.autoload.spec.WriteStrategy;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Holds what inference found, to be written as a new spec. It holds no value from the data.
 *
 * @param writeStrategy {@code BY_SUFFIX}, {@code APPEND} or {@code OVERWRITE}
 * @param upstream null for ordinary files. Otherwise the layout and the strategy are not written.
 */
public record SpecDraft(
        LayoutFacts layout,
        WriteStrategy.Type writeStrategy,
        List<DraftAttribute> attributes,
        @Nullable Upstream upstream,
        List<Suggestion> suggestions) {
    public SpecDraft(
            LayoutFacts layout,
            WriteStrategy.Type writeStrategy,
            List<DraftAttribute> attributes,
            @Nullable Upstream upstream) {
        this(layout, writeStrategy, attributes, upstream, List.of());
    }

    public SpecDraft with(List<Suggestion> others) {
        return new SpecDraft(layout, writeStrategy, attributes, upstream, others);
    }

    /**
     * A key that the table's owner may want, which the spec gets as a comment.
     *
     * @param finding what the file showed, as a sentence without its full stop
     * @param effect what the key does, as a predicate
     * @param isAttribute whether it is an attribute, and not a key of the metadata
     * @param needsInference whether it gives the table other attributes
     */
    public record Suggestion(String finding, String yaml, String effect, boolean isAttribute, boolean needsInference) {}

    /**
     * Holds what change events or a delivery say about the table that they come from. Columns go by the source's names.
     *
     * @param sourceTables patterns; none for a delivery
     * @param target where to store the table, if not under its own name in its domain
     */
    public record Upstream(
            List<String> sourceTables,
            List<String> key,
            @Nullable String comment,
            Map<String, String> columnComments,
            @Nullable TableId target)
            implements Serializable {}

    public SpecDraft {
        attributes = List.copyOf(attributes);
    }
}
