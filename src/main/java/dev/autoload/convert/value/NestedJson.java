package dev.autoload.convert.value;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import dev.autoload.format.RawRecord;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.HashSet;
import java.util.Set;

/** Writes an object or a list as compact JSON, for a column of text. Numbers keep their digits. */
public final class NestedJson {
    // The reader has already applied the table's own limit on depth.
    private static final JsonFactory JSON = JsonFactory.builder()
            .streamWriteConstraints(StreamWriteConstraints.builder()
                    .maxNestingDepth(Integer.MAX_VALUE)
                    .build())
            .build();

    private NestedJson() {}

    /** Returns UTF-8. In XML, elements that repeat become one list; with {@code wholeList} this one does too. */
    public static byte[] of(RawRecord record, int node, boolean xml, boolean wholeList) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JsonGenerator json = JSON.createGenerator(bytes)) {
            if (wholeList) {
                writeMember(record, node, true, json);
            } else {
                write(record, node, xml, json);
            }
        } catch (IOException impossible) {
            throw new IllegalStateException("JSON could not be written to memory", impossible);
        }
        return bytes.toByteArray();
    }

    private static void write(RawRecord record, int node, boolean xml, JsonGenerator json) throws IOException {
        int length = record.end(node) - record.start(node);
        switch (record.kind(node)) {
            case NULL -> json.writeNull();
            case NUMBER, BOOLEAN -> json.writeRawValue(record.text(node));
            case BINARY -> json.writeBinary(record.bytes(), record.start(node), length);
            case TEXT, QUOTED_TEXT, STRING, DATE, TIMESTAMP ->
                json.writeUTF8String(record.bytes(), record.start(node), length);
            case OBJECT -> writeObject(record, node, xml, json);
            case ARRAY -> {
                json.writeStartArray();
                for (int child = record.firstChild(node); child != RawRecord.NONE; child = record.nextSibling(child)) {
                    write(record, child, xml, json);
                }
                json.writeEndArray();
            }
        }
    }

    private static void writeObject(RawRecord record, int node, boolean xml, JsonGenerator json) throws IOException {
        Set<String> written = new HashSet<>();
        json.writeStartObject();
        for (int child = record.firstChild(node); child != RawRecord.NONE; child = record.nextSibling(child)) {
            if (!xml || written.add(record.name(child))) {
                json.writeFieldName(record.name(child));
                writeMember(record, child, xml, json);
            }
        }
        json.writeEndObject();
    }

    private static void writeMember(RawRecord record, int node, boolean xml, JsonGenerator json) throws IOException {
        if (!xml || ListReaders.nextOfName(record, node) == RawRecord.NONE) {
            write(record, node, xml, json);
            return;
        }
        json.writeStartArray();
        for (int same = node; same != RawRecord.NONE; same = ListReaders.nextOfName(record, same)) {
            write(record, same, true, json);
        }
        json.writeEndArray();
    }
}
