package dev.autoload.format.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.format.FieldBlock;
import dev.autoload.format.Input;
import dev.autoload.format.Layout;
import dev.autoload.format.Limits;
import dev.autoload.format.RawRecord;
import dev.autoload.format.ReadOptions;
import dev.autoload.format.RecordReader;
import dev.autoload.format.Split;
import dev.autoload.infer.BlockScans;
import dev.autoload.infer.RecordScans;
import dev.autoload.io.Location;
import dev.autoload.parquet.Part;
import dev.autoload.parquet.PartWriter;
import dev.autoload.problem.AutoloadException;
import dev.autoload.support.DuckDb;
import dev.autoload.type.DataType;
import dev.autoload.type.Field;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FlatBlocksTest {
    private static final String REFUSED = "refused";

    @TempDir
    Path folder;

    private int blocksRead;

    /** The file has neither compression nor checksums, so damage reaches the decoders. */
    @Test
    void blocksReadADamagedFileAsRowsDo() throws IOException, SQLException {
        Path path = folder.resolve("item.parquet");
        DuckDb.execute(
                "copy (select nullif(i % 5, 3) a, case when i < 30 then 'é' || i end b, 'v' || i % 3 c, i % 2 = 0 d,"
                        + " (i - 9)::decimal(20, 1) e from range(60) t(i)) to '" + path
                        + "' (compression uncompressed)");
        byte[] sound = Files.readAllBytes(path);
        Input input = new Input(Location.of(path), "item.parquet", Limits.DEFAULT);
        Layout layout = ParquetFormat.detect(input, ReadOptions.DETECT_ALL);
        int pagesEnd = sound.length
                - 8
                - ByteBuffer.wrap(sound).order(ByteOrder.LITTLE_ENDIAN).getInt(sound.length - 8);
        Random random = new Random(1);
        int refused = 0;
        for (int i = 0; i < 600; i++) {
            byte[] damaged = sound.clone();
            damaged[random.nextInt(4, pagesEnd)] ^= (byte) (i == 0 ? 0 : 1 << random.nextInt(8));
            Files.write(path, damaged);

            List<String> rows = read(layout, input, () -> false);
            assertThat(read(layout, input, () -> random.nextInt(4) > 0))
                    .as("damage %d", i)
                    .isEqualTo(rows);
            refused += rows.contains(REFUSED) ? 1 : 0;
        }
        assertThat(refused).isBetween(20, 500);
        assertThat(blocksRead).isGreaterThan(1_000);
    }

    /** A length of 169 is the very byte that would complete the character before it. */
    @ParameterizedTest
    @CsvSource({"61c3, 1", "61c3, 169", "a961, 1", "c3a9, 169", "eda080, 1"})
    void blocksJudgeEachStringOfAPageAlone(String hex, int nextLength) throws IOException {
        Part part;
        DataType.Struct schema = new DataType.Struct(List.of(new Field("text", DataType.Scalar.STRING)));
        try (PartWriter out = new PartWriter(schema, List.of(), Location.of(folder))) {
            for (byte[] text :
                    List.of(HexFormat.of().parseHex(hex), "x".repeat(nextLength).getBytes(StandardCharsets.UTF_8))) {
                out.column(0).writeBytes(text, 0, text.length);
                out.endRow();
            }
            part = out.finish().get(0);
        }
        Input input = new Input(part.file(), "item.parquet", Limits.DEFAULT);
        Layout layout = ParquetFormat.detect(input, ReadOptions.DETECT_ALL);

        assertThat(read(layout, input, () -> true)).isEqualTo(read(layout, input, () -> false));
        assertThat(blocksRead).isEqualTo(hex.equals("c3a9") ? 1 : 0);
    }

    private List<String> read(Layout layout, Input input, BooleanSupplier triesBlock) throws IOException {
        List<String> rows = new ArrayList<>();
        try (RecordReader reader = layout.open(input, Split.WHOLE_FILE)) {
            while (true) {
                FieldBlock block = triesBlock.getAsBoolean() ? reader.peekBlock(11) : null;
                if (block != null) {
                    addRows(block, rows);
                    reader.skipBlock();
                    blocksRead++;
                } else if (reader.next()) {
                    rows.add(reader.line() + " " + reader.fault()
                            + IntStream.range(1, reader.record().nodeCount())
                                    .mapToObj(node -> textOf(reader.record(), node))
                                    .toList());
                } else {
                    return rows;
                }
            }
        } catch (AutoloadException damaged) {
            return List.of(REFUSED);
        }
    }

    private static void addRows(FieldBlock block, List<String> rows) {
        BlockScans scans = new BlockScans(block, new RecordScans());
        IntStream.range(0, block.rows())
                .forEach(row -> rows.add((block.firstLine() + row) + " null"
                        + IntStream.rangeClosed(1, block.width())
                                .mapToObj(node -> textOf(scans.focus(node, row), node))
                                .toList()));
    }

    private static String textOf(RawRecord record, int node) {
        return record.kind(node) + ":" + record.text(node);
    }
}
