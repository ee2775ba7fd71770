package dev.autoload.parquet;

import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Scalar;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Array;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Struct;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.schema.MessageType;

/** Reads parts back with parquet-java and with DuckDB, as the values that {@link PartWriter#writeRow} takes. */
final class OtherReaders {
    private static final ParquetReadOptions CHECKED = ParquetReadOptions.builder(new PlainParquetConfiguration())
            .usePageChecksumVerification()
            .build();

    private OtherReaders() {}

    static ParquetFileReader open(Part part) throws IOException {
        return ParquetFileReader.open(new LocalInputFile(part.file().localPath().orElseThrow()), CHECKED);
    }

    static List<List<Object>> parquetJava(Part part, DataType.Struct schema) throws IOException {
        List<List<Object>> rows = new ArrayList<>();
        try (ParquetFileReader file = open(part)) {
            MessageType stated = file.getFileMetaData().getSchema();
            for (PageReadStore pages = file.readNextRowGroup(); pages != null; pages = file.readNextRowGroup()) {
                RecordReader<Group> records = new ColumnIOFactory()
                        .getColumnIO(stated)
                        .getRecordReader(pages, new GroupRecordConverter(stated));
                for (long i = 0; i < pages.getRowCount(); i++) {
                    rows.add(fields(records.read(), schema));
                }
            }
        }
        return rows;
    }

    private static List<Object> fields(Group group, DataType.Struct type) {
        return type.fields().stream()
                .map(field -> member(group, field.name(), field.type()))
                .toList();
    }

    private static Object member(Group group, String name, DataType type) {
        if (group.getFieldRepetitionCount(name) == 0) {
            return null;
        }
        if (type instanceof DataType.Struct struct) {
            return fields(group.getGroup(name, 0), struct);
        }
        if (type instanceof DataType.ListOf list) {
            Group holder = group.getGroup(name, 0);
            List<Object> elements = new ArrayList<>();
            for (int i = 0; i < holder.getFieldRepetitionCount("list"); i++) {
                elements.add(member(holder.getGroup("list", i), "element", list.element()));
            }
            return elements;
        }
        if (type instanceof DataType.Decimal decimal) {
            BigInteger unscaled = decimal.precision() > 18
                    ? new BigInteger(group.getBinary(name, 0).getBytes())
                    : BigInteger.valueOf(decimal.precision() > 9 ? group.getLong(name, 0) : group.getInteger(name, 0));
            return new BigDecimal(unscaled, decimal.scale());
        }
        return switch ((Scalar) type) {
            case STRING -> group.getString(name, 0);
            case BOOLEAN -> group.getBoolean(name, 0);
            case BYTE, SHORT, INT -> group.getInteger(name, 0);
            case LONG -> group.getLong(name, 0);
            case FLOAT -> group.getFloat(name, 0);
            case DOUBLE -> group.getDouble(name, 0);
            case DATE -> LocalDate.ofEpochDay(group.getInteger(name, 0));
            case TIMESTAMP -> Instant.EPOCH.plus(group.getLong(name, 0), ChronoUnit.MICROS);
            case BINARY -> group.getBinary(name, 0).getBytes();
        };
    }

    static List<Object> duckDb(Connection duck, Part part, DataType.Struct schema) throws SQLException {
        List<Object> rows = new ArrayList<>();
        try (Statement statement = duck.createStatement();
                ResultSet result = statement.executeQuery(
                        "select " + plain("t", schema, 0) + " from read_parquet('" + part.file() + "') t")) {
            while (result.next()) {
                rows.add(fromJdbc(result.getObject(1), schema));
            }
        }
        return rows;
    }

    /** SQL for the value with its dates and bytes as numbers and text, which JDBC hands over unchanged. */
    private static String plain(String value, DataType type, int depth) {
        if (type instanceof DataType.Struct struct) {
            return struct.fields().stream()
                    .map(field -> field.name() + ": " + plain(value + "['" + field.name() + "']", field.type(), depth))
                    .collect(Collectors.joining(", ", "case when " + value + " is not null then {", "} end"));
        }
        if (type instanceof DataType.ListOf list) {
            String element = "e" + depth;
            return "list_transform(" + value + ", lambda " + element + ": " + plain(element, list.element(), depth + 1)
                    + ")";
        }
        if (type == Scalar.DATE) {
            return value + " - date '1970-01-01'";
        }
        if (type == Scalar.TIMESTAMP) {
            return "epoch_us(" + value + ")";
        }
        return type == Scalar.BINARY ? "hex(" + value + ")" : value;
    }

    private static Object fromJdbc(Object value, DataType type) throws SQLException {
        List<Object> members = new ArrayList<>();
        if (value instanceof Struct struct) {
            for (Object field : struct.getAttributes()) {
                members.add(fromJdbc(
                        field,
                        ((DataType.Struct) type).fields().get(members.size()).type()));
            }
            return members;
        }
        if (value instanceof Array array) {
            for (Object element : (Object[]) array.getArray()) {
                members.add(fromJdbc(element, ((DataType.ListOf) type).element()));
            }
            return members;
        }
        if (value == null || !(type instanceof Scalar scalar)) {
            return value;
        }
        return switch (scalar) {
            case BYTE, SHORT -> ((Number) value).intValue();
            case DATE -> LocalDate.ofEpochDay((Long) value);
            case TIMESTAMP -> Instant.EPOCH.plus((Long) value, ChronoUnit.MICROS);
            case BINARY -> HexFormat.of().parseHex((String) value);
            default -> value;
        };
    }

    /** With byte arrays as text, so that rows can be compared with {@code equals}. */
    static Object comparable(Object value) {
        if (value instanceof List<?> list) {
            return list.stream().map(OtherReaders::comparable).toList();
        }
        return value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : value;
    }
}
