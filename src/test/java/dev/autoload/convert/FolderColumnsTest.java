package dev.autoload.convert;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FolderColumnsTest {
    @TempDir
    Path folder;

    /** One batch, from each file's path and then its text. */
    private static Table load(Table table, String... pathsAndTexts) throws IOException {
        List<BatchFile> files = new ArrayList<>();
        for (int i = 0; i < pathsAndTexts.length; i += 2) {
            String path = pathsAndTexts[i];
            BatchFile file = table.file(path.substring(path.lastIndexOf('/') + 1), pathsAndTexts[i + 1]);
            files.add(BatchFile.of(file.input(), path, null, null));
        }
        return table.load(files);
    }

    @Test
    void eachLevelIsATypedColumnInEveryFormat() throws IOException {
        Table table = load(
                new Table(folder),
                "day=2024-03-01/x/Site Name=a%2Fb+c%C3%A9 5%/n=1/p.csv",
                "id,v\n1,a\n",
                "all.zip/day=2024-03-02/site_name=__HIVE_DEFAULT_PARTITION__/n=2.5/p.json",
                "{\"id\":2,\"v\":\"b\"}\n",
                "day=2024-03-03/site_name=/a=1.zip/n=3/b=c.xml",
                "<all><r><id>3</id></r><r><id>4</id></r></all>");
        assertThat(table.schema()).isEqualTo("id:long,v:string,day:date,site_name:string,n:double");
        assertThat(table.rows())
                .containsExactlyInAnyOrder(
                        "1|a|2024-03-01|a/b+cé 5%|1.0",
                        "2|b|2024-03-02|null|2.5", "3|null|2024-03-03|null|3.0", "4|null|2024-03-03|null|3.0");
        assertThat(table.result(2).absentColumns()).containsExactly("v");
    }

    @Test
    void aFileThatHasTheColumnKeepsItsOwnValues() throws IOException {
        Table table = load(new Table(folder), "region=north/p.csv", "id,Region\n1,east\n2,\n");
        assertThat(table.rows()).containsExactly("1|east", "2|null");
        load(table, "region=north/p.json", "{\"id\":1}\n".repeat(6_000) + "{\"id\":2,\"region\":\"west\"}\n");
        assertThat(table.rows()).hasSize(6_001).containsOnly("1|north", "2|west");
    }

    @Test
    void aFileWithoutAHeaderGivesItsFoldersNoPosition() throws IOException {
        Table table = load(new Table(folder), "region=north/p.csv", "1,2\n3,4\n");
        load(table, "region=south/p.csv", "5,6,7\n8,9,0\n");
        assertThat(table.schema()).isEqualTo("column_1:long,column_2:long,region:string,column_3:long");
        assertThat(table.rows()).containsExactly("5|6|south|7", "8|9|south|0");
    }

    @Test
    void januaryFollowsDecemberButACodeKeepsItsZero() throws IOException {
        Table table = load(new Table(folder), "month=12/shop=10/p.csv", "id,v\n1,a\n");
        load(table, "month=01/shop=10/p.csv", "id,v\n2,a\n", "month=02/shop=01/p.csv", "id,v\n3,a\n");
        assertThat(table.fates()).containsExactly("ok", "FILE_ALL_REJECTED");
        assertThat(table.rows()).containsExactly("2|a|1|10");
    }

    @Test
    void aWrittenSpecChecksTheValueAndLeavesOutOtherFolders() throws IOException {
        Table table = new Table(folder)
                .withSpec(
                        "schemaDrift: FAIL",
                        "{name: id}, {name: area, aliases: [region], required: true}, {name: who}");
        load(table, "run=1/region=north/who=a/p.csv", "id\n1\n");
        assertThat(table.rows()).containsExactly("1|north|a");
        assertThat(table.notices()).contains("'run' of the file's folders");
    }

    @Test
    void aFixedWidthSpecTakesTheColumnByAnAttributeWithADefault() throws IOException {
        Table table = new Table(folder)
                .withSpec(
                        "format: POSITION, schemaDrift: EVOLVE",
                        "{name: id, position: {first: 0, last: 1}}, {name: region, default: none}");
        assertThat(load(table, "run=1/region=north/p.txt", "ab\n").rows()).containsExactly("ab|north");
    }

    @Test
    void aFileWithoutRecordsMakesNoTable() throws IOException {
        assertThat(load(new Table(folder), "region=north/p.json", "[]").document.exists())
                .isFalse();
    }
}
