package dev.autoload.batch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.io.Location;
import dev.autoload.parquet.PartWriter;
import dev.autoload.spark.SparkEngine;
import dev.autoload.spec.Expectation;
import dev.autoload.spec.TableId;
import dev.autoload.spec.project.Project;
import dev.autoload.target.Merge;
import dev.autoload.target.ParquetFiles;
import dev.autoload.target.Removal;
import dev.autoload.target.StoredFiles;
import dev.autoload.target.TableChange;
import dev.autoload.target.TableDefinition;
import dev.autoload.target.TableScanner;
import dev.autoload.type.DataType;
import dev.autoload.type.Field;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExpectationChecksTest {
    private static final DataType.Struct TABLE = new DataType.Struct(Stream.of("id", "code", "note")
            .map(name -> new Field(name, DataType.Scalar.STRING))
            .toList());

    @TempDir
    Path root;

    private final List<List<String>> scans = new ArrayList<>();

    @Test
    void aCheckOfSingleRowsScansNothing() throws IOException {
        assertThat(violations(new Expectation.NotNull("note"), new Expectation.Condition("code = 'a'")))
                .containsExactly(0L, 1L);
        assertThat(scans).isEmpty();
    }

    @Test
    void uniquenessScansOnceForItsColumnsAndTheKeyOfTheMerge() throws IOException {
        assertThat(violations(new Expectation.Unique(List.of("code")), new Expectation.Unique(List.of("id"))))
                .containsExactly(1L, 0L);
        assertThat(violations(new Expectation.Unique(List.of("code")))).containsExactly(1L);
        assertThat(scans).containsExactly(List.of("id", "code"), List.of("id", "code"));
    }

    @Test
    void aMacroSeesEveryColumn() throws IOException {
        assertThat(violations(new Expectation.Macro("SELECT count(*) FROM sl_this WHERE note = 'stored'")))
                .containsExactly(1L);
        assertThat(scans).containsExactly(List.of("id", "code", "note"));
    }

    /** The batch changes the code of row 1 to that of row 2. */
    private List<Long> violations(Expectation.Check... checks) throws IOException {
        StoredFiles stored = StoredFiles.of(write(List.of(List.of("1", "a", "stored"), List.of("2", "b", "stored"))));
        TableChange change = new TableChange(
                new TableId("shop", "item"),
                "test",
                1,
                TableDefinition.plain(TABLE),
                Removal.NONE,
                write(List.of(List.of("1", "b", "new"))),
                Merge.ofChanges(List.of("id")),
                List.of(),
                List.of(),
                Location.of(root));
        TableScanner scanner = (columns, rows) -> {
            scans.add(columns.apply(TABLE).names());
            return stored.select(columns);
        };
        SparkEngine engine = new SparkEngine(
                Project.load(Location.of(root), null, Map.of(), Map.of()).application());
        List<Expectation> expectations = Stream.of(checks)
                .map(check -> new Expectation("", "", check, true, true))
                .toList();

        List<ExpectationChecks.Result> results = new ExpectationChecks(engine, change).check(expectations, scanner);

        assertThat(results).allMatch(result -> result.error() == null);
        return results.stream().map(ExpectationChecks.Result::violations).toList();
    }

    private ParquetFiles write(List<List<String>> rows) throws IOException {
        try (PartWriter writer = new PartWriter(TABLE, List.of(), Location.of(root))) {
            for (List<String> row : rows) {
                writer.writeRow(row);
            }
            return new ParquetFiles(TABLE, writer.finish());
        }
    }
}
