package dev.autoload.acceptance.commands;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.support.DataDirectory;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UnservedConnectionTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            connectionRef     | type: databricks
            loadConnectionRef | type: DATABRICKS
            connectionRef     | type: hive
            connectionRef     | type: spark, options: {url: "jdbc:duckdb:a.duckdb"}
            connectionRef     | type: snowflake, options: {url: "jdbc:duckdb:a.duckdb"}
            """)
    void isAnErrorInValidateAndInARunAndNothingIsLoadedElsewhere(String key, String connection, @TempDir Path root)
            throws IOException {
        DataDirectory data = new DataDirectory(root)
                .write(
                        "metadata/application.sl.yml",
                        "version: 1\napplication: {%s: cloud, connections: {cloud: {%s}}}\n".formatted(key, connection))
                .drop("shop/item_1.csv", "id\n1\n");

        assertThat(data.run(2, "validate").out()).containsPattern("cloud \\(\\w+\\) is not supported");
        assertThat(data.run(2).err()).contains("is not supported");
        assertThat(data.files(""))
                .noneMatch(file -> file.contains("shop.db") || file.contains("duckdb") || file.contains("archive"));
    }
}
