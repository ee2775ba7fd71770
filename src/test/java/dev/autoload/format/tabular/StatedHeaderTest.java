package dev.autoload.format.tabular;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.format.ReadOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StatedHeaderTest {
    @TempDir
    Path folder;

    private Reading read(String lines, int height, Consumer<Spec> settings) throws IOException {
        ReadOptions options = Spec.stating(settings).with(new ReadOptions.Placement(null, "", height, "t.sl.yml:5"));
        return Reading.ofText(folder, lines.replace('/', '\n') + "\n", options);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            shop,sold,sold/name,net,gross/a,1,2/b,3,4           | 2 | shop name,sold net,sold gross | 2
            Sales/shop,sold,sold/name,net,gross/a,1,2/b,3,4     | 2 | shop name,sold net,sold gross | 2
            Sales//id,Q1,/,net,gross/a,1,2/b,3,4                | 2 | id,Q1 net,Q1 gross            | 2
            Sales,,/id,Q1,/,net,gross/a,1,2                     | 2 | id,Q1 net,Q1 gross            | 1
            Q1,,/units,net,gross/5,1,2/6,3,4                    | 2 | Q1 units,Q1 net,Q1 gross      | 2
            Title,,/Q1,,/units,net,gross/5,1,2/6,3,4            | 2 | Q1 units,Q1 net,Q1 gross      | 2
            ,Home,/name,street,town/a,b,c/d,e,f                 | 2 | name,Home street,Home town    | 2
            Name,,Home,/first,last,street,town/a,b,c,d/e,f,g,h  | 2 | Name first,Name last,Home street,Home town | 2
            ,Plan,/,Q1,/shop,net,gross/a,1,2/b,3,4              | 3 | shop,Plan Q1 net,Plan Q1 gross | 2
            ,Sales,/shop,2023,2024/a,15,27/b,31,45              | 2 | shop,Sales 2023,Sales 2024    | 2
            id,name//1,a/2,b                                    | 2 | id,name                       | 2
            id,Q1,/,net,gross                                   | 2 | id,Q1 net,Q1 gross            | 0
            Sales/id,name/1,a/2,b                               | 1 | id,name                       | 2
            """)
    void joinsSoManyRowsBelowTheTitles(String lines, int height, String names, int rows) throws IOException {
        Reading read = read(lines, height, spec -> {});

        assertThat(String.join(",", read.layout().columns())).isEqualTo(names);
        assertThat(read.rows()).hasSize(rows);
        assertThat(read.rejects()).isEmpty();
    }

    @Test
    void warnsWhenARowOfDataIsJoinedIn() throws IOException {
        assertThat(read("id,qty/1,5/2,6/3,7", 2, spec -> {}).notices())
                .anyMatch(notice -> notice.contains("looks like data"));
    }

    @Test
    void skipLinesOrKnownNamesSettleWhatTextLeavesOpen() throws IOException {
        String lines = "Home,,/street,town,land/a,b,c/d,e,f/g,h,i";
        List<String> names = List.of("Home street", "Home town", "Home land");

        assertThat(read(lines, 2, spec -> {}).notices()).anyMatch(notice -> notice.contains("set `skipLines: 0`"));
        assertThat(read(lines, 2, spec -> spec.skipLines = 0).layout().columns())
                .isEqualTo(names);
        assertThat(read(lines, 2, spec -> spec.knownColumns = names).layout().columns())
                .isEqualTo(names);
    }
}
