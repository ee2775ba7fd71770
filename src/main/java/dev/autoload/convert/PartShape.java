package dev.autoload.convert;

public enum PartShape {
    /** The parts have the spec's schema and partitions, and under lineage also its stored columns. */
    FINAL,
    /** The parts have every attribute that is no script, ignored ones too, then all lineage. They have no partitions. */
    FOR_SQL,
    /** The parts have the columns of {@link #FOR_SQL}, and then those of {@code EventColumns}. */
    FOR_EVENTS
}
