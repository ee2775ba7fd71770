package dev.autoload.spec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.spec.project.SettingInForce;
import dev.autoload.spec.setting.Settings;
import dev.autoload.spec.source.SourceKeys;
import dev.autoload.spec.source.SourceSpec;
import dev.autoload.spec.source.TapConfig;
import dev.autoload.type.DataType;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SourceSpecTest {
    private final ProjectFolder folder;

    SourceSpecTest(@TempDir Path root) {
        folder = new ProjectFolder(root)
                .application("connections: {shop_db: {type: jdbc, options: {url: 'jdbc:x:', password: '{{UNSET}}'}}}");
    }

    private SourceSpec read(String keys) {
        return folder.write("sources/shop", "version: 1\nsource:\n" + keys.indent(2))
                .load()
                .source("shop");
    }

    @Test
    void theLastMatchingRuleWinsKeyByKey() {
        SourceSpec source = read("""
                connectionRef: shop_db
                fetchSize: 5
                tables:
                  orders: {method: LOG, cursor: a, types: {"*": string, total: double}}
                  "public-*": {method: KEY, types: {"t*": "decimal(9,2)"}}
                """);
        List<String> names = List.of("orders", "public-orders");
        Settings rules = source.rulesFor(names);
        assertThat(List.of(
                        rules.get(SourceKeys.METHOD), rules.get(SourceKeys.CURSOR), rules.get(SourceKeys.FETCH_SIZE)))
                .hasToString("[KEY, [a], 5]");
        assertThat(source.typeOf(names, "total")).contains(new DataType.Decimal(9, 2));
        assertThat(source.typeOf(names, "id")).contains(DataType.Scalar.STRING);
        assertThat(source.typeOf(List.of("other"), "id")).isEmpty();
    }

    @Test
    void theEnvironmentBeatsDotEnvWhichBeatsTheSpec() {
        folder.variable("SL_SOURCE_SHOP_THREADS", "9").file(".env", """
                # A comment
                SL_SOURCE_SHOP_THREADS=8
                export SL_SOURCE_SHOP_FETCH_SIZE = 7  # why
                SL_SOURCE_SHOP_SELECT='["a", "!a.b"]'
                SL_CONNECTION_SHOP_DB_PASSWORD="x#\\"1
                2"
                not a setting
                SL_CONNECTION_SHOP_DB_USER=a#b
                """);
        SourceSpec source = read("connectionRef: shop_db\nthreads: 1\nfetchSize: 2\npriority: 3");
        assertThat(SettingInForce.of(folder.load().application(), source).stream()
                        .map(setting -> setting.key() + "=" + setting.value() + " "
                                + setting.origin().place()))
                .contains(
                        "threads=9 SL_SOURCE_SHOP_THREADS",
                        "fetchSize=7 .env:3",
                        "priority=3 metadata/sources/shop.sl.yml:6",
                        "select=[a, !a.b] .env:4",
                        "connection.options.password=******** .env:5",
                        "connection.options.user=a#b .env:8");
        assertThat(source.connection().options()).containsEntry("password", "x#\"1\n2");
        assertThat(source.findings()).isEmpty();
        assertThat(folder.warnings()).anyMatch(warning -> warning.startsWith(".env:7: This line is not read"));
    }

    @Test
    void variablesReachIntoATapsConfigAndItsSecretsAreTheApplications() {
        folder.variable("SL_SOURCE_SHOP_TAP_CONFIG_AUTH_TOKEN", "12345")
                .variable("SL_SOURCE_SHOP_TAP_CONFIG_PAGE_SIZE", "20")
                .variable("SL_SOURCE_SHOP_TAP_CONFIG_API_KEY", "k3y");
        SourceSpec source = read("tap: {command: [tap], config: {auth: {token: none}, pageSize: 10}}");
        assertThat(new TapConfig(source.settings()).json())
                .hasToString("{\"auth\":{\"token\":\"12345\"},\"pageSize\":20,\"api_key\":\"k3y\"}");
        assertThat(folder.load().application().redact("12345 k3y 20")).isEqualTo("******** ******** 20");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            select: [a]                                                   | either 'connectionRef'
            {connectionRef: shop_db, tap: {command: [x]}}                 | either 'connectionRef'
            connectionRef: shopdb                                         | Did you mean 'shop_db'?
            {connectionRef: shop_db, name: other}                         | must be the file's name
            {connectionRef: shop_db, domain: audit}                       | cannot land in a domain named 'audit'
            {connectionRef: shop_db, tables: {a: {metod: KEY}}}           | Did you mean 'method'?
            {connectionRef: shop_db, tables: {a: {types: {b: strng}}}}    | Did you mean 'string'?
            {connectionRef: shop_db, tables: {a: {lookback: soon}}}       | 'lookback' must be
            {connectionRef: shop_db, tables: {a: {rename: ../b}}}         | names a folder
            """)
    void aBrokenSpecHoldsBackItsSourceAlone(String keys, String message) {
        assertThat(read(keys).problem().orElseThrow().message())
                .startsWith("metadata/sources/shop.sl.yml:3: ")
                .contains(message);
        assertThat(folder.load().problem()).isEmpty();
    }
}
