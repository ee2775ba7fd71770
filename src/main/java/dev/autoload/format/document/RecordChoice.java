package dev.autoload.format.document;

import dev.autoload.format.ReadOptions;
import dev.autoload.spec.LayoutFacts;
import dev.autoload.type.Names;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Describes what the files of a new table's first batch show together about its records.
 *
 * @param recordPath null unless they are JSON wrappers
 * @param rowTag null unless they are XML with records
 * @param columns the names of a record's fields, by which a file that is laid out otherwise is read
 */
public record RecordChoice(
        @Nullable String recordPath, @Nullable String rowTag, List<String> columns) {
    /** A larger document with a long list is a wrapper, whatever else it has: it would not make a usable row. */
    public static final long LARGEST_WHOLE_DOCUMENT = 16 << 20;

    public RecordChoice {
        columns = List.copyOf(columns);
    }

    /** Returns how many of the names are among a table's columns. */
    public static long countKnown(Collection<String> names, List<String> columns) {
        Set<String> known = columns.stream().map(Names::bareKey).collect(Collectors.toSet());
        return names.stream().map(Names::bareKey).filter(known::contains).count();
    }

    public boolean isFollowedBy(LayoutFacts facts) {
        return Objects.equals(recordPath, facts.recordPath()) && Objects.equals(rowTag, facts.rowTag());
    }

    /** Returns the options with this choice in place of what they say about the records. */
    public ReadOptions appliedTo(ReadOptions options) {
        return options.with(options.stated().withRecords(recordPath, rowTag), columns);
    }
}
