package dev.autoload.format.xml;

import static dev.autoload.format.Documents.damage;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.format.Documents;
import dev.autoload.format.Documents.Reading;
import dev.autoload.format.Documents.Row;
import dev.autoload.format.Input;
import dev.autoload.format.ReadOptions;
import dev.autoload.format.Split;
import dev.autoload.problem.AutoloadException;
import dev.autoload.support.Seeds;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class XmlPropertyTest {
    private static final List<String> PIECES =
            List.of("a", "42", "é", "漢", "😀", "<", "&", "\"", "]", "x y", "x\ty", "x\ny");

    @RegisterExtension
    final Seeds seeds = new Seeds();

    private final Documents files;
    private final Random random = new Random(seeds.one(20240229));

    XmlPropertyTest(@TempDir Path folder) {
        files = new Documents(folder, "a.xml");
    }

    private String text() {
        int pieces = 1 + random.nextInt(random.nextInt(1000) == 0 ? 30_000 : 4);
        return IntStream.range(0, pieces)
                .mapToObj(n -> PIECES.get(random.nextInt(PIECES.size())))
                .collect(Collectors.joining());
    }

    private static String escaped(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace("\t", "&#9;")
                .replace("\n", "&#10;");
    }

    /** Writes a random element, and returns the tree that it should read as. */
    private String element(String tag, int depth, StringBuilder xml) {
        List<String> parts = new ArrayList<>();
        xml.append('<').append(tag);
        for (int i = random.nextInt(5) - 2; i > 0; i--) {
            String value = text();
            xml.append(" k").append(i).append("='").append(escaped(value)).append('\'');
            parts.add("@k" + i + ":" + value);
        }
        xml.append('>');
        for (int i = depth < 4 ? random.nextInt(7) - depth - 2 : 0; i > 0; i--) {
            String name = "e" + random.nextInt(3);
            xml.append("\n  ");
            parts.add(name + ":" + element(random.nextBoolean() ? name : "n:" + name, depth + 1, xml));
        }
        String own = random.nextInt(3) == 0 ? "" : text();
        boolean cdata = random.nextInt(4) == 0;
        xml.append(cdata ? " <![CDATA[ " + own + "]]>" : " " + escaped(own))
                .append("\n</")
                .append(tag)
                .append('>');
        String shown = cdata ? "` " + own + "`" : own;
        if (parts.isEmpty() && depth > 0) {
            return shown;
        }
        if (!shown.isEmpty()) {
            parts.add("#text:" + shown);
        }
        return "{" + String.join(",", parts) + "}";
    }

    private String document(int records, List<String> trees) {
        StringBuilder xml = new StringBuilder("<rows xmlns='u' xmlns:n='u'>");
        for (int i = 0; i < records; i++) {
            trees.add(element("row", 0, xml));
        }
        return xml.append("</rows>").toString();
    }

    @Test
    void randomRecordsReadBackEqualAndSoDoesTheirRawText() throws IOException {
        for (int round = 0; round < 40; round++) {
            List<String> trees = new ArrayList<>();
            String document = document(2 + random.nextInt(300), trees);

            Reading reading = files.read(document.getBytes(round % 4 == 0 ? Charset.forName("UTF-16") : UTF_8));

            assertThat(reading.trees()).isEqualTo(trees);
            assertThat(files.replay(
                                    reading.layout(),
                                    reading.rows().stream().map(Row::rawText).toList())
                            .trees())
                    .isEqualTo(trees);
        }
    }

    @Test
    void damagedDocumentsAreReadOrRefused() throws IOException {
        String prolog =
                "<?xml version='1.0' encoding='UTF-8'?><!DOCTYPE rows SYSTEM 'r.dtd' [<!ENTITY c 'x&#65;'><!ATTLIST row z CDATA '1'>]>";
        int refused = 0;
        for (int round = 0; round < 3000; round++) {
            byte[] document = (prolog + document(2, new ArrayList<>())).getBytes(UTF_8);
            Input input = files.file(damage(document, "<>/&;'\"![]:% ", random));
            try {
                Documents.read(input, XmlFormat.detect(input, ReadOptions.DETECT_ALL), Split.WHOLE_FILE);
            } catch (AutoloadException failure) {
                assertThat(failure.getMessage()).containsAnyOf("line ", "encoding");
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(1500);
    }
}
