package dev.autoload.spec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.Application.Area;
import dev.autoload.spec.project.Project;
import dev.autoload.spec.project.SettingInForce;
import dev.autoload.spec.setting.Settings;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ApplicationTest {
    private ProjectFolder folder;

    @BeforeEach
    void open(@TempDir Path root) {
        folder = new ProjectFolder(root);
    }

    @Test
    void anEmptyDirectoryHasTheDefaults() {
        Project project = folder.load();
        Application application = project.application();
        assertThat(project.findings()).isEmpty();
        assertThat(application.area(Area.STAGE)).isEqualTo(folder.at("datasets/stage"));
        assertThat(application.stateDir()).isEqualTo(folder.at("datasets/.autoload"));
        assertThat(application.incomingFolders())
                .containsExactly(folder.at("incoming"), folder.at("datasets/incoming"));
        assertThat(application.auditConnection().isLocalDelta()).isTrue();
        assertThat(application.get(ApplicationKeys.SINK_REPLAY_TO_FILE)).isTrue();
    }

    @Test
    void theFileBeatsTheVariableWhichBeatsTheDefault() {
        Settings settings = folder.application("tenant: file")
                .variable("SL_TENANT", "variable")
                .variable("SL_ARCHIVE", "false")
                .load()
                .application()
                .settings();
        assertThat(settings.get(ApplicationKeys.TENANT)).isEqualTo("file");
        assertThat(settings.origin(ApplicationKeys.TENANT)).hasToString("metadata/application.sl.yml:3");
        assertThat(settings.get(ApplicationKeys.ARCHIVE)).isFalse();
        assertThat(settings.origin(ApplicationKeys.ARCHIVE)).hasToString("SL_ARCHIVE");
        assertThat(settings.find(ApplicationKeys.RETRIES)).isEmpty();
        assertThat(folder.variable("SL_ARCHIVE", "never").errors())
                .containsExactly("SL_ARCHIVE: 'archive' must be true or false, not 'never'.");
    }

    @Test
    void statedFoldersReachTheVariablesOfEveryFile() {
        folder.application("""
                datasets: lake
                area: {incoming: "{{SL_INCOMING}}/drop", archive: kept}
                tenant: "{{SL_DATASETS}}"
                """)
                .write("env", "version: 1\nenv: {landing: '{{SL_DATASETS}}/ftp'}")
                .domain("metadata: {directory: '${landing}/shop', ack: .ok}");
        Project project = folder.load();
        assertThat(project.application().area(Area.ARCHIVE)).isEqualTo(folder.at("lake/kept"));
        assertThat(project.application().incomingFolders()).last().isEqualTo(folder.at("datasets/incoming/drop"));
        assertThat(project.application().get(ApplicationKeys.TENANT))
                .isEqualTo(folder.at("lake").toString());
        assertThat(project.domain("shop").directory()).isEqualTo(folder.at("lake/ftp/shop"));
        assertThat(project.domain("shop").ack()).contains("ok");
    }

    @Test
    void metadataAsTextMovesTheSpecs() {
        folder.application("metadata: conf").file("conf/load/shop/order.sl.yml", "table: {attributes: [{name: id}]}");
        assertThat(folder.spec().schema()).hasToString("struct<id:string>");
    }

    @Test
    void variablesComeInLayers() {
        folder.write("env", "version: 1\nenv: {a: base, b: base, c: '{{c}}+base', SL_ENV: DEV}")
                .write("env.DEV", "version: 1\nenv: {d: '{{b}}/{{a}}', b: '{{e}}', e: dev}")
                .write("env.PROD", "version: 1\nenv: {b: prod, onlyProd: x}")
                .application("tenant: '{{a}} {{b}} {{c}} {{d}} [${onlyProd}] ${unknown}'")
                .variable("a", "process")
                .variable("c", "process");
        assertThat(tenant(folder.load())).isEqualTo("base dev process+base dev/base [] ${unknown}");
        assertThat(tenant(folder.load("PROD", Map.of("a", "option"))))
                .isEqualTo("option prod process+base  [x] ${unknown}");
        assertThat(folder.variable("SL_ENV", "PROD").load().application().env()).isEqualTo("PROD");
        assertThat(folder.load("PROB", Map.of()).problem().orElseThrow().message())
                .contains("Did you mean 'PROD'?");
    }

    @Test
    void theApplicationMayChooseTheEnv() {
        folder.write("env.QA", "version: 1\nenv: {who: qa}")
                .application("env: QA\ntenant: '{{who}}-{{sl_date}}-{{sl_milli}}'");
        assertThat(tenant(folder.load())).matches("qa-20\\d{6}-\\d{3}");
        assertThat(folder.warnings()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "tenant: {{v}}",
                "tenant: \"{{ v }}\"",
                "tenant: '${v}'",
                "tenant: \"{{ missing | default(v) }}\"",
                "{% if v %}\ntenant: \"{{ v }}\"\n{% endif %}"
            })
    void aValueNeitherBreaksNorAddsToTheYaml(String keys) {
        String value = "p\"a's\\w{{o}}r${d} # {% x %}\narchive: false";
        Project project = folder.application(keys).variable("v", value).load();
        assertThat(project.findings()).isEmpty();
        assertThat(tenant(project)).isEqualTo(value);
        assertThat(project.application().get(ApplicationKeys.ARCHIVE)).isTrue();
    }

    @Test
    void faultsKeepTheirLinesThroughJinjaStatements() {
        folder.table("""
                attributes:
                {% for n in [1, 2, 3] %}
                  - name: c{{ n }}
                {% endfor %}
                {% if false %}
                  - name: never
                {% endif %}
                  - {name: last, type: lnog}
                """);
        assertThat(folder.errors())
                .containsExactly("metadata/load/shop/order.sl.yml:10: 'type' cannot be 'lnog'. Did you mean 'long'?");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{% include 'secret.txt' %}",
                "tenant: \"{{ v | nofilter }}\"",
                "{% if v %}\ntenant: x",
                "tenant: \"{{ v.getClass().getName() }}\""
            })
    void aTemplateThatCannotOrMayNotRunIsAnError(String keys) {
        assertThat(folder.application(keys)
                        .file("secret.txt", "tenant: x")
                        .variable("v", "x")
                        .errors())
                .singleElement()
                .asString()
                .startsWith("metadata/application.sl.yml:3: The template cannot be rendered");
    }

    @Test
    void anUnsetVariableIsWarnedOfWhereItMatters() {
        folder.application("""
                connectionRef: used
                tenant: "{{who}}" # {{ 1 / / 0 }}
                connections:
                  used: {type: JDBC, options: {password: "{{PW}}"}}
                  idle: {type: jdbc, options: {password: "{{OTHER}}"}}
                """);
        assertThat(folder.errors()).isEmpty();
        assertThat(folder.warnings())
                .satisfiesExactly(
                        warning -> assertThat(warning).contains(":4: 'tenant' uses the variable who"),
                        warning -> assertThat(warning).contains(":6: The connection 'used'", "PW"));
    }

    @Test
    void secretsAreMaskedWhereverTheyStand() {
        Application application = folder.application("""
                connections:
                  db:
                    type: jdbc
                    options:
                      url: "jdbc:postgresql://me:in@url@db/x?password=inQuery&ssl=true"
                      password: plain1
                      preActions: "CREATE SECRET s (TYPE s3, SECRET 'inSql')"
                      keep_column_case: off
                spark: {master: "local[2]", sql.shuffle: {partitions: 4}, security.credentials.x.enabled: true, localCatalog: delta}
                hadoop: {fs.s3a.secret.key: s3key}
                """).load().application();
        assertThat(application.secrets()).containsExactlyInAnyOrder("in@url", "inQuery", "plain1", "inSql", "s3key");
        assertThat(application.connections().get("db").options()).containsEntry("keep_column_case", "off");
        assertThat(application.sparkProperties())
                .containsEntry("spark.sql.shuffle.partitions", "4")
                .containsEntry("spark.hadoop.fs.s3a.secret.key", "s3key")
                .doesNotContainKey("spark.localCatalog");
        assertThat(SettingInForce.of(application) + " " + application + application.connections())
                .contains("local[2]", "ssl=true")
                .doesNotContain(application.secrets());
    }

    @Test
    void faultsInTheApplicationHoldBackEverything() {
        assertThat(folder.application("connectionRef: dhw\nconnections: {dwh: {type: jdbc}}")
                        .load()
                        .problem()
                        .orElseThrow()
                        .message())
                .contains(":3:", "Did you mean 'dwh'?");
        assertThat(folder.application("area: {stage: x, archive: x}").errors())
                .singleElement()
                .asString()
                .contains("another area");
        assertThat(folder.write("application", "version: 2\nfuture: 1")
                        .load()
                        .problem()
                        .orElseThrow()
                        .code())
                .isEqualTo(ErrorCode.NEWER_FORMAT);
    }

    @Test
    void hoconIsRefusedRatherThanSkipped() {
        assertThat(folder.file("metadata/application.conf", "a = 1")
                        .load()
                        .problem()
                        .orElseThrow()
                        .code())
                .isEqualTo(ErrorCode.NOT_SUPPORTED);
    }

    private static String tenant(Project project) {
        return project.application().get(ApplicationKeys.TENANT);
    }
}
