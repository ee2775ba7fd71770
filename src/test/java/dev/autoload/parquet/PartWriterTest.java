package dev.autoload.parquet;

import static dev.autoload.type.DataType.Scalar.BINARY;
import static dev.autoload.type.DataType.Scalar.BOOLEAN;
import static dev.autoload.type.DataType.Scalar.BYTE;
import static dev.autoload.type.DataType.Scalar.DATE;
import static dev.autoload.type.DataType.Scalar.LONG;
import static dev.autoload.type.DataType.Scalar.STRING;
import static dev.autoload.type.DataType.Scalar.TIMESTAMP;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.autoload.io.Location;
import dev.autoload.problem.AutoloadException;
import dev.autoload.type.DataType;
import dev.autoload.type.Field;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PartWriterTest {
    private static final WriterLimits TINY = new WriterLimits(100, 1000, 1000, 2000, 5000);

    @TempDir
    Path folder;

    private static DataType.Struct schema(DataType... types) {
        return new DataType.Struct(IntStream.range(0, types.length)
                .mapToObj(i -> new Field("c" + i, types[i]))
                .toList());
    }

    private PartWriter writer(DataType.Struct schema, String... partitionColumns) {
        return new PartWriter(schema, List.of(partitionColumns), Location.of(folder));
    }

    @Test
    void makesNoFileForNoRows() throws IOException {
        try (PartWriter writer = writer(schema(LONG))) {
            writer.column(0).writeLong(1);
            writer.abandonRow();
            assertThat(writer.finish()).isEmpty();
        }
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void closingUnfinishedDeletesFinishedFilesToo() throws IOException {
        try (PartWriter writer = new PartWriter(schema(LONG), List.of(), Location.of(folder), TINY)) {
            for (long i = 0; i < 2_100; i++) {
                writer.writeRow(List.of(i));
            }
            assertThat(Location.of(folder).list()).hasSizeGreaterThan(2);
        }
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void interleavedPartitionsGetOneFileEachWithRowsInOrder() throws IOException {
        DataType.Struct schema = schema(LONG, LONG, new DataType.ListOf(STRING));
        List<Part> parts;
        try (PartWriter writer = new PartWriter(schema, List.of("C1"), Location.of(folder), TINY)) {
            for (long i = 0; i < 2_000; i++) {
                writer.column(1).writeLong(-1);
                writer.abandonRow();
                writer.writeRow(List.of(i, i % 100, List.of("a", "b" + i)));
            }
            parts = writer.finish();
        }
        assertThat(Location.of(folder).list()).hasSize(100);
        assertThat(parts).hasSize(100);
        for (Part part : parts) {
            long key = Long.parseLong(part.partitionValues().get(0));
            assertThat(OtherReaders.parquetJava(part, schema))
                    .isEqualTo(LongStream.iterate(key, i -> i < 2_000, i -> i + 100)
                            .mapToObj(i -> List.of(i, key, List.of("a", "b" + i)))
                            .toList());
        }
    }

    @Test
    void spellsPartitionValuesAsDeltaDoes() throws IOException {
        DataType.Struct schema = schema(STRING, DATE, TIMESTAMP, new DataType.Decimal(20, 9), BOOLEAN);
        try (PartWriter writer = writer(schema, "c0", "c1", "c2", "c3", "c4")) {
            writer.writeRow(List.of(
                    "a/é=b",
                    LocalDate.of(2024, 2, 29),
                    Instant.parse("1969-12-31T23:59:59.5Z"),
                    new BigDecimal("-1e-9"),
                    true));
            writer.writeRow(Arrays.asList("", null, null, null, null));
            List<Part> parts = writer.finish();
            assertThat(parts.get(0).partitionValues())
                    .containsExactly("a/é=b", "2024-02-29", "1969-12-31T23:59:59.500000Z", "-0.000000001", "true");
            assertThat(parts.get(1).partitionValues()).hasSize(5).containsOnlyNulls();
        }
    }

    @Test
    void refusesAPartitionColumnThatDeltaCannotSpell() {
        for (String name : List.of("c0", "c1", "absent")) {
            assertThatThrownBy(() -> writer(schema(BINARY, new DataType.ListOf(LONG)), name))
                    .isInstanceOf(AutoloadException.class)
                    .hasMessageContaining("'" + name + "'");
        }
    }

    @Test
    void usesADictionaryOnlyWhereValuesRepeat() throws IOException {
        DataType.Struct schema = schema(STRING, STRING, LONG, LONG);
        List<List<Object>> rows = LongStream.range(0, 50_000)
                .mapToObj(i -> List.<Object>of("product " + i % 900, "order " + i, i % 3_000, i))
                .toList();
        try (PartWriter writer = writer(schema)) {
            for (List<Object> row : rows) {
                writer.writeRow(row);
            }
            Part part = writer.finish().get(0);
            assertThat(OtherReaders.parquetJava(part, schema)).isEqualTo(rows);
            try (ParquetFileReader file = OtherReaders.open(part)) {
                assertThat(file.getRowGroups().get(0).getColumns())
                        .extracting(ColumnChunkMetaData::hasDictionaryPage)
                        .containsExactly(true, false, true, false);
            }
        }
    }

    @Test
    void takesUnscaledDecimalsOfEveryWidth() throws IOException {
        DataType.Struct schema =
                schema(new DataType.Decimal(9, 2), new DataType.Decimal(18, 2), new DataType.Decimal(38, 2));
        try (PartWriter writer = writer(schema)) {
            for (int i = 0; i < 3; i++) {
                writer.column(i).writeLong(-1250);
            }
            writer.endRow();
            assertThat(OtherReaders.parquetJava(writer.finish().get(0), schema).get(0))
                    .containsOnly(new BigDecimal("-12.50"));
        }
    }

    @Test
    void refusesWhatWouldCorruptAFile() throws IOException {
        try (PartWriter writer = writer(schema(BYTE, new DataType.Decimal(3, 1), LONG))) {
            assertThatThrownBy(() -> writer.column(0).writeInt(128)).isInstanceOf(ArithmeticException.class);
            assertThatThrownBy(() -> writer.column(1).writeLong(-1000)).isInstanceOf(ArithmeticException.class);
            assertThatThrownBy(() -> writer.column(1).writeDecimal(new BigDecimal("0.25")))
                    .isInstanceOf(ArithmeticException.class);
            assertThatThrownBy(() -> writer.column(2).writeDouble(1)).hasMessage("c2 cannot take a double");
            writer.column(2).writeLong(1);
            assertThatThrownBy(() -> writer.column(2).writeLong(2)).hasMessage("c2 was given two values");
        }
    }
}
