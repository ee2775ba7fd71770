package dev.autoload.acceptance.commands;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.autoload.cli.MainInProcess;
import dev.autoload.io.Location;
import dev.autoload.progress.RunListener;
import dev.autoload.report.Console;
import dev.autoload.report.Console.Screen;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SpecCommandsTest {
    private record Result(int status, String out, String err) {}

    @TempDir
    Path root;

    @BeforeEach
    void writeProject() throws IOException {
        write("application", """
                version: 1
                application:
                  retention: {archive: 720 hours}
                  connections:
                    db: {type: jdbc, options: {url: "jdbc:duckdb:x.duckdb", password: "{{PW}}"}}
                """);
        write("load/shop/_config", "version: 1\nload:\n  metadata: {separator: '|', sink: {connectionRef: db}}\n");
        write("load/shop/order", "version: 1\ntable:\n  sample: x\n  attributes: [{name: id}]\n");
    }

    @Test
    void warningsAloneExitZero() {
        assertThat(run("validate")).isEqualTo(new Result(0, """
                metadata/load/shop/order.sl.yml:3: warning: 'sample' has no effect in Autoload: it only documents.
                Checked 1 table in 1 domain: 0 errors, 1 warning.
                """, ""));
    }

    @Test
    void everyErrorIsListedAndExitsTwo() throws IOException {
        write(
                "load/shop/order",
                "version: 1\ntable:\n  patern: x\n  attributes: [{name: \"a\\e[2J\", rename: a, type: \"lo\\eng\"}]\n");
        Result text = run("validate");
        assertThat(text.status()).isEqualTo(2);
        assertThat(text.out())
                .contains("order.sl.yml:3: error: 'patern'", "order.sl.yml:4: error: 'type'")
                .doesNotContain("\033");

        JsonNode json =
                new ObjectMapper().readTree(run("validate", "--format", "json").out());
        assertThat(json.get("valid").asBoolean()).isFalse();
        assertThat(json.get("findings").findValuesAsText("line")).containsExactly("3", "4");
        assertThat(run("config", "shop.order").status()).isEqualTo(2);
    }

    @Test
    void sqlThatCannotBeParsedIsAnErrorOnItsLine() throws IOException {
        write("load/shop/order", """
                version: 1
                table:
                  filter: id >
                  attributes:
                    - {name: id, privacy: "SQL:upper(id"}
                    - {name: sound, script: "concat(id, `a b`, input_file_name(), _metadata.file_name)"}
                    - {name: total, script: "id +* 2 ,"}
                  expectations:
                    - expect: condition("id is nul")
                """);
        JsonNode findings = new ObjectMapper()
                .readTree(run("validate", "--format", "json").out())
                .get("findings");

        assertThat(findings.findValuesAsText("line")).containsExactlyInAnyOrder("3", "5", "7", "9");
        assertThat(findings.findValuesAsText("code")).containsOnly("SQL_INVALID");
        assertThat(findings.findValuesAsText("message"))
                .anyMatch(message -> message.startsWith("'filter' is not Spark SQL: Syntax error"));
    }

    @Test
    void configShowsValuesAndOriginsButNoSecret() throws IOException {
        assertThat(run("config").out())
                .containsPattern("retention.archive +metadata/application.sl.yml:3 +30 days")
                .containsPattern("tenant +SL_TENANT +acme")
                .containsPattern("retries +default +3")
                .contains("db.options.password")
                .doesNotContain("hunter2");

        String table = run("config", "shop.order", "--format", "json").out();
        JsonNode settings = new ObjectMapper().readTree(table).get("settings");
        assertThat(settings.get("separator"))
                .hasToString("{\"value\":\"|\",\"from\":\"metadata/load/shop/_config.sl.yml:3\"}");
        assertThat(settings.at("/connection/value").asText()).isEqualTo("db");
        assertThat(settings.at("/encoding/from").asText()).isEqualTo("detected for each file");
        assertThat(table).doesNotContain("hunter2");
    }

    @Test
    void configOfAnUnknownTableOffersTheNearest() {
        assertThat(run("config", "shop.ordr"))
                .isEqualTo(new Result(2, "", "error: The table shop.ordr has no spec. Did you mean 'shop.order'?\n"));
    }

    private void write(String name, String text) throws IOException {
        Location.of(root.resolve("metadata/" + name + ".sl.yml")).replace(Location.Content.of(text));
    }

    private Result run(String... args) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        Console console = new Console(new PrintWriter(out), new PrintWriter(err), Screen.NONE, Screen.NONE, 100, false);
        int status = MainInProcess.run(
                console, root, Map.of("PW", "hunter2", "SL_TENANT", "acme"), RunListener.NONE, List.of(args));
        return new Result(status, out.toString(), err.toString());
    }
}
