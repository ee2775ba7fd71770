package dev.autoload.format.change;

import static dev.autoload.format.change.Dump.event;
import static dev.autoload.format.change.Dump.json;
import static dev.autoload.format.change.Dump.wrapped;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.format.change.Dump.Reading;
import dev.autoload.support.Seeds;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class SplitsAndReplayTest {
    @RegisterExtension
    final Seeds seeds = new Seeds();

    @TempDir
    Path root;

    private Dump dump() {
        return new Dump(root);
    }

    /** Events of three tables that lean on those before them: for their schema, their snapshot, or their old key. */
    private static byte[] history(Random random) {
        List<String> lines = new ArrayList<>();
        for (int i = 0; i < 60; i++) {
            String table = "t" + random.nextInt(i < 30 ? 2 : 3);
            int lsn = 1 + random.nextInt(500);
            String source = random.nextInt(6) == 0 ? "" : "`lsn`:" + lsn + ",`sequence`:`[null,\\`" + lsn + "\\`]`";
            String old = "{`id`:" + random.nextInt(3) + "}";
            String row = "{`id`:" + random.nextInt(3) + ",`at`:" + i + ",`note`:`"
                    + (random.nextBoolean() ? "é\\n".repeat(random.nextInt(900)) : "__debezium_unavailable_value")
                    + "`}";
            String unit = random.nextBoolean() ? "Timestamp" : "MicroTimestamp";
            List<String> events =
                    switch (random.nextInt(8)) {
                        case 0 -> List.of(event("r", "null", row, source));
                        case 1, 2 -> List.of(event("d", old, "null", source), "null", event("c", "null", row, source));
                        case 3 ->
                            List.of(wrapped(
                                    "{`field`:`at`,`type`:`int64`,`name`:`io.debezium.time." + unit + "`}",
                                    event("c", "null", row, source)));
                        case 4 -> List.of(event("t", "null", "null", source), "");
                        case 5 ->
                            List.of(event("u", old, row, source)
                                    .replace(",`", ",\n`")
                                    .replace(":{", ":\n{"));
                        default -> List.of(event("u", old, row, source));
                    };
            events.forEach(line -> lines.add(line.replace("stock", table)));
        }
        String text = json(lines.toArray(String[]::new));
        // Some files have Windows' line ends, and some have two events on a line.
        return (random.nextBoolean() ? text : text.replace("\n", "\r\n"))
                .replaceFirst(random.nextInt(3) == 0 ? "\"u\"}\\s+" : "\"u\"}", "\"u\"}")
                .getBytes(UTF_8);
    }

    private Dump dump(int seed) {
        return seed % 2 == 0 ? dump() : dump().asLog();
    }

    @Test
    void aTableReadsAlikeAloneOrAmongOthersHoweverTheFileIsCut() throws IOException {
        for (int seed : seeds.first(8)) {
            Random random = new Random(seed);
            byte[] content = history(random);
            Reading whole = dump(seed).read(content, "*");
            assertThat(whole.rows()).hasSizeGreaterThan(59);

            for (long stretchBytes : new long[] {150 + random.nextInt(300), 2_000, 9_000, 1 << 20}) {
                for (String table : List.of("t0", "t2", "*")) {
                    Reading cut = dump(seed).inStretchesOf(stretchBytes).read(content, table);

                    assertThat(cut.rows())
                            .isEqualTo(whole.rows().stream()
                                    .filter(row -> table.equals("*")
                                            || table.equals(row.event().origin().table()))
                                    .toList());
                    assertThat(cut.file().skipped()).isEqualTo(whole.file().skipped());
                }
            }
        }
    }

    @Test
    void everyRecordReadsBackAloneAsItWas() throws IOException {
        for (int seed : seeds.first(4)) {
            Reading whole = dump(seed).read(history(new Random(seed)), "*");
            assertThat(whole.rows()).hasSizeGreaterThan(59);

            for (Dump.Row row : whole.rows()) {
                assertThat(dump(seed).replay(whole, row).rows())
                        .singleElement()
                        .usingRecursiveComparison()
                        .ignoringFields("line", "event.movedKey", "event.clues.mayShareKey", "event.clues.doubtful")
                        .isEqualTo(row);
            }
        }
    }
}
