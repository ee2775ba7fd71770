package dev.autoload.format.change;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.format.Documents;
import dev.autoload.format.Event;
import dev.autoload.format.Input;
import dev.autoload.format.Layout;
import dev.autoload.format.RawRecord;
import dev.autoload.format.RecordReader;
import dev.autoload.format.ReplayForm;
import dev.autoload.format.Split;
import dev.autoload.io.Location;
import dev.autoload.problem.Notice;
import dev.autoload.spec.ChangeKeys;
import dev.autoload.spec.project.Project;
import dev.autoload.spec.setting.Settings;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.SerializationUtils;

/** A change file in a domain with some settings, and what its readers yield. */
final class Dump {
    private final Path root;
    private String path = "events.jsonl";
    private String changes = "";
    private String metadata = "";
    private List<String> key = List.of("id");
    private ChangeKeys.Mode mode = ChangeKeys.Mode.COPY;
    private boolean lenient;
    private long stretchBytes = 1 << 20;

    /** The tree is as {@link Documents#show} writes it, or the code of the fault. */
    record Row(long line, String tree, Event event, String rawText) {
        /** Such as {@code u{id:1}}, with the unchanged columns after it and {@code >} before a moved key. */
        String brief() {
            return event == null
                    ? tree
                    : (event.movedKey() ? ">" : "")
                            + event.operation().letter()
                            + tree
                            + (event.unchanged().isEmpty() ? "" : event.unchanged());
        }
    }

    record Reading(ChangeFile file, Layout layout, List<Row> rows, String notices) {
        List<String> briefs() {
            return rows.stream().map(Row::brief).toList();
        }

        List<String> positions() {
            return rows.stream().map(row -> row.event().position()).toList();
        }

        String declared() {
            return layout.declaredSchema().map(Object::toString).orElse("");
        }
    }

    Dump(Path root) {
        this.root = root;
    }

    Dump at(String other) {
        path = other;
        return this;
    }

    /** The entries of the domain's {@code changes} block, on one line. */
    Dump changes(String entries) {
        changes = entries;
        return this;
    }

    Dump metadata(String entries) {
        metadata = ", " + entries;
        return this;
    }

    Dump key(String... columns) {
        key = List.of(columns);
        return this;
    }

    Dump asLog() {
        mode = ChangeKeys.Mode.CHANGE_LOG;
        return this;
    }

    Dump lenient() {
        lenient = true;
        return this;
    }

    Dump inStretchesOf(long bytes) {
        stretchBytes = bytes;
        return this;
    }

    /** With backticks for JSON's quotes. */
    static String json(String... lines) {
        return (String.join("\n", lines) + "\n").replace('`', '"');
    }

    /** An event of the table {@code shop.public.stock}, with more fields for its source. */
    static String event(String op, String before, String after, String source) {
        return "{`before`:%s,`after`:%s,`source`:{`db`:`shop`,`schema`:`public`,`table`:`stock`%s},`op`:`%s`}"
                .formatted(before, after, source.isEmpty() ? "" : "," + source, op);
    }

    static String wrapped(String fields, String payload) {
        return "{`schema`:{`type`:`struct`,`name`:`srv.public.stock.Envelope`,`fields`:[{`type`:`struct`,`field`:`after`,`fields`:["
                + fields + "]}]},`payload`:" + payload + "}";
    }

    Project project() throws IOException {
        Path config =
                Files.createDirectories(root.resolve("metadata/load/shop")).resolve("_config.sl.yml");
        Files.writeString(config, "version: 1\nload:\n  metadata: {changes: {" + changes + "}" + metadata + "}\n");
        return Project.load(Location.of(root), null, Map.of(), Map.of());
    }

    Reading read(String... lines) throws IOException {
        return read(json(lines).getBytes(StandardCharsets.UTF_8), "*");
    }

    /** The events of the tables that match, through a serialized layout and all the splits that it has. */
    Reading read(byte[] content, String tables) throws IOException {
        Project project = project();
        assertThat(project.findings()).isEmpty();
        Settings settings = project.domain("shop").metadata();
        Input input = new Documents(root, "content").file(content);
        ChangeFile file = ChangeFile.survey(input, path, settings, lenient, stretchBytes);
        List<SourceTable> wanted =
                file.tables().stream().filter(table -> table.matches(tables)).toList();
        Layout layout = SerializationUtils.roundtrip(file.layoutOf(wanted, key, mode, settings, List.of()));
        List<Row> rows = new ArrayList<>();
        List<Notice> notices = new ArrayList<>(layout.notices());
        long lines = 0;
        long offset = 0;
        for (Split split : layout.splits(input, 7)) {
            assertThat(split.start()).isEqualTo(offset);
            try (RecordReader reader = layout.open(input, split)) {
                while (reader.next()) {
                    boolean good = reader.fault() == null;
                    String tree = good
                            ? Documents.show(reader.record(), RawRecord.ROOT)
                            : reader.fault().code().name();
                    rows.add(new Row(lines + reader.line(), tree, good ? reader.event() : null, reader.rawText()));
                }
                reader.ending().remarks().forEach(remark -> notices.add(remark.notice()));
                lines += reader.ending().lineCount();
                offset = reader.ending().nextOffset();
            }
        }
        return new Reading(file, layout, rows, notices.toString());
    }

    Reading replay(Reading original, Row row) throws IOException {
        ReplayForm form = original.layout().replayForm();
        return read((form.opening() + row.rawText() + "\n" + form.closing()).getBytes(StandardCharsets.UTF_8), "*");
    }
}
