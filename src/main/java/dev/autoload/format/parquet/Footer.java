package dev.autoload.format.parquet;

import static dev.autoload.format.typed.TypedErrors.require;

import dev.autoload.format.DiskFailure;
import dev.autoload.format.Input;
import dev.autoload.format.typed.RecordBuilder;
import dev.autoload.format.typed.TypedErrors;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.Notice;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.parquet.VersionParser;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/**
 * Describes what a Parquet file says of itself. Its tree keeps the state of a read, so a footer serves one reader.
 *
 * @param writer lets the decoders work round the known faults of old writers
 */
record Footer(
        SchemaTree tree,
        List<Notice> notices,
        List<RowGroup> groups,
        VersionParser.@Nullable ParsedVersion writer,
        boolean julianCalendar) {
    private static final int TAIL_BYTES = 8;

    /** Reads the file's footer. Its columns will give the durations at these paths in these units. */
    static Footer read(Input input, Map<List<String>, TimeUnit> durationUnits) throws IOException {
        return TypedErrors.decode(ParquetFormat.NAME, () -> {
            FileMetaData stated = Util.readFileMetaData(new ByteArrayInputStream(bytesOf(input)));
            if (stated.isSetEncryption_algorithm()) {
                throw encrypted();
            }
            List<RowGroup> groups = stated.getRow_groups();
            Map<String, String> properties = new HashMap<>();
            if (stated.isSetKey_value_metadata()) {
                stated.getKey_value_metadata().forEach(entry -> properties.put(entry.getKey(), entry.getValue()));
            }
            List<Notice> notices = new ArrayList<>();
            MessageType schema = schemaOf(stated.getSchema(), notices);
            SchemaTree tree = new SchemaTree(
                    schema, input.limits(), ArrowDurations.in(properties, input.limits()), durationUnits);
            notices.addAll(tree.notices());
            checkGroups(groups, stated.getNum_rows(), tree.leaves().size());
            boolean julianCalendar = RecordBuilder.usesJulianCalendar(properties);
            return new Footer(tree, notices, groups, versionOf(stated.getCreated_by()), julianCalendar);
        });
    }

    /** Returns where each row group would start if they lay end to end from 0, and where the last would end. */
    long[] groupOffsets() {
        long[] offsets = new long[groups.size() + 1];
        for (int i = 0; i < groups.size(); i++) {
            offsets[i + 1] = offsets[i];
            for (ColumnChunk chunk : groups.get(i).getColumns()) {
                offsets[i + 1] += Math.max(1, Math.min(chunk.getMeta_data().getTotal_compressed_size(), 1L << 40));
            }
        }
        return offsets;
    }

    private static byte[] bytesOf(Input input) {
        long size = DiskFailure.guard(input.location()::size);
        require(size > TAIL_BYTES, "room for a footer");
        byte[] tail = read(input, size - TAIL_BYTES, TAIL_BYTES);
        String magic = new String(tail, Integer.BYTES, Integer.BYTES, StandardCharsets.ISO_8859_1);
        if (magic.equals("PARE")) {
            throw encrypted();
        }
        int length = ByteBuffer.wrap(tail).order(ByteOrder.LITTLE_ENDIAN).getInt();
        require(magic.equals("PAR1") && length < size - TAIL_BYTES, "a footer at the end");
        return read(input, size - TAIL_BYTES - length, TypedErrors.checkBlock(length, input.limits()));
    }

    private static byte[] read(Input input, long offset, int length) {
        return DiskFailure.guard(() -> {
            try (InputStream in = input.location().open(offset)) {
                return in.readNBytes(length);
            }
        });
    }

    private static void checkGroups(List<RowGroup> groups, long statedRows, int columnCount) {
        long rows = 0;
        for (RowGroup group : groups) {
            require(group.getNum_rows() >= 0 && group.getColumnsSize() == columnCount, "a chunk for each column");
            rows += group.getNum_rows();
            for (ColumnChunk chunk : group.getColumns()) {
                if (chunk.isSetFile_path() && !chunk.getFile_path().isEmpty()) {
                    throw TypedErrors.unsupported("only points to other Parquet files", "Load those instead.");
                }
                require(chunk.isSetMeta_data(), "a description of each chunk");
            }
        }
        // Some early writers left the file's own count at zero.
        require(rows == statedRows || statedRows == 0, "row groups that add up to the file's rows");
    }

    private static VersionParser.@Nullable ParsedVersion versionOf(@Nullable String createdBy) {
        try {
            return createdBy == null ? null : VersionParser.parse(createdBy);
        } catch (VersionParser.VersionParseException otherWriter) {
            return null;
        }
    }

    private static AutoloadException encrypted() {
        return TypedErrors.unsupported("is encrypted", "Have it written without Parquet's encryption.");
    }

    /** Converts the schema. An unknown logical type is left out with a notice, as the format asks of readers. */
    private static MessageType schemaOf(List<SchemaElement> elements, List<Notice> notices) throws IOException {
        try {
            return convert(elements);
        } catch (RuntimeException perhapsAnAnnotation) {
            for (SchemaElement element : elements) {
                leaveOutUnknown(element, notices);
            }
            return convert(elements);
        }
    }

    private static void leaveOutUnknown(SchemaElement element, List<Notice> notices) throws IOException {
        // Writers state the older, converted type beside a new logical one, for readers that know only that.
        if (element.isSetLogicalType() && !isKnown(element)) {
            element.unsetLogicalType();
            if (element.isSetConverted_type() && !isKnown(element)) {
                element.unsetConverted_type();
            }
            if (!element.isSetConverted_type()) {
                notices.add(Notice.note("`" + element.getName()
                        + "` has a logical type that Autoload does not know, and is loaded as it is stored."));
            }
        }
    }

    private static boolean isKnown(SchemaElement element) throws IOException {
        try {
            convert(List.of(
                    new SchemaElement("file").setNum_children(1),
                    element.deepCopy().setNum_children(0)));
            return true;
        } catch (RuntimeException unknown) {
            return false;
        }
    }

    private static MessageType convert(List<SchemaElement> elements) throws IOException {
        return new ParquetMetadataConverter()
                .fromParquetMetadata(new FileMetaData(1, elements, 0, List.of()))
                .getFileMetaData()
                .getSchema();
    }
}
