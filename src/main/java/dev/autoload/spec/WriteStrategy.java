package dev.autoload.spec;

import java.io.Serializable;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tells what a file does to its table. Columns go by their final names, spelt as the attributes spell them.
 *
 * @param type of no account when there are conditions: {@link TableSpec#strategyFor} decides for each file
 * @param conditions those of an adaptive strategy
 * @param startTs the column for the start of an SCD2 version
 * @param zone in which conditions tell the day
 */
public record WriteStrategy(
        Type type,
        List<Adaptive> conditions,
        List<String> key,
        @Nullable String timestamp,
        String startTs,
        String endTs,
        ZoneId zone)
        implements Serializable {
    public enum Type {
        APPEND,
        OVERWRITE,
        BY_SUFFIX,
        UPSERT_BY_KEY,
        UPSERT_BY_KEY_AND_TIMESTAMP,
        OVERWRITE_BY_PARTITION,
        DELETE_THEN_INSERT,
        SCD2,
        SYNC,
        /** Files of change events get this strategy. No spec states it. */
        CHANGES;

        public boolean needsKey() {
            return needsTimestamp() || this == UPSERT_BY_KEY || this == DELETE_THEN_INSERT || this == SYNC;
        }

        /** Returns whether what a file leaves in the table depends on the rows that are there. */
        public boolean merges() {
            return this != APPEND && !overwrites() && this != BY_SUFFIX;
        }

        /** Returns whether a file is all that the table is to hold. */
        public boolean overwrites() {
            return this == OVERWRITE || this == SYNC;
        }

        /** Returns whether a file's rows are just those that bear its name, so that they can be taken out by it. */
        public boolean ownsRows() {
            return !merges() && this != SYNC;
        }

        /** Returns whether the table has one row for each key. */
        public boolean keepsKeyUnique() {
            return this == UPSERT_BY_KEY || this == UPSERT_BY_KEY_AND_TIMESTAMP || this == SYNC;
        }

        public boolean needsTimestamp() {
            return this == UPSERT_BY_KEY_AND_TIMESTAMP || this == SCD2;
        }

        /** Settles {@link #BY_SUFFIX} for a file; any other type stays. */
        public Type forFile(boolean hasSuffix) {
            if (this != BY_SUFFIX) {
                return this;
            }
            return hasSuffix ? APPEND : OVERWRITE;
        }
    }

    public record Adaptive(Type type, String condition) implements Serializable {}

    public WriteStrategy {
        conditions = List.copyOf(conditions);
        key = List.copyOf(key);
    }

    public List<Type> possibleTypes() {
        return conditions.isEmpty()
                ? List.of(type)
                : conditions.stream().map(Adaptive::type).toList();
    }

    /** Returns the key if every file leaves one row for each of its values, and else no columns. */
    public List<String> uniqueKey() {
        return possibleTypes().stream().allMatch(Type::keepsKeyUnique) ? key : List.of();
    }

    public boolean isKeyed() {
        return possibleTypes().stream().anyMatch(Type::needsKey);
    }
}
