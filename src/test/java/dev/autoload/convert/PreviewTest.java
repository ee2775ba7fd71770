package dev.autoload.convert;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.convert.reject.Reject;
import dev.autoload.format.ReplayForm;
import dev.autoload.problem.ErrorCode;
import dev.autoload.type.DataType.Scalar;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PreviewTest {
    private Table table;
    private final List<List<Object>> rows = new ArrayList<>();
    private final List<Reject> rejects = new ArrayList<>();

    @BeforeEach
    void createTable(@TempDir Path scratch) throws IOException {
        table = new Table(scratch);
    }

    private Preview preview(String name, String text) throws IOException {
        return Preview.of(table.file(name, text).input(), null, table.document);
    }

    @Test
    void showsLayoutColumnsAndRowsTypedOrRaw() throws IOException {
        Preview preview = preview("a.csv", "Zip Code;price;day\n01;1,5;2024-01-02\n02\n03;2;\n04;3;\n");
        preview.readRows(2, Preview.Values.TYPED, rows::add, rejects::add);
        preview.readRows(1, Preview.Values.RAW, rows::add, rejects::add);

        assertThat(preview.facts().separator()).isEqualTo(";");
        assertThat(preview.columns().get(0))
                .isEqualTo(new Preview.Column("zip_code", "Zip Code", Scalar.STRING, "leading zeros, first on line 2"));
        assertThat(rows)
                .containsExactly(
                        List.of("01", 1.5, LocalDate.of(2024, 1, 2)),
                        Arrays.asList("03", 2.0, null),
                        List.of("01", "1,5", "2024-01-02"));
        assertThat(rejects).extracting(Reject::rawText).containsExactly("02");
    }

    @Test
    void showsNestedValues() throws IOException {
        preview("a.json", "{\"id\":1,\"at\":{\"x\":[1,2]}}\n")
                .readRows(9, Preview.Values.TYPED, rows::add, rejects::add);

        assertThat(rows).containsExactly(List.of(1L, Map.of("x", List.of(1L, 2L))));
    }

    @Test
    void saysWhyAFileWouldFail() throws IOException {
        assertThat(preview("a.json", "[{\"a\":1},").result().failure().code()).isEqualTo(ErrorCode.FILE_UNREADABLE);

        table.withSpec("", "{name: id, type: long}");
        Preview rejected = preview("a.csv", "id\nx\n");
        assertThat(rejected.result().failure().code()).isEqualTo(ErrorCode.FILE_ALL_REJECTED);
        assertThat(rejected.columns()).hasSize(1);
    }

    @Test
    void aReplayFileListsTheRecordsThatItWasMadeOf() throws IOException {
        table.load("id;name\n1;a\n").load("id;name\n2;b\nx;\"two\nlines\"\n4;d;surplus\n5;e\n");
        ReplayForm form = table.result(0).replayForm();
        StringBuilder replay = new StringBuilder(form.opening());
        table.result(0)
                .rejects()
                .forEach(reject -> replay.append(reject.rawText()).append('\n'));

        List<String> listed = new ArrayList<>();
        Preview.listRecords(
                table.file("replay." + form.extension(), replay + form.closing())
                        .input(),
                form.facts(),
                table.document.spec(),
                record -> listed.add(record.id().line() + " " + (record.fault() == null) + " " + record.rawText()));
        assertThat(listed).containsExactly("2 true x;\"two\nlines\"", "4 false 4;d;surplus");
    }
}
