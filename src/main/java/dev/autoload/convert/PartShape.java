package dev.autoload.convert;

/** Tells which columns a batch's parts have. */
public enum PartShape {
    /** The parts have the spec's schema and partitions, and under lineage also {@link #FILE} and {@link #BATCH_ID}. */
    FINAL,
    /**
     * The parts have every attribute that is no script, ignored ones too, then {@link #FILE}, {@link #BATCH_ID} and the
     * three order columns. They are not partitioned.
     */
    FOR_SQL,
    /** The parts have the columns of {@link #FOR_SQL}, and then those of {@code EventColumns}. */
    FOR_EVENTS;

    public static final String FILE = "_file";
    public static final String BATCH_ID = "_batch_id";
    public static final String ORDER_FILE = "_order_file";
    /** Grows with the line. It is the line itself unless the file was split. */
    public static final String ORDER_LINE = "_order_line";

    public static final String ORDER_INDEX = "_order_index";
}
