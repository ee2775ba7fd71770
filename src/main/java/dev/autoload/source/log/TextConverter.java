package dev.autoload.source.log;

import io.debezium.spi.converter.CustomConverter;
import io.debezium.spi.converter.RelationalColumn;
import java.nio.charset.StandardCharsets;
import java.util.Properties;
import java.util.function.UnaryOperator;
import org.apache.kafka.connect.data.SchemaBuilder;

/**
 * Takes the place of Debezium's own converters for every column, and gives bytes. Those would drop columns of unknown types,
 * turn some values into defaults, and choose other types than a query's rows get.
 */
abstract class TextConverter implements CustomConverter<SchemaBuilder, RelationalColumn> {
    @Override
    public final void configure(Properties settings) {}

    @Override
    public final void converterFor(RelationalColumn column, ConverterRegistration<SchemaBuilder> registration) {
        registration.register(
                SchemaBuilder.bytes().optional(),
                value -> value == null || value instanceof byte[] ? value : bytesOf(value));
    }

    abstract byte[] bytesOf(Object value);

    static UnaryOperator<byte[]> ofText(UnaryOperator<String> change) {
        return value -> utf8(change.apply(new String(value, StandardCharsets.UTF_8)));
    }

    static byte[] utf8(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }
}
