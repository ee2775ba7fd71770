package dev.autoload.acceptance.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.autoload.io.FileInfo;
import dev.autoload.io.Hashes;
import dev.autoload.io.Location;
import dev.autoload.io.Location.Content;
import dev.autoload.io.Requests;
import dev.autoload.support.ChildProcess;
import dev.autoload.support.DataDirectory;
import dev.autoload.support.DeltaReader;
import dev.autoload.support.SeaweedFs;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Commands run as processes of their own: they get killed, and a process has one Spark with one set of credentials. */
@Tag("servers")
class S3Test {
    private static final int KILLED = 137;
    private static final List<String> ODD_NAMES = List.of("a b", "100%", "%20", "a+b", "10:30", "été", "a#b?c&d=e");

    @TempDir
    static Path shared;

    private static SeaweedFs s3;
    private static Tripwire wire;
    private static Installation autoload;

    @TempDir
    Path root;

    private final StringBuilder printed = new StringBuilder();

    @BeforeAll
    static void start() throws Exception {
        s3 = new SeaweedFs(shared.resolve("s3"));
        wire = new Tripwire(s3.port());
        autoload = Installation.in(shared.resolve("autoload"));
    }

    @AfterAll
    static void stop() throws IOException {
        if (s3 != null) {
            s3.close();
            wire.close();
        }
    }

    @Test
    void ofTwoWritersOfOneNameTheFirstToFinishWins() throws IOException {
        Location commit = s3.at("race/1.json");
        assertThatThrownBy(() -> commit.publish(out -> {
                    commit.publish(Content.of("first"));
                    out.write('x');
                }))
                .isInstanceOf(FileAlreadyExistsException.class);
        assertThatThrownBy(() -> commit.replace(out -> {
                    out.write(new byte[100_000]);
                    throw new IOException("half written");
                }))
                .hasMessage("half written");
        assertThat(commit.readText()).isEqualTo("first");
    }

    @Test
    void aMoveKeepsBytesAndTimeWithinTheStoreAndAcrossStores() throws IOException {
        byte[] large = new byte[11 << 20];
        new Random(1).nextBytes(large);
        Instant landed = Instant.parse("2020-02-03T04:05:06.789Z");
        for (Content content : List.<Content>of(Content.of(""), Content.of("small"), out -> out.write(large))) {
            Location file = Location.of(root.resolve("first"));
            file.publish(content, landed);
            for (Location next : List.of(s3.at("moves/é +%:"), s3.at("moves/b/c"), Location.of(root.resolve("last")))) {
                file.moveTo(next);
                assertThat(file.exists()).isFalse();
                assertThat(next.stat().map(FileInfo::modified)).contains(landed);
                file = next;
            }
            assertThat(Hashes.of(file)).isEqualTo(Hashes.ofContent(content));
            file.delete();
        }
    }

    @Test
    void aMoveNeitherOverwritesNorDeletesWhatIsSentDuringIt() throws IOException {
        Location source = s3.at("resent/a").configuredBy(SeaweedFs.settings(wire.port()));
        source.publish(Content.of("old"));
        wire.before("DELETE /lake/resent/a", () -> {
            s3.at("resent/a").replace(Content.of("new"));
            return true;
        });
        source.moveTo(s3.at("resent/b"));
        assertThatThrownBy(() -> source.moveTo(s3.at("resent/b"))).isInstanceOf(FileAlreadyExistsException.class);
        assertThat(List.of(source.readText(), s3.at("resent/b").readText())).containsExactly("new", "old");
    }

    @Test
    void aKillBetweenCopyAndDeleteAtEachMoveLosesAndDoublesNothing() throws Exception {
        DataDirectory data = directory("kills");
        List<String> names = new ArrayList<>();
        ODD_NAMES.forEach(odd -> names.add(odd + ".csv"));
        IntStream.range(2, 1030).forEach(day -> names.add("day_" + day + ".csv"));
        Location incoming = s3.at("kills/incoming/shop/sale");
        Requests.to(List.of(incoming))
                .forEach(
                        names,
                        name -> incoming.resolve(name).replace(Content.of("id,n\n" + names.indexOf(name) + ",1\n")));

        killBeforeDeleting(data, "kills/incoming/");
        assertThat(s3.keys("kills/datasets/stage")).containsAnyElementsOf(s3.keys("kills/incoming"));
        killBeforeDeleting(data, "kills/datasets/stage/shop/sale");
        killBeforeDeleting(data, "kills/datasets/ingesting/shop/sale");
        killBeforeDeleting(data, "kills/datasets/.autoload/work/batch\\S*parquet");
        run(data, 0, "stage");
        killBeforeDeleting(data, "kills/datasets/ingesting/shop/sale");
        assertThat(s3.keys("kills/datasets/archive")).containsAnyElementsOf(s3.keys("kills/datasets/ingesting"));
        run(data, 0);

        DeltaReader table = s3.table("kills/datasets/shop.db/sale");
        assertThat(table.rows("id, _file"))
                .containsExactlyInAnyOrderElementsOf(names.stream()
                        .map(name -> names.indexOf(name) + "|" + name)
                        .toList());
        assertThat(s3.keys("kills/datasets/shop.db/sale"))
                .filteredOn(key -> key.endsWith(".parquet"))
                .hasSameSizeAs(table.liveFiles());
        assertThat(s3.table("kills/datasets/audit.db/audit").rows("file_name"))
                .containsExactlyInAnyOrderElementsOf(names);
        assertThat(s3.keys("kills/datasets/archive/shop/sale")).containsExactlyInAnyOrderElementsOf(names);
        assertThat(s3.keys("kills")).allMatch(key -> key.matches("datasets/(archive|journal|shop\\.db|audit\\.db)/.*"));
    }

    @Test
    void aKillOnTheWayIntoOrOutOfUnresolvedLeavesOneCopy() throws Exception {
        DataDirectory data = directory("bad");
        s3.at("bad/incoming/shop/notes.pdf").replace(Content.of("%PDF"));

        killBeforeDeleting(data, "bad/datasets/ingesting/shop/notes");
        run(data, 1);
        killBeforeDeleting(data, "bad/datasets/unresolved/shop/notes.pdf", "retry");
        run(data, 1);
        assertThat(s3.keys("bad"))
                .filteredOn(key -> key.contains("notes"))
                .containsExactly("datasets/unresolved/shop/notes.pdf", "datasets/unresolved/shop/notes.pdf.why.txt");

        killBeforeDeleting(data, "bad/datasets/unresolved/shop/notes.pdf", "dismiss", "notes.pdf");
        run(data, 0);
        assertThat(s3.keys("bad"))
                .filteredOn(key -> key.contains("notes"))
                .containsExactly("datasets/archive/shop/notes.pdf");
    }

    @Test
    void mergesInTheOrderOfLandingThenReplaysRebuildsAndQueries() throws Exception {
        String prefix = "é 1+1%";
        DataDirectory data = directory(prefix)
                .write(
                        "metadata/load/shop/_config.sl.yml",
                        "version: 1\nload:\n  metadata:\n    directory: \"s3a://lake/partner\"\n")
                .spec("shop.item", """
                        metadata:
                          withHeader: true
                          separator: ","
                          fileOrder: TIME
                          writeStrategy: {type: UPSERT_BY_KEY, key: [id]}
                        postsql: ["DELETE FROM shop.item WHERE id = 9"]
                        attributes:
                          - {name: id, type: long}
                          - {name: price, type: long}
                        """);
        s3.at("partner/item_2.csv").replace(Content.of("id,price\n1,10\n2,20\n9,90\n"));
        // S3 keeps times to the second.
        Thread.sleep(1100);
        s3.at("partner/item_1.csv").replace(Content.of("id,price\n1,11\n3,thirty\n"));
        String table = prefix + "/datasets/shop.db/item";

        run(data, 0);
        assertThat(s3.table(table).rows("id, price")).containsExactly("1|11", "2|20");

        data.edit(DataDirectory.specPath("shop.item"), "postsql:", "# postsql:");
        Location replay = s3.at(prefix + "/datasets/replay").walk().get(0).location();
        replay.replace(Content.of(replay.readText().replace("thirty", "30")));
        run(data, 0, "replay");
        assertThat(run(data, 0, "sql", "select sum(price) as total from shop.item", "--format", "csv")
                        .lines())
                .containsExactly("total", "61");
        assertThat(autoload.start(data, "sql", "--engine", "duckdb", "from shop.item")
                        .end(2)
                        .err())
                .contains("shop.item is stored elsewhere. Query it with --engine spark.");

        // Without lineage or the postsql, nothing explains the row that is missing.
        run(data, 0, "rebuild", "shop.item", "--force");
        assertThat(run(data, 0, "show", "shop.item", "--format", "csv").lines())
                .containsExactlyInAnyOrder("id,price", "1,11", "2,20", "3,30", "9,90");

        run(data, 0, "config");
        data.edit("metadata/application.sl.yml", SeaweedFs.SECRET, SeaweedFs.SECRET + "-wrong");
        run(data, 1, "--verbose");
        assertThat(printed).contains("s3a://lake", "403").doesNotContain(SeaweedFs.SECRET);
        for (String file : data.files(".autoload")) {
            assertThat(ChildProcess.textOf(root.resolve(".autoload").resolve(file)))
                    .doesNotContain(SeaweedFs.SECRET);
        }
        assertThat(Files.exists(root.resolve("datasets"))).isFalse();
    }

    @Test
    void anExtractThatIsKilledWhileItRevealsADeliveryLandsItOnce() throws Exception {
        DataDirectory data = directory("source")
                .write("metadata/sources/shop.sl.yml", "version: 1\nsource: {tap: {command: [sh, tap.sh]}}")
                .write("tap.sh", """
        case "$*" in
        *--discover*) echo '{"streams": [{"tap_stream_id": "t", "stream": "t", "schema": {"properties": {"n": {"type": "integer"}}}}]}' ;;
        *--state*) ;;
        *) echo '{"type": "SCHEMA", "stream": "t", "schema": {"properties": {"n": {"type": "integer"}}}}'
           echo '{"type": "RECORD", "stream": "t", "record": {"n": 1}}'
           echo '{"type": "STATE", "value": {"n": 1}}' ;;
        esac
        """);
        killBeforeDeleting(data, "source/incoming/shop/t/\\S*/.manifest.json", "extract", "shop");
        run(data, 0);
        run(data, 0, "extract", "shop");
        assertThat(s3.table("source/datasets/shop.db/t").rows("n")).containsExactly("1");
        assertThat(s3.keys("source/incoming")).isEmpty();
    }

    private DataDirectory directory(String prefix) throws IOException {
        return new DataDirectory(root).write("metadata/application.sl.yml", SeaweedFs.application(prefix, wire.port()));
    }

    private String run(DataDirectory data, int exitCode, String... args) throws Exception {
        DataDirectory.Result result = autoload.start(data, args).end(exitCode);
        printed.append(result.all());
        return result.out();
    }

    private static void killBeforeDeleting(DataDirectory data, String key, String... args) throws Exception {
        CompletableFuture<ChildProcess> process = new CompletableFuture<>();
        wire.before("DELETE /lake/" + key, () -> {
            process.get().close();
            return false;
        });
        process.complete(autoload.start(data, args));
        process.get().end(KILLED);
    }
}
