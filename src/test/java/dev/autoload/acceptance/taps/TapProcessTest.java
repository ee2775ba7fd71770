package dev.autoload.acceptance.taps;

import static dev.autoload.acceptance.taps.ScriptedTap.json;
import static dev.autoload.acceptance.taps.ScriptedTap.record;
import static dev.autoload.acceptance.taps.ScriptedTap.schema;
import static dev.autoload.acceptance.taps.ScriptedTap.state;
import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.progress.RunListener;
import dev.autoload.support.Await;
import dev.autoload.support.ChildProcess;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How a tap is started, what it is given, and how it ends. */
class TapProcessTest extends TapScenario {
    private static final String LINGERS =
            "(sleep 300 >/dev/null 2>&1 & echo $! >orphan); sleep 300 & echo $$ $! $(cat orphan) >pids.new; mv pids.new pids; wait";

    @Test
    void theConfigKeepsItsTypesAndComesFromTheEnvironmentThenTheEnvFileThenTheSpec() throws IOException {
        tap.tapKeys("""
            command: [./tap, "a b; $(c)"]
            config:
              port: 5432
              rate: 0.10
              zip: 007
              quoted: "12"
              on: true
              none: null
              day: 2024-01-01
              auth: {user: spec, password: {{PIN}}}
              files: [{path: é.csv, keys: [id]}]
              region: spec
            """).sends();
        data.write(".env", "SL_SOURCE_SHOP_TAP_CONFIG_AUTH_USER=file\nSL_SOURCE_SHOP_TAP_CONFIG_PORT=1\n")
                .with("SL_SOURCE_SHOP_TAP_CONFIG_PORT", "2")
                .with("PIN", "482913");

        tap.land(0);

        assertThat(data.read("given/config"))
                .isEqualTo(
                        json(
                                "{'port':2,'rate':0.10,'zip':'007','quoted':'12','on':true,'none':null,'day':'2024-01-01',"
                                        + "'auth':{'user':'file','password':'482913'},'files':[{'path':'\\u00E9.csv','keys':['id']}],'region':'spec'}"));
        assertThat(data.read("given/arguments")).startsWith("a b; $(c)\n--config\n");
        assertThat(data.read("given/modes").lines()).containsExactlyInAnyOrder("-rw-------", "drwx------");
        assertThat(configFile().getParent()).doesNotExist();
    }

    private Path configFile() throws IOException {
        List<String> arguments = data.read("given/arguments").lines().toList();
        return Path.of(arguments.get(arguments.indexOf("--config") + 1));
    }

    @Test
    void secretsAreMaskedInTheDumpAndInErrorLines() throws IOException {
        tap.tapKeys("""
            secrets: [account.*]
            config:
              password: 482913
              account: {code: hush-1}
              headers: {Authorization: hush-2}
              url: "postgresql://me:hush-3@db/shop"
              private_key: "-----BEGIN-----\\nhush-4-hush\\n"
              start_date: 2024-01-01
            """).runs("cat \"$config\" >&2; printf '\\nhush-4-hush\\n\\033[31m%499shush-1\\n' '' >&2; exit 1");

        assertThat(tap.extract(0, "--dump", "config").out())
                .contains("2024-01-01", "me:********@db")
                .doesNotContain("hush", "482913");
        assertThat(tap.land(1).err()).contains("2024-01-01").doesNotContain("hush", "482913", "[31m", " h...");
    }

    @Test
    void aConfigThatTheTapRewritesLastsForTheExtractAndIsWarnedOf() throws IOException {
        tap.tapKeys("config: {refresh_token: old-token}")
                .discovers("{'stream':'t'}")
                .onDiscovery("echo '{\"refresh_token\":\"new-token\"}' >\"$2\"; cat discovered.json")
                .runs("cat \"$config\" >&2; exit 1");

        assertThat(tap.land(1).err()).contains("changed refresh_token").doesNotContain("new-token");
        assertThat(data.read("given/config")).contains("new-token");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        command: [tap-that-is-nowhere] | is not on the PATH
        command: venv/bin/tap | does not exist
        command: ./tap --fast | write it as a list
        command: [./play.sh] | chmod +x
        config: {user: "${NOBODY_SET_THIS}"} | NOBODY_SET_THIS
        """)
    void aTapThatCannotStartSaysWhy(String keys, String error) throws IOException {
        assertThat(tap.tapKeys(keys).sends().land(2).err()).contains("shop.sl.yml:", error);
    }

    @Test
    void aTapThatLogsMuchIsNotBlockedAndOnlyItsEndIsShown() throws IOException {
        tap.runs("awk 'BEGIN { for (i = 1; i <= 20000; i++) print \"INFO line\", i }' >&2; exit 1");

        assertThat(tap.land(1).err()).contains("line 19981", "line 20000").doesNotContain("line 19980");
        assertThat(data.read("datasets/.autoload/sources/shop/default/kept/tap/stderr.log")
                        .lines())
                .hasSize(20_000);
    }

    @Test
    void aTapThatHangsIsEndedWithItsChildren() throws Exception {
        tap.tapKeys("idleTimeout: 1s")
                .sends(schema("t", ""), record("t", "'id':1"), state("1"), record("t", "'id':2"))
                .then(LINGERS);

        assertThat(tap.land(1).err()).contains("`tap.idleTimeout`");

        assertThat(tap.landed("t")).containsExactly("{'id':1}");
        awaitTheEndOfAll();
    }

    @ParameterizedTest
    @CsvSource({"extract shop, was stopped", "watch, Stopped"})
    void aStopKeepsWhatCameBeforeTheLastState(String command, String told) throws Exception {
        tap.sourceKeys("interval: 1 hour");
        // More follows than a pipe and its reader hold, so the state has been read by the time that the tap goes on.
        tap.sends(schema("t", ""), record("t", "'id':1"), state("1"), record("t", "'id':2"), " ".repeat(6 << 20))
                .then(LINGERS);
        RunListener stopper = new RunListener() {
            @Override
            public boolean wantsStop() {
                return Files.exists(root.resolve("pids"));
            }
        };

        assertThat(data.attempt(stopper, command.split(" ")).err()).contains(told);

        // The watcher's first round may be slow enough to find the delivery.
        assertThat(Stream.concat(tap.landed("t").stream(), tap.staged("t").stream()))
                .containsExactly("{'id':1}");
        awaitTheEndOfAll();
    }

    @Test
    void whenAutoloadIsKilledTheTapEndsItsFilesGoAndTheNextExtractGoesOn() throws Exception {
        tap.tapKeys("commitBytes: 1").sends(schema("t", "")).then(ScriptedTap.counting(2) + LINGERS);
        try (ChildProcess autoload = ChildProcess.autoload(root.resolve("process"), data, "extract", "shop")) {
            autoload.await(
                    "a first delivery",
                    () -> Files.exists(root.resolve("pids"))
                            && !data.files("incoming").isEmpty());
            assertThat(configFile()).exists();
            autoload.killAlone();
        }

        awaitTheEndOfAll();
        Await.until("the config file is deleted", () -> !Files.exists(configFile()));
        tap.then(ScriptedTap.counting(3)).land(0);
        assertThat(tap.landed("t")).containsExactly("{'id':1}", "{'id':2}", "{'id':3}");
    }

    private void awaitTheEndOfAll() throws Exception {
        String pids = data.read("pids").strip().replace(' ', ',');
        // Where nothing reaps orphans, they stay listed in the state Z.
        Await.until(
                "the processes end",
                () -> new String(
                                new ProcessBuilder("ps", "-o", "stat=", "-p", pids)
                                        .start()
                                        .getInputStream()
                                        .readAllBytes(),
                                StandardCharsets.UTF_8)
                        .lines()
                        .allMatch(status -> status.strip().startsWith("Z")));
    }

    @Test
    void aChildThatOutlivesTheTapDoesNotHoldUpTheExtract() throws Exception {
        tap.sends(state("1")).then("sleep 300 & echo $! >pids; sleep 0.2").land(0);

        assertThat(tap.storedState()).isEqualTo("1");
        awaitTheEndOfAll();
    }
}
