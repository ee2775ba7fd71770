package dev.autoload.convert;

public enum PartShape {
    /** The parts have the spec's schema and partitions, and under lineage also its stored columns. */
    FINAL,
    /** The parts are those of {@link #FINAL}, but the arrays that are to be child tables are written as such. */
    FAMILY,
    /** The parts have every attribute that is no script, ignored ones too, then all lineage. They have no partitions. */
    FOR_SQL,
    /** The parts have the columns of {@link #FOR_SQL}, and then those of {@code EventColumns}. */
    FOR_EVENTS,
    /** The parts have only the key of each record whose key can be read, whatever its other values are. */
    KEYS;

    /** Returns whether the parts can go into their table as they are. */
    boolean isFinal() {
        return this == FINAL || this == FAMILY;
    }
}
