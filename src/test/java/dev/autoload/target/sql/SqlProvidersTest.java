package dev.autoload.target.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.autoload.io.Location;
import dev.autoload.spark.SparkEngine;
import dev.autoload.spec.Application;
import dev.autoload.spec.Connection;
import dev.autoload.spec.project.Project;
import dev.autoload.spec.setting.Origin;
import dev.autoload.target.Target;
import dev.autoload.target.TargetProviders;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Opening a target connects to nothing, so these URLs are only read. */
class SqlProvidersTest {
    @TempDir
    private Path root;

    private Target open(String type, String url) {
        Application application =
                Project.load(Location.of(root), null, Map.of(), Map.of()).application();
        Connection connection = new Connection("dwh", type, Map.of("url", url), List.of(), Origin.DEFAULT, Map.of());
        return TargetProviders.open(application, connection, new SparkEngine(application).rowEngine());
    }

    @ParameterizedTest
    @CsvSource({
        "jdbc, jdbc:postgresql:shop, true",
        "mysql, jdbc:postgresql:shop, true",
        "jdbc, jdbc:duckdb:shop.duckdb;threads=1, true",
        "jdbc, jdbc:mariadb:shop, false",
        "mysql, jdbc:mysql:shop, false"
    })
    void theUrlChoosesTheDatabaseAndOnlyTransactionalDdlTakesPostsqlIntoTheCommit(
            String type, String url, boolean commitsPostsql) throws IOException {
        try (Target target = open(type, url)) {
            assertThat(((SqlTarget) target).commitsPostsql()).isEqualTo(commitsPostsql);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "redshift, jdbc:postgresql:shop",
        "jdbc, jdbc:h2:shop",
        "jdbc, jdbc:duckdb:",
        "jdbc, jdbc:duckdb::memory:"
    })
    void anyOtherConnectionIsRefusedWithTheChoices(String type, String url) {
        assertThatThrownBy(() -> open(type, url))
                .hasMessageContaining(
                        "The connection dwh (" + type + ") is not supported. Point connectionRef to one of type fs"
                                + " with no url, for local Delta tables, or to one of type jdbc whose url starts with"
                                + " jdbc:postgresql:, jdbc:mariadb:, or jdbc:duckdb: and a file.");
    }
}
