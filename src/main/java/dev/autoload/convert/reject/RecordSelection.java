package dev.autoload.convert.reject;

import dev.autoload.problem.Problem;
import java.io.Serializable;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Tells which of a file's records to load. The others are not read: they are in no count and have no say in types. */
public sealed interface RecordSelection extends Serializable {
    RecordSelection ALL = new AllBut(RecordIds.NONE);

    /** Returns what the record is ordered and reported as, or null when it is not selected. */
    @Nullable
    RecordId standsFor(RecordId record);

    /** Returns why a selected record is rejected whatever it holds, or null if it is not. */
    @Nullable
    Problem faultOf(RecordId record);

    /** The skipped records are in ascending order. */
    record AllBut(RecordIds skipped) implements RecordSelection {
        @Override
        public @Nullable RecordId standsFor(RecordId record) {
            return skipped.indexOf(record) >= 0 ? null : record;
        }

        @Override
        public @Nullable Problem faultOf(RecordId record) {
            return null;
        }
    }

    /**
     * Represents records that correct those of another file. They share their {@code _order_file} with the last
     * ordinary file before them, and no limit on rejected rows applies to them.
     *
     * @param records in ascending order
     * @param originals for each of the records, the one that it stands for
     * @param stillRejected those of the records that no check would refuse and that must not load, by their reason
     */
    record Corrections(RecordIds records, RecordIds originals, Map<Problem, RecordIds> stillRejected)
            implements RecordSelection {
        public Corrections {
            stillRejected = Map.copyOf(stillRejected);
        }

        public Corrections(RecordIds records, RecordIds originals) {
            this(records, originals, Map.of());
        }

        @Override
        public @Nullable Problem faultOf(RecordId record) {
            for (Map.Entry<Problem, RecordIds> reason : stillRejected.entrySet()) {
                if (reason.getValue().indexOf(record) >= 0) {
                    return reason.getKey();
                }
            }
            return null;
        }

        @Override
        public @Nullable RecordId standsFor(RecordId record) {
            int index = records.indexOf(record);
            return index < 0 ? null : originals.get(index);
        }
    }
}
