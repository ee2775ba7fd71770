package dev.autoload.acceptance.corrections;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.support.DataDirectory;
import dev.autoload.support.Warehouse;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a rebuild erases once a column has become private, wherever the table and the audit are. */
abstract class ErasureContract {
    static final String PERSON = "shop.person";

    @TempDir
    Path root;

    abstract Warehouse warehouse();

    /** The files of a database server that hold the table, or the audit, as they are now. */
    List<Path> filesElsewhere() throws IOException {
        return List.of();
    }

    static String spec(String ssn) {
        return "metadata: {lineage: true}\nattributes: [{name: id, type: long}, {name: ssn, " + ssn + "}]";
    }

    /** The files under the data directory with this text, apart from the delivered files and the ledger's records. */
    final List<String> filesHolding(String text) throws IOException {
        List<String> found = new ArrayList<>();
        for (String file : new DataDirectory(root).files("datasets")) {
            boolean isKept = file.matches("(archive|replay|unresolved)/.*(?<!\\.why\\.txt)");
            if (!isKept && holds(root.resolve("datasets").resolve(file), text)) {
                found.add(file);
            }
        }
        for (Path file : filesElsewhere()) {
            if (holds(file, text)) {
                found.add(file.toString());
            }
        }
        return found;
    }

    private static boolean holds(Path file, String text) throws IOException {
        return Files.readString(file, StandardCharsets.ISO_8859_1).contains(text);
    }

    @Test
    void aRebuildErasesTheClearValuesAndKeepsEveryAuditRow() throws IOException {
        DataDirectory data = warehouse()
                .open(root)
                .spec(PERSON, spec("type: string"))
                .drop("shop/person_1.csv", "id,ssn\n1,STORED-SSN\nREJECTED-SSN,2\n")
                .drop("shop/person_2.csv", "id,ssn\nFAILED-SSN,3\n")
                .spec("shop.other", spec("type: long"))
                .drop("shop/other_1.csv", "id,ssn\n1,5\n2,OTHER-SSN\n");
        data.run(1);
        data.run("report");
        assertThat(filesHolding("FAILED-SSN")).isNotEmpty();

        data.spec(PERSON, spec("ignore: true"));
        assertThat(data.run("rebuild", PERSON).all())
                .contains("Erased its history")
                .doesNotContain("free space");

        assertThat(filesHolding("STORED-SSN")).isEmpty();
        assertThat(filesHolding("FAILED-SSN")).isEmpty();
        assertThat(filesHolding("REJECTED-SSN")).containsExactly(".autoload/ledger.db");
        assertThat(data.run("errors").all() + data.run("report", "--out", "-").out())
                .doesNotContain("REJECTED-SSN", "FAILED-SSN")
                .contains("OTHER-SSN");
        assertThat(rows("audit.rejected", "file_name, line, record"))
                .containsExactly("other_1.csv|3|2,OTHER-SSN", "person_1.csv|3|null", "person_2.csv|2|null");
        assertThat(rows("audit.audit", "file_name, message"))
                .hasSize(4)
                .contains("person_1.csv|success")
                .noneMatch(row -> row.contains("FAILED-SSN"));

        data.drop("shop/person_3.csv", "id,ssn\n4,4\n").run();
        assertThat(rows(PERSON, "id")).containsExactly("1", "4");
    }

    private List<String> rows(String table, String columns) throws IOException {
        return warehouse().rows(root, table, columns);
    }
}
