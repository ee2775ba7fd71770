package dev.autoload.source.log;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.autoload.source.ExactJson;
import dev.autoload.source.OpenDelivery;
import dev.autoload.source.jdbc.JsonRows;
import dev.autoload.source.jdbc.TablePlan;
import dev.autoload.type.DataType;
import java.io.IOException;
import java.util.List;

/** Writes one table's events into a delivery, as Debezium's envelopes. Only the first line has the schema. */
final class EventFile {
    private static final JsonFactory JSON = JsonFactory.builder()
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET, StreamWriteFeature.FLUSH_PASSED_TO_STREAM)
            .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN, StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
            .build();

    private static final SerializerProvider NODES = new ObjectMapper().getSerializerProviderInstance();

    private final TablePlan plan;
    private final JsonRows rows;
    private final OpenDelivery delivery;
    private final JsonGenerator json;
    private final List<SerializedString> names;
    private boolean hasSchema;

    EventFile(TablePlan plan, JsonRows rows, OpenDelivery delivery) throws IOException {
        this.plan = plan;
        this.rows = rows;
        this.delivery = delivery;
        this.json = JSON.createGenerator(delivery.lines(0)).setRootValueSeparator(null);
        this.names = plan.columns().stream()
                .map(column -> new SerializedString(column.name()))
                .toList();
    }

    OpenDelivery delivery() {
        return delivery;
    }

    void write(RowChange change, long run, long number) throws IOException {
        delivery.lines(1);
        if (hasSchema) {
            writeEnvelope(change, run, number);
        } else {
            json.writeStartObject();
            json.writeFieldName("schema");
            schema().serialize(json, NODES);
            json.writeFieldName("payload");
            writeEnvelope(change, run, number);
            json.writeEndObject();
            hasSchema = true;
        }
        json.writeRaw('\n');
    }

    private JsonNode schema() {
        ObjectNode schema = ExactJson.object().put("type", "struct");
        for (String name : List.of("before", "after")) {
            ObjectNode image = schema.withArrayProperty("fields").addObject();
            ArrayNode fields = image.put("field", name)
                    .put("type", "struct")
                    .put("optional", true)
                    .putArray("fields");
            plan.columns()
                    .forEach(
                            column -> describe(column.type(), fields.addObject().put("field", column.name())));
        }
        return schema;
    }

    /** Adds the members by which Kafka Connect describes the type. */
    private static void describe(DataType type, ObjectNode field) {
        field.put("optional", true);
        if (type instanceof DataType.ListOf list) {
            describe(list.element(), field.put("type", "array").putObject("items"));
        } else if (type instanceof DataType.Decimal decimal) {
            field.put("type", "bytes")
                    .put("name", "org.apache.kafka.connect.data.Decimal")
                    .putObject("parameters")
                    .put("scale", Integer.toString(decimal.scale()))
                    .put("connect.decimal.precision", Integer.toString(decimal.precision()));
        } else {
            switch ((DataType.Scalar) type) {
                case STRING -> field.put("type", "string");
                case BOOLEAN -> field.put("type", "boolean");
                case BYTE -> field.put("type", "int8");
                case SHORT -> field.put("type", "int16");
                case INT -> field.put("type", "int32");
                case LONG -> field.put("type", "int64");
                case FLOAT -> field.put("type", "float");
                case DOUBLE -> field.put("type", "double");
                case BINARY -> field.put("type", "bytes");
                case DATE -> field.put("type", "int32").put("name", "io.debezium.time.Date");
                case TIMESTAMP -> field.put("type", "int64").put("name", "io.debezium.time.MicroTimestamp");
            }
        }
    }

    private void writeEnvelope(RowChange change, long run, long number) throws IOException {
        json.writeStartObject();
        json.writeFieldName("position");
        json.writeArray(new long[] {run, number}, 0, 2);
        json.writeStringField("op", change.operation().letter());
        if (change.hasDeferrableKey()) {
            json.writeBooleanField("deferrable", true);
        }
        if (change.before() != null) {
            writeImage("before", change.before());
        }
        if (change.after() != null) {
            writeImage("after", change.after());
            writeUnchanged(change.after());
        }
        json.writeObjectFieldStart("source");
        json.writeStringField("schema", plan.table().schema());
        json.writeStringField("table", plan.table().name());
        json.writeNumberField("ts_ms", change.timeMillis());
        if (change.transaction() != null) {
            json.writeStringField("txId", change.transaction());
        }
        json.writeEndObject();
        json.writeEndObject();
    }

    private void writeImage(String name, byte[][] values) throws IOException {
        json.writeObjectFieldStart(name);
        for (int i = 0; i < values.length; i++) {
            byte[] value = values[i];
            json.writeFieldName(names.get(i));
            if (value == null || value == RowChange.UNCHANGED) {
                json.writeNull();
            } else {
                rows.valueOf(i, value).serialize(json, NODES);
            }
        }
        json.writeEndObject();
    }

    private void writeUnchanged(byte[][] values) throws IOException {
        boolean any = false;
        for (int i = 0; i < values.length; i++) {
            if (values[i] == RowChange.UNCHANGED) {
                if (!any) {
                    json.writeArrayFieldStart("unchanged");
                    any = true;
                }
                json.writeString(names.get(i));
            }
        }
        if (any) {
            json.writeEndArray();
        }
    }

    void finish(Position position) throws IOException {
        json.close();
        delivery.setCursor(ExactJson.object().put("position", position.toString()));
    }
}
