package dev.autoload.format.parquet;

import dev.autoload.problem.Notice;
import java.io.IOException;
import java.util.List;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.schema.MessageType;

/** Converts a footer's schema. A logical type that is not known is left out, as the format asks of readers. */
final class Annotations {
    private Annotations() {}

    /** Returns the schema, and adds a notice for each column whose logical type is unknown. */
    static MessageType schemaOf(List<SchemaElement> elements, List<Notice> notices) throws IOException {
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
