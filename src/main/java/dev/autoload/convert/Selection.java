package dev.autoload.convert;

import java.io.Serializable;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which of a file's records to load. The others are not read: they are in no count and have no say in types. */
public sealed interface Selection extends Serializable {
    Selection ALL = new AllBut(Set.of());

    /** What the record is ordered and reported as; null when it is not selected. */
    @Nullable
    RecordId standsFor(RecordId record);

    record AllBut(Set<RecordId> skipped) implements Selection {
        public AllBut {
            skipped = Collections.unmodifiableSet(new HashSet<>(skipped));
        }

        @Override
        public @Nullable RecordId standsFor(RecordId record) {
            return skipped.contains(record) ? null : record;
        }
    }

    /**
     * Records that correct those of another file, each mapped to the one that it stands for. They share their
     * {@code _order_file} with the last ordinary file before them, and no limit on rejected rows applies to them.
     */
    record Corrections(Map<RecordId, RecordId> originals) implements Selection {
        public Corrections {
            originals = Collections.unmodifiableMap(new HashMap<>(originals));
        }

        @Override
        public @Nullable RecordId standsFor(RecordId record) {
            return originals.get(record);
        }
    }
}
