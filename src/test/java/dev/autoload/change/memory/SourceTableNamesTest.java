package dev.autoload.change.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.format.change.SourceTable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SourceTableNamesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        db  | public | item  | db.public.item
        db  |        | item  | db.item
            | public | item  | .public.item
            |        | item  | item
        a.b | c,d    | 1%2E  | a%2Eb.c%2Cd.1%252E
        """)
    void theStoredSpellingReadsBackAsTheSameTable(String database, String schema, String table, String stored) {
        SourceTable source = new SourceTable(database, schema, table);

        assertThat(SourceTableNames.spell(source)).isEqualTo(stored);
        assertThat(SourceTableNames.parse(stored)).isEqualTo(source);
    }
}
