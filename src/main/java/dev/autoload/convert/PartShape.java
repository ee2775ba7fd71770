package dev.autoload.convert;

/** Which columns a batch's parts have. */
public enum PartShape {
    /** The spec's schema, then with lineage {@link #FILE} and {@link #BATCH_ID}; partitioned as the spec says. */
    FINAL,
    /**
     * Every attribute that is no script, ignored ones too, then {@link #FILE}, {@link #BATCH_ID} and the three order
     * columns; not partitioned.
     */
    FOR_SQL,
    /** The same, and then {@code EventColumns}. */
    FOR_EVENTS;

    public static final String FILE = "_file";
    public static final String BATCH_ID = "_batch_id";
    /** The file's index in the request. */
    public static final String ORDER_FILE = "_order_file";
    /** Grows with the line. It is the line itself unless the file was split. */
    public static final String ORDER_LINE = "_order_line";

    public static final String ORDER_INDEX = "_order_index";
}
