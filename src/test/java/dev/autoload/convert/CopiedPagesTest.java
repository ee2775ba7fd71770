package dev.autoload.convert;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.io.Location;
import dev.autoload.parquet.Part;
import dev.autoload.parquet.PartFooter;
import dev.autoload.parquet.PartReader;
import dev.autoload.parquet.PartWriter;
import dev.autoload.parquet.WriterLimits;
import dev.autoload.support.DuckDb;
import dev.autoload.type.DataType;
import dev.autoload.type.Field;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.parquet.format.RowGroup;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Parquet whose pages are copied into the table, held equal to reading and writing each row on its own. */
class CopiedPagesTest {
    private static final int GROUP_ROWS = 10_240;
    /** The hashes make each row group large enough to be copied. */
    private static final String ROWS = """
            select case i when 15000 then 9007199254740993 else (i - 900) * i end as whole,
              nullif(i % 13, 5)::int as small,
              case i when 70 then 1 / 3 when 71 then '-0.0'::double else (i - 50) / 8 end as real,
              (i / 8)::decimal(9, 3) as rate,
              ((i - 99) * 1.25)::decimal(30, 2) as money,
              nullif(i % 3, 2) = 1 as flag,
              date '1969-01-01' + i::int as day,
              timestamp '2024-03-01' + to_minutes(i) as wall,
              case when i <> 4700 then to_timestamp(i * 1000.5) end as moment,
              null::varchar as nothing,
              ['é', '', null, '12', 'a long word', 'a long wore'][i % 6 + 1] as word,
              case i when 12000 then ' pad ' else 'code ' || i end as code,
              sha256(i::varchar) || sha256(i || 'x') as hash
            from range(20480) t(i)""";

    private static final String UNCHANGED = "{name: hash, type: string, rename: digest}, {name: day, type: date}";

    @TempDir
    Path scratch;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            snappy | UTC          | 2 | 0 | ""
            snappy | Europe/Paris | 2 | 0 | {name: wall, type: timestamp}, {name: word, type: string, privacy: MD5}
            snappy | UTC          | 2 | 0 | {name: small, type: int, default: 1}, {name: rate, type: 'decimal(9,4)'}
            snappy | UTC          | 2 | 0 | {name: small, type: int, nullValues: ['7']}, {name: whole, type: string}
            snappy | UTC          | 2 | 0 | {name: code, type: string, trim: BOTH}
            snappy | UTC          | 2 | 1 | {name: moment, type: timestamp, required: true}
            zstd   | UTC          | 1 | 0 | ""
            """)
    void copiedPagesHoldWhatRowsGive(String codec, String zone, int groups, int rejects, String attributes)
            throws IOException, SQLException {
        Path path = scratch.resolve("item.parquet");
        DuckDb.execute(
                "copy (" + ROWS + ") to '" + path + "' (row_group_size " + GROUP_ROWS + ", compression " + codec + ")");
        Table copied = table(zone, attributes);
        Table alone = table(zone, attributes);

        copied.load(List.of(copied.file("item.parquet", Files.readAllBytes(path))));
        alone.load(List.of(ShortWayTest.filtered(alone.file("item.parquet", Files.readAllBytes(path)))));

        assertThat(ShortWayTest.everything(copied)).isEqualTo(ShortWayTest.everything(alone));
        assertThat(copied.rejects()).hasSize(rejects);
        assertThat(part(copied).stats()).isEqualTo(part(alone).stats());
        assertThat(readByOurReader(copied)).isEqualTo(readByOurReader(alone));
        List<RowGroup> stored = PartFooter.of(part(copied).file()).groups();
        assertThat(stored).as("only copying ends a row group so early").hasSize(groups);
    }

    /** The second row group has longer texts than the first, and a row at its end that makes it be read again. */
    @Test
    void aGroupOfLongTextsIsWrittenAsUsualAfterARejectedRow() throws IOException, SQLException {
        Path path = scratch.resolve("item.parquet");
        DuckDb.execute("""
        copy (select nullif(i, 4000) as id, date '2024-01-01' as day,
                list_reduce(list_transform(range(12), lambda n: sha256(i || '-' || n)), lambda a, b: a || b)
                    || repeat('x', case when i < 2048 then 14000 else 18000 end) as hash
            from range(4096) t(i)) to '%s' (row_group_size 2048)""".formatted(path));
        Table table = table("UTC", "{name: id, type: long, required: true}");

        table.load(List.of(table.file("item.parquet", Files.readAllBytes(path))));

        assertThat(table.rejects()).hasSize(1);
        assertThat(table.batch.parts().stream().mapToLong(Part::rowCount).sum()).isEqualTo(4095);
    }

    /** Each page has three rows more than a block, which must not be taken for a file that blocks do not suit. */
    @Test
    void pagesAreCopiedHoweverTheirEndsCutTheBlocks() throws IOException {
        DataType.Struct schema = new DataType.Struct(List.of(new Field("hash", DataType.Scalar.STRING)));
        WriterLimits limits = new WriterLimits(253, 1 << 20, 1 << 20, Long.MAX_VALUE, 1 << 20);
        Random random = new Random(1);
        Part source;
        try (PartWriter out = new PartWriter(schema, List.of(), Location.of(scratch.resolve("source")), limits)) {
            for (int row = 0; row < 12_000; row++) {
                out.writeRow(List.of("x" + new BigInteger(1_000, random).toString(Character.MAX_RADIX)));
            }
            source = out.finish().get(0);
        }
        Table copied = table("UTC", "");
        Table alone = table("UTC", "");

        copied.load(List.of(copied.file("item.parquet", source.file().readBytes())));
        alone.load(List.of(
                ShortWayTest.filtered(alone.file("item.parquet", source.file().readBytes()))));

        assertThat(readByOurReader(copied)).isEqualTo(readByOurReader(alone));
        assertThat(part(copied).stats()).isEqualTo(part(alone).stats());
        assertThat(PartFooter.of(part(copied).file()).groups()).hasSize(3);
    }

    private Table table(String zone, String attributes) throws IOException {
        Table table = new Table(scratch);
        table.shape = PartShape.FOR_SQL;
        return attributes.isEmpty()
                ? table
                : table.withSpec("timezone: " + zone + ", maxRejected: 100%", attributes + ", " + UNCHANGED);
    }

    private static Part part(Table table) {
        assertThat(table.batch.parts()).hasSize(1);
        return table.batch.parts().get(0);
    }

    private static List<String> readByOurReader(Table table) throws IOException {
        List<String> rows = new ArrayList<>();
        try (PartReader reader = new PartReader(table.batch.schema(), part(table))) {
            while (reader.next()) {
                StringBuilder row = new StringBuilder();
                for (int column = 0; column < table.batch.schema().fields().size(); column++) {
                    row.append(reader.value(column)).append('|');
                }
                rows.add(row.toString());
            }
        }
        return rows;
    }
}
