package dev.autoload.type;

import dev.autoload.type.DataType.Scalar;
import java.util.List;

/** The columns that say where a row came from. Those that order a batch sort its rows as they came, and are not stored. */
public final class Lineage {
    public static final String FILE = "_file";
    public static final String BATCH_ID = "_batch_id";
    public static final List<Field> STORED = List.of(new Field(FILE, Scalar.STRING), new Field(BATCH_ID, Scalar.LONG));

    /** This column holds the index of a row's file in its batch. */
    public static final String ORDER_FILE = "_order_file";

    /** This column grows with the line. It is the line itself unless the file was split. */
    public static final String ORDER_LINE = "_order_line";

    public static final String ORDER_INDEX = "_order_index";
    public static final List<Field> ORDER = List.of(
            new Field(ORDER_FILE, Scalar.INT), new Field(ORDER_LINE, Scalar.LONG), new Field(ORDER_INDEX, Scalar.LONG));

    /** Under {@code nested: TABLES} this column identifies a row, and the next two give a child row its place. */
    public static final Field ROW_ID = new Field("_row_id", Scalar.STRING);

    public static final Field PARENT_ID = new Field("_parent_id", Scalar.STRING);
    public static final Field INDEX = new Field("_index", Scalar.LONG);

    private Lineage() {}
}
