package dev.autoload.spark;

import static org.apache.spark.sql.functions.col;

import dev.autoload.infer.StoredValues;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spark.dataset.Casts;
import dev.autoload.spark.dataset.Datasets;
import dev.autoload.spark.dataset.SparkFailures;
import dev.autoload.target.Filter;
import dev.autoload.target.Projection;
import dev.autoload.target.TableScanner;
import dev.autoload.type.DataType;
import dev.autoload.type.Field;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;

/** Looks at a table's values, for a column that is about to change its type. */
public record StoredColumns(SparkEngine engine, TableScanner table) implements StoredValues {
    private static final String VALUE = "value";
    private static final String LOOKING = "The table's values could not be read";

    private record Values(Dataset<Row> data, DataType type) {}

    @Override
    public boolean holdsOnlyNulls(List<String> path) throws IOException {
        return holdsNone(path, functions.lit(true));
    }

    @Override
    public boolean longsAreExactAsDoubles(List<String> path) throws IOException {
        Column exact = col(VALUE).cast("decimal(38,0)");
        Column rounded = col(VALUE).cast("double").try_cast("long").cast("decimal(38,0)");
        return holdsNone(path, functions.not(rounded.eqNullSafe(exact)));
    }

    /** Returns how many of these numbers the column holds. */
    public long countHeld(List<String> path, List<Long> numbers) throws IOException {
        Column isOne = col(VALUE).try_cast("long").isInCollection(numbers);
        return look(path, values -> values.data().where(isOne).distinct().count(), 0L);
    }

    private boolean holdsNone(List<String> path, Column condition) throws IOException {
        return look(path, values -> values.data().where(condition).isEmpty(), true);
    }

    private <T> T look(List<String> path, Function<Values, T> question, T ifNoColumn) throws IOException {
        return SparkFailures.translate(
                LOOKING, ErrorCode.INTERNAL, () -> values(path).map(question).orElse(ifNoColumn));
    }

    @Override
    public Digits mostDigits(List<String> path) throws IOException {
        return SparkFailures.translate(LOOKING, ErrorCode.INTERNAL, () -> {
            int integer = 0;
            int fraction = 0;
            for (Values values : values(path).stream().toList()) {
                Column text = values.type() == DataType.Scalar.DOUBLE
                        ? Casts.shortestText(col(VALUE))
                        : col(VALUE).cast("string");
                JavaRDD<String> texts =
                        values.data().select(text).as(Encoders.STRING()).toJavaRDD();
                for (List<Integer> digits :
                        texts.map(StoredColumns::digitsOf).distinct(1).collect()) {
                    integer = Math.max(integer, digits.get(0));
                    fraction = Math.max(fraction, digits.get(1));
                }
            }
            return new Digits(integer, fraction);
        });
    }

    private static List<Integer> digitsOf(String text) {
        if (text.equals("NaN") || text.endsWith("Infinity")) {
            return List.of(DataType.Decimal.MAX_PRECISION + 1, 0);
        }
        BigDecimal number = new BigDecimal(text).stripTrailingZeros();
        return List.of(Math.max(0, number.precision() - number.scale()), Math.max(0, number.scale()));
    }

    /** Returns the values at the path that are not null, with lists flattened. */
    private Optional<Values> values(List<String> path) throws IOException {
        SparkRows rows = SparkRows.read(engine, table.scan(Projection.of(path.subList(0, 1)), Filter.ALL));
        Dataset<Row> data = rows.data()
                .select(functions.struct(Datasets.columnsOf(rows.data())).as(VALUE));
        DataType type = rows.schema();
        for (String name : path) {
            Optional<Field> field = type instanceof DataType.Struct struct ? struct.field(name) : Optional.empty();
            if (field.isEmpty()) {
                return Optional.empty();
            }
            data = data.select(col(VALUE).getField(field.get().name()).as(VALUE));
            type = field.get().type();
            while (type instanceof DataType.ListOf list) {
                data = data.select(functions.explode(col(VALUE)).as(VALUE));
                type = list.element();
            }
        }
        return Optional.of(new Values(data.where(col(VALUE).isNotNull()), type));
    }
}
