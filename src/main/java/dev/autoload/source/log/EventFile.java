package dev.autoload.source.log;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializerProvider;
import dev.autoload.source.ExactJson;
import dev.autoload.source.OpenDelivery;
import dev.autoload.source.jdbc.JsonRows;
import dev.autoload.source.jdbc.TablePlan;
import dev.autoload.type.DataType;
import java.io.IOException;
import java.util.List;

/** One table's events in a delivery, as Debezium's envelopes. Only the first line has the schema. */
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

    void write(Change change, long run, long number) throws IOException {
        delivery.lines(1);
        if (hasSchema) {
            writeEnvelope(change, run, number);
        } else {
            json.writeStartObject();
            writeSchema();
            json.writeFieldName("payload");
            writeEnvelope(change, run, number);
            json.writeEndObject();
            hasSchema = true;
        }
        json.writeRaw('\n');
    }

    private void writeSchema() throws IOException {
        json.writeObjectFieldStart("schema");
        json.writeStringField("type", "struct");
        json.writeArrayFieldStart("fields");
        for (String image : List.of("before", "after")) {
            json.writeStartObject();
            json.writeStringField("field", image);
            json.writeStringField("type", "struct");
            json.writeBooleanField("optional", true);
            json.writeArrayFieldStart("fields");
            for (TablePlan.Column column : plan.columns()) {
                json.writeStartObject();
                json.writeStringField("field", column.name());
                writeType(column.type());
                json.writeEndObject();
            }
            json.writeEndArray();
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    private void writeType(DataType type) throws IOException {
        json.writeBooleanField("optional", true);
        if (type instanceof DataType.ListOf list) {
            json.writeStringField("type", "array");
            json.writeObjectFieldStart("items");
            writeType(list.element());
            json.writeEndObject();
        } else if (type instanceof DataType.Decimal decimal) {
            json.writeStringField("type", "bytes");
            json.writeStringField("name", "org.apache.kafka.connect.data.Decimal");
            json.writeObjectFieldStart("parameters");
            json.writeStringField("scale", Integer.toString(decimal.scale()));
            json.writeStringField("connect.decimal.precision", Integer.toString(decimal.precision()));
            json.writeEndObject();
        } else {
            json.writeStringField(
                    "type",
                    switch ((DataType.Scalar) type) {
                        case STRING -> "string";
                        case BOOLEAN -> "boolean";
                        case BYTE -> "int8";
                        case SHORT -> "int16";
                        case INT, DATE -> "int32";
                        case LONG, TIMESTAMP -> "int64";
                        case FLOAT -> "float";
                        case DOUBLE -> "double";
                        case BINARY -> "bytes";
                    });
            if (type == DataType.Scalar.DATE || type == DataType.Scalar.TIMESTAMP) {
                json.writeStringField(
                        "name",
                        type == DataType.Scalar.DATE ? "io.debezium.time.Date" : "io.debezium.time.MicroTimestamp");
            }
        }
    }

    private void writeEnvelope(Change change, long run, long number) throws IOException {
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
            if (value == null || value == Change.UNCHANGED) {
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
            if (values[i] == Change.UNCHANGED) {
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
