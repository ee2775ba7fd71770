package dev.autoload.report.monitor;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.autoload.ledger.Ledger;
import dev.autoload.spark.ComputedTable;
import dev.autoload.spec.Application;
import dev.autoload.spec.TableId;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Scalar;
import dev.autoload.type.Field;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/** Declares a table of {@code information_schema}: each column's name, type and value in one place. */
final class SchemaTable<T> {
    @FunctionalInterface
    interface Source<T> {
        void each(Ledger ledger, IOConsumer<T> visitor) throws IOException;
    }

    @FunctionalInterface
    interface Value<T, V> {
        @Nullable
        V of(T row);
    }

    private final String name;
    private final Source<T> source;
    private final List<Field> fields = new ArrayList<>();
    private final List<Value<T, ?>> values = new ArrayList<>();

    SchemaTable(String name, Source<T> source, Function<T, TableId> pipeline) {
        this.name = name;
        this.source = source;
        text("database_name", row -> nullIfEmpty(pipeline.apply(row).domain()));
        text("pipeline_name", row -> nullIfEmpty(pipeline.apply(row).table()));
    }

    private static @Nullable String nullIfEmpty(String text) {
        return text.isEmpty() ? null : text;
    }

    SchemaTable<T> text(String column, Value<T, String> value) {
        return add(column, Scalar.STRING, value);
    }

    SchemaTable<T> whole(String column, Value<T, Long> value) {
        return add(column, Scalar.LONG, value);
    }

    SchemaTable<T> fraction(String column, Value<T, Double> value) {
        return add(column, Scalar.DOUBLE, value);
    }

    SchemaTable<T> timestamp(String column, Value<T, Instant> value) {
        return add(column, Scalar.TIMESTAMP, value);
    }

    SchemaTable<T> unixTime(String column, Function<T, Instant> value) {
        return fraction(column, row -> value.apply(row).toEpochMilli() / 1000.0);
    }

    private SchemaTable<T> add(String column, Scalar type, Value<T, ?> value) {
        fields.add(new Field(column, type));
        values.add(value);
        return this;
    }

    ComputedTable of(Application application) {
        return new ComputedTable(new TableId("information_schema", name), new DataType.Struct(fields), out -> {
            UnaryOperator<String> redact = application.secrets().isEmpty() ? text -> text : application::redact;
            try (JsonGenerator json =
                    new JsonFactory().setRootValueSeparator("\n").createGenerator(out)) {
                Ledgers.read(application, ledger -> {
                    source.each(ledger, row -> write(json, row, redact));
                    return json;
                });
            }
        });
    }

    private void write(JsonGenerator json, T row, UnaryOperator<String> redact) throws IOException {
        json.writeStartObject();
        for (int i = 0; i < fields.size(); i++) {
            Object value = values.get(i).of(row);
            if (value != null) {
                json.writeFieldName(fields.get(i).name());
                if (value instanceof Number) {
                    json.writeNumber(value.toString());
                } else {
                    json.writeString(value instanceof String text ? redact.apply(text) : value.toString());
                }
            }
        }
        json.writeEndObject();
    }
}
