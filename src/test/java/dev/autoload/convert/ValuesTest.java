package dev.autoload.convert;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/** One column of values at a time: what type it is given, and what is stored. */
class ValuesTest {
    @TempDir
    Path scratch;

    @ParameterizedTest(name = "{0}")
    @CsvFileSource(resources = "inferred-values.txt", delimiter = '!', quoteCharacter = '`', numLinesToSkip = 1)
    void infersATypeThatLosesNothing(String values, String type, String stored, String notice) throws IOException {
        Table table = new Table(scratch).load(file(values));

        assertThat(table.schema()).isEqualTo("id:long,v:" + type);
        assertThat(String.join(" ~ ", table.select(List.of("v"), ""))).isEqualTo(stored == null ? values : stored);
        if (notice == null) {
            assertThat(table.notices()).isEmpty();
        } else {
            assertThat(table.notices()).contains("'v'").containsPattern(notice);
        }
    }

    @ParameterizedTest(name = "{0}: {1}")
    @CsvFileSource(resources = "stated-values.txt", delimiter = '!', quoteCharacter = '`', numLinesToSkip = 1)
    void obeysAStatedType(String attribute, String values, String stored) throws IOException {
        Table table = new Table(scratch)
                .with("types/types.sl.yml", """
                        version: 1
                        types:
                          - {name: sku, pattern: "[A-Z]{3}-[0-9]+"}
                          - {name: money, primitiveType: decimal, pattern: '-?\\d+(\\.\\d\\d)?', zone: "12,2"}
                          - {name: oui, primitiveType: boolean, pattern: "oui<-TF->non"}
                          - {name: jour, primitiveType: date, pattern: d MMMM yyyy, zone: fr_FR}
                          - {name: month, primitiveType: date, pattern: yyyy-MM}
                          - {name: paris, primitiveType: timestamp, pattern: "yyyyMMdd HHmm", zone: Europe/Paris}
                          - {name: epoch, primitiveType: timestamp, pattern: epoch_milli}
                          - {name: french, primitiveType: double, pattern: ".*", zone: fr_FR}
                        """)
                .with("application.sl.yml", """
                        version: 1
                        application:
                          privacy:
                            options:
                              ends: "ai.starlake.utils.Mask('*',3,1,2)"
                              mail: 'ai.starlake.utils.Email("MD5")'
                              net: "ai.starlake.utils.IPv4(2)"
                        """)
                .withSpec("separator: ','", "{name: id, type: long}, {name: v, " + attribute + "}")
                .load(file(values));

        List<String> outcomes = new ArrayList<>(table.select(List.of("v"), ""));
        table.result(0)
                .rejects()
                .forEach(reject -> outcomes.add((int) reject.id().line() - 2, "rejected"));
        assertThat(String.join(" ~ ", outcomes)).isEqualTo(stored);
    }

    private static String file(String values) {
        StringBuilder text = new StringBuilder("id,v\n");
        for (String value : values.split(" ~ ", -1)) {
            text.append("1,\"").append(value.equals("null") ? "" : value).append("\"\n");
        }
        return text.toString();
    }
}
