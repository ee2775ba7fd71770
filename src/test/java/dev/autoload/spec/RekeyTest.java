package dev.autoload.spec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.spec.project.TableDocument;
import dev.autoload.spec.write.SpecChange;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RekeyTest {
    @ParameterizedTest
    @ValueSource(strings = {"", "  primaryKey: a\n", "  primaryKey: [a] # why\n", "  primaryKey:\n    - a\n"})
    void theKeyIsSetAndNothingElse(String stated, @TempDir Path root) {
        TableDocument document = new ProjectFolder(root)
                .write(
                        "load/shop/order",
                        "version: 1\ntable:\n  name: order\n" + stated
                                + "  attributes:\n    - {name: a, type: long}\n    - {name: b, type: long}\n")
                .load()
                .table(ProjectFolder.ORDER);

        for (List<String> key : List.of(List.of("b", "a"), List.<String>of())) {
            assertThat(document.with(List.of(new SpecChange.Rekey(key, "")))
                            .spec()
                            .primaryKey())
                    .isEqualTo(key);
        }
    }
}
