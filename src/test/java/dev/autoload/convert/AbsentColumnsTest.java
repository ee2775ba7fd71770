package dev.autoload.convert;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AbsentColumnsTest {
    @TempDir
    Path folder;

    private static List<List<String>> absent(Table table) {
        return table.batch.files().stream().map(FileResult::absentColumns).toList();
    }

    @Test
    void aColumnThatALaterFileAddsIsAbsentFromTheEarlierOne() throws IOException {
        Table table = new Table(folder).load("id,name\n1,a\n", "id,name,city\n2,b,\n");
        assertThat(absent(table)).containsExactly(List.of("city"), List.of());
        table.load("id,city\n1,x\n", "id,name,city,zip\n2,b,y,z\n");
        assertThat(absent(table)).containsExactly(List.of("name", "zip"), List.of());
    }

    @Test
    void aFieldIsAbsentOnlyWhenNoRecordHasIt() throws IOException {
        Table table = new Table(folder).load("{\"id\":1,\"a\":\"x\",\"b\":\"y\"}\n");
        table.load("{\"id\":1}\n{\"id\":2,\"a\":null}\n");
        assertThat(absent(table)).containsExactly(List.of("b"));
    }

    @Test
    void defaultsScriptsAndIgnoredColumnsAreNeverAbsent() throws IOException {
        Table table = new Table(folder)
                .withSpec(
                        "",
                        "{name: id}, {name: a}, {name: b}, {name: c, default: x}, {name: d, script: '1'},"
                                + " {name: e, ignore: true}")
                .load("id,a\n1,x\n");
        assertThat(absent(table)).containsExactly(List.of("b"));
    }
}
