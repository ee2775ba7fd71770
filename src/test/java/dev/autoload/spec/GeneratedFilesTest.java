package dev.autoload.spec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.spec.setting.BuiltInTypes;
import dev.autoload.spec.write.SpecWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The files that follow from the declared keys are committed, and must not fall behind them. */
class GeneratedFilesTest {
    private static final Path SCHEMA = Path.of("src/main/resources/dev/autoload/spec", SpecWriter.SCHEMA_FILE);
    private static final Path REFERENCE = Path.of("docs/reference.md");

    @Test
    void schemaIsCurrent() throws IOException {
        assertCurrent(SCHEMA, JsonSchema.text());
    }

    @Test
    void referenceIsCurrentAndComplete() throws IOException {
        assertCurrent(REFERENCE, ReferencePage.refreshed(Files.readString(REFERENCE)));
        String page = Files.readString(REFERENCE);
        ReferencePage.SECTIONS
                .keySet()
                .forEach(section -> assertThat(page).contains("<!-- generated: " + section + " -->"));
        BuiltInTypes.names().forEach(type -> assertThat(page).contains("`" + type + "`"));
    }

    @Test
    void shippedApplicationFileSetsNothingAndItsExamplesAreValid(@TempDir Path root) throws IOException {
        String shipped = Files.readString(Path.of("metadata/application.sl.yml"));
        ProjectFolder folder = new ProjectFolder(root).write("application", shipped);
        assertThat(folder.load().findings()).isEmpty();
        assertThat(ApplicationKeys.SECTION.settings())
                .noneMatch(folder.load().application().settings()::states);

        folder.write("application", shipped.replaceAll("(?m)^  # ( *\\w+:)", "  $1"))
                .variable("PG_PASSWORD", "secret");
        assertThat(folder.load().findings()).isEmpty();
        assertThat(folder.load().application().connections()).containsKey("warehouse");
    }

    private static void assertCurrent(Path file, String expected) throws IOException {
        if (Boolean.getBoolean("regenerate")) {
            Files.writeString(file, expected);
        }
        assertThat(Files.readString(file))
                .as("%s is stale. Run: mvn test -Dtest=GeneratedFilesTest -Dregenerate", file)
                .isEqualTo(expected);
    }
}
