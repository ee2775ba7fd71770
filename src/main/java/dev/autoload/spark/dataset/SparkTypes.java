package dev.autoload.spark.dataset;

import dev.autoload.type.DataType;
import dev.autoload.type.Field;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** Translates our types and names into Spark's. */
public final class SparkTypes {
    private SparkTypes() {}

    /** Returns the column with exactly this name, whatever dots or backquotes it holds. */
    public static Column column(String name) {
        return functions.col(quoted(name));
    }

    public static String quoted(String name) {
        return "`" + name.replace("`", "``") + "`";
    }

    public static StructType of(DataType.Struct struct) {
        StructType type = new StructType();
        for (Field field : struct.fields()) {
            type = type.add(field.name(), of(field.type()));
        }
        return type;
    }

    public static org.apache.spark.sql.types.DataType of(DataType type) {
        if (type instanceof DataType.Struct struct) {
            return of(struct);
        }
        if (type instanceof DataType.ListOf list) {
            return DataTypes.createArrayType(of(list.element()));
        }
        if (type instanceof DataType.Decimal decimal) {
            return DataTypes.createDecimalType(decimal.precision(), decimal.scale());
        }
        return switch ((DataType.Scalar) type) {
            case STRING -> DataTypes.StringType;
            case BOOLEAN -> DataTypes.BooleanType;
            case BYTE -> DataTypes.ByteType;
            case SHORT -> DataTypes.ShortType;
            case INT -> DataTypes.IntegerType;
            case LONG -> DataTypes.LongType;
            case FLOAT -> DataTypes.FloatType;
            case DOUBLE -> DataTypes.DoubleType;
            case DATE -> DataTypes.DateType;
            case TIMESTAMP -> DataTypes.TimestampType;
            case BINARY -> DataTypes.BinaryType;
        };
    }
}
