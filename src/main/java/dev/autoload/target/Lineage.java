package dev.autoload.target;

import dev.autoload.convert.PartShape;
import dev.autoload.type.DataType.Scalar;
import dev.autoload.type.Field;
import java.util.List;

/** The columns that say where a row came from. */
public final class Lineage {
    public static final String FILE = PartShape.FILE;
    public static final String BATCH_ID = PartShape.BATCH_ID;
    public static final List<Field> STORED = List.of(new Field(FILE, Scalar.STRING), new Field(BATCH_ID, Scalar.LONG));

    /** This column holds the index of a row's file in its batch. With the next two it sorts rows as they came. None is stored. */
    public static final String ORDER_FILE = PartShape.ORDER_FILE;

    public static final String ORDER_LINE = PartShape.ORDER_LINE;
    public static final String ORDER_INDEX = PartShape.ORDER_INDEX;
    public static final List<Field> ORDER = List.of(
            new Field(ORDER_FILE, Scalar.INT), new Field(ORDER_LINE, Scalar.LONG), new Field(ORDER_INDEX, Scalar.LONG));

    private Lineage() {}
}
