package dev.autoload.intake;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.intake.SheetMatch.Sheet;
import dev.autoload.spec.TableId;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SheetMatchTest {
    /** Each is {@code name:table:columns}, with a letter for each column. */
    private static List<Sheet> sheets(String text) {
        return Stream.of(text.split(" ", -1))
                .filter(each -> !each.isEmpty())
                .map(each -> each.split(":", -1))
                .map(words -> new Sheet(
                        words[0],
                        new TableId("shop", words[1]),
                        () -> words[2].chars().mapToObj(Character::toString).collect(Collectors.toSet())))
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                      | A$:s_a:xy A%:s_a:xy         | s_a s_a_2
            A$:s_a:xy A%:s_a_2:xy   | A%:s_a:xy A$:s_a:xy         | s_a_2 s_a
            A$:s_a:xy A%:s_a_2:xy   | A%:s:xy                     | s_a_2
            One:s:xy                | New:s_new:xy Notes:s_notes:n | s s_notes
            One:s:xy                | One:s_one:n New:s_new:xyz   | s_one s
            One:s_one:xy N:s_n:n    | New:s:xy                    | s_one
            N:s_n:xy S:s_s:xy       | N:s_n:xy E:s_e:xy           | s_n s_e
            One:s:xy                | Jan:s_jan:xy Feb:s_feb:xy   | s_jan s_feb
            """)
    void aSheetKeepsItsTableAndSharesItWithNone(String known, String now, String tables) {
        Map<String, TableId> matched = SheetMatch.of(sheets(now), sheets(known), Set.of());

        assertThat(sheets(now)).map(sheet -> matched.get(sheet.name()).table()).containsExactly(tables.split(" ", -1));
    }
}
