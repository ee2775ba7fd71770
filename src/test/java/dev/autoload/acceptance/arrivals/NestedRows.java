package dev.autoload.acceptance.arrivals;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.intake.ReferenceTable.Row;
import dev.autoload.support.DataDirectory;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Spells a row of the model as a document whose lines and their tags follow from its value, so each parent tells what children it must have. */
final class NestedRows {
    private NestedRows() {}

    static String spec(String flat) {
        return flat.replace("lineage: true", "lineage: true\n  nested: TABLES") + """
    - name: lines
      array: true
      attributes: [{name: item, attributes: [{name: code, type: long}]}, {name: tags, array: true}, {name: qty, type: long}]
  """;
    }

    private static int lineCount(long value) {
        return (int) (value % 4);
    }

    private static List<String> tagsOf(long value, int line) {
        return IntStream.range(0, (int) ((value + line) % 3))
                .mapToObj(tag -> value + "." + line + "." + tag)
                .toList();
    }

    /** The fault is in the last line, if there is one, so that the earlier children have been written by then. */
    static String json(Row row, boolean hasFault) {
        long value = row.value();
        int count = lineCount(value);
        String lines = IntStream.range(0, count)
                .mapToObj(line -> "{'item':{'code':%d},'tags':[%s],'qty':%s}"
                        .formatted(
                                value * 10 + line,
                                tagsOf(value, line).stream()
                                        .map(tag -> "'" + tag + "'")
                                        .collect(Collectors.joining(",")),
                                hasFault && line == count - 1 ? "'x1'" : "1"))
                .collect(Collectors.joining(","));
        return "{'id':%d,'region':'%s','seen':'2024-01-01T0%d:00:00Z','value':%s,'lines':[%s]}\n"
                .formatted(
                        row.id(), row.region(), row.hour(), hasFault && count == 0 ? "'x" + value + "'" : value, lines)
                .replace('\'', '"');
    }

    static List<String> ids(DataDirectory data, String table) throws IOException {
        List<String> ids = new ArrayList<>(data.rows(table, "_row_id, value"));
        ids.addAll(data.rows(table + "__lines", "_row_id, item_code"));
        ids.addAll(data.rows(table + "__lines__tags", "_row_id, value"));
        return ids;
    }

    static void assertChildrenAgree(DataDirectory data, String table) throws IOException {
        List<String> lines = new ArrayList<>();
        for (String parent : data.rows(table, "_row_id, value")) {
            long value = Long.parseLong(parent.split("\\|")[1]);
            IntStream.range(0, lineCount(value))
                    .forEach(line -> lines.add(parent.split("\\|")[0] + "|" + line + "|" + (value * 10 + line)));
        }
        assertThat(data.rows(table + "__lines", "_parent_id, _index, item_code"))
                .as(table)
                .containsExactlyInAnyOrderElementsOf(lines);
        List<String> tags = new ArrayList<>();
        for (String line : data.rows(table + "__lines", "_row_id, item_code")) {
            long code = Long.parseLong(line.split("\\|")[1]);
            List<String> texts = tagsOf(code / 10, (int) (code % 10));
            IntStream.range(0, texts.size())
                    .forEach(tag -> tags.add(line.split("\\|")[0] + "|" + tag + "|" + texts.get(tag)));
        }
        assertThat(data.rows(table + "__lines__tags", "_parent_id, _index, value"))
                .as(table)
                .containsExactlyInAnyOrderElementsOf(tags);
        assertThat(ids(data, table).stream().map(row -> row.split("\\|")[0])).doesNotHaveDuplicates();
    }
}
