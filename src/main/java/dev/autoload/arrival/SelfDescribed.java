package dev.autoload.arrival;

import dev.autoload.change.memory.ChangeRules;
import dev.autoload.convert.SelfDescription;
import dev.autoload.format.change.SourceTable;
import dev.autoload.format.delivery.Manifest;
import dev.autoload.spec.TableSpec;
import dev.autoload.spec.WriteStrategy.Type;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A file that says itself how it is read and written: a source's delivery, or one table's part of a file of change events. */
public interface SelfDescribed {
    Type strategyUnder(TableSpec spec);

    /** As the source names its columns; empty when the file names none. */
    List<String> key();

    /** Whose events it holds, by the names that {@code changes.keys} may use. */
    List<SourceTable> sourceTables();

    /**
     * How conversion is to read it.
     *
     * @param path what the file is called, whose order breaks ties between events
     * @param rules null unless its strategy is {@code CHANGES}
     */
    SelfDescription reading(TableSpec spec, String path, @Nullable ChangeRules rules, boolean isForced);

    /** The same for a file of its rejected records. */
    SelfDescribed corrected();

    /** Of the file's own data, where that is not in the file itself. */
    default OptionalLong sizeBytes() {
        return OptionalLong.empty();
    }

    default Manifest.@Nullable Expiry expiry() {
        return null;
    }

    /** Whether some of its records may stand for deletes. */
    boolean hasEvents();
}
