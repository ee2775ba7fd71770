package dev.autoload.rows.merge;

import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.when;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.autoload.spark.dataset.SparkTypes;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Scalar;
import dev.autoload.type.Field;
import java.time.ZoneId;
import java.util.Optional;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;

/** Widens values in Spark SQL, as a second opinion on {@code Casts}. A value that would change fails the job. */
record SparkCasts(ZoneId zone) {
    /** The struct member that an XML element's text moves to when the element gains attributes. */
    private static final String TEXT_MEMBER = "value";

    Column cast(Column value, DataType from, DataType to) {
        if (from.equals(to)) {
            return value;
        }
        if (to instanceof DataType.ListOf list) {
            return from instanceof DataType.ListOf stored
                    ? functions.transform(value, element -> cast(element, stored.element(), list.element()))
                    : when(value.isNotNull(), functions.array(cast(value, from, list.element())));
        }
        if (to instanceof DataType.Struct && from instanceof DataType.ListOf) {
            // Only a column of empty lists becomes a struct, in which [] is null.
            return nothing(to);
        }
        if (to instanceof DataType.Struct struct) {
            Column[] members = struct.fields().stream()
                    .map(member -> member(value, from, member).as(member.name()))
                    .toArray(Column[]::new);
            return when(value.isNotNull(), functions.struct(members));
        }
        if (from == Scalar.DATE && to == Scalar.TIMESTAMP) {
            return functions.make_timestamp(
                    functions.year(value),
                    functions.month(value),
                    functions.dayofmonth(value),
                    lit(0),
                    lit(0),
                    lit(0),
                    lit(zone.getId()));
        }
        Column widened = (from == Scalar.DOUBLE ? shortestText(value) : value).try_cast(SparkTypes.of(to));
        return when(widened.try_cast(SparkTypes.of(from)).eqNullSafe(value), widened)
                .otherwise(functions.raise_error(lit("a stored " + from + " would change as a " + to)));
    }

    private Column member(Column value, DataType from, Field member) {
        if (from instanceof DataType.Struct stored) {
            Optional<Field> found = stored.field(member.name());
            if (found.isPresent()) {
                return cast(value.getField(found.get().name()), found.get().type(), member.type());
            }
        } else if (member.name().equals(TEXT_MEMBER)) {
            return cast(value, from, member.type());
        }
        return nothing(member.type());
    }

    static Column nothing(DataType type) {
        return lit(null).cast(SparkTypes.of(type));
    }

    /** Returns the digits that the double was read from. Java 17's own are sometimes longer: 2e23 gives 1.9999999999999998E23. */
    static Column shortestText(Column number) {
        UDF1<Double, String> spell = value -> value == null ? "" : NumberOutput.toString(value, true);
        return when(
                number.isNotNull(), functions.udf(spell, DataTypes.StringType).apply(number));
    }
}
