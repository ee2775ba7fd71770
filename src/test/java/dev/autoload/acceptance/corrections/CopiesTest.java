package dev.autoload.acceptance.corrections;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.cli.FileLogging;
import dev.autoload.io.Location;
import dev.autoload.progress.RunListener.Step;
import dev.autoload.support.At;
import dev.autoload.support.DataDirectory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.Logger;

/** Who can read the copies of a delivered file. */
class CopiesTest {
    @TempDir
    private Path root;

    private DataDirectory data;

    @BeforeEach
    void open() throws IOException {
        data = new DataDirectory(root).spec("shop.item", "attributes: [{name: id, type: long}]");
    }

    private String modeOf(String path) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(root.resolve(path)));
    }

    private void setMode(String path, String mode) throws IOException {
        Files.setPosixFilePermissions(root.resolve(path), PosixFilePermissions.fromString(mode));
    }

    @Test
    void stateAndWorkAreTheOwnersWhileTablesStayOpen() throws IOException {
        data.drop("shop/item_1.csv", "id\n1\n")
                .drop("shop/item_2.csv", "id\nx\n")
                .write("usual", "");
        setMode("incoming/shop/item_1.csv", "rw-------");
        setMode("incoming/shop/item_2.csv", "rw-r-----");
        List<String> modes = new ArrayList<>();

        data.attempt(At.step(Step.PREPARED, () -> {
            for (String name : List.of("work", "ledger.db", "ledger.db-wal", "ledger.db-shm")) {
                modes.add(modeOf("datasets/.autoload/" + name));
            }
        }));

        assertThat(modes).containsExactly("rwx------", "rw-------", "rw-------", "rw-------");
        assertThat(modeOf("datasets/archive/shop/item_1.csv")).isEqualTo("rw-------");
        assertThat(modeOf("datasets/unresolved/shop/item_2.csv.why.txt")).isEqualTo("rw-r-----");
        for (String file : data.files("datasets/shop.db")) {
            assertThat(modeOf("datasets/shop.db/" + file)).isEqualTo(modeOf("usual"));
        }
    }

    @Test
    void aLedgerIsClosedUnlessItWasOpenedToAGroup() throws IOException {
        String ledger = "datasets/.autoload/ledger.db";
        data.run();
        setMode(ledger, "rw-r--r--");
        data.run();
        assertThat(modeOf(ledger)).isEqualTo("rw-------");

        setMode(ledger, "rw-rw----");
        data.run();
        assertThat(modeOf(ledger)).isEqualTo("rw-rw----");
    }

    @Test
    void areasKeepOutThoseWhomTheLandingFolderDoes() throws IOException {
        data.drop("shop/item_1.csv", "id\n1\nx\n").drop("open/item_1.csv", "id\n1\n");
        setMode("incoming/shop", "rwx------");

        data.run();

        for (String area : List.of("stage", "ingesting", "archive", "unresolved", "replay")) {
            assertThat(modeOf("datasets/" + area + "/shop")).isEqualTo("rwx------");
        }
        assertThat(modeOf("datasets/archive/open")).isEqualTo(modeOf("incoming/open"));
    }

    @Test
    void aCopyForAnotherDiskTakesItsSourcesPermissions() throws IOException {
        data.write("source", "text");
        setMode("source", "rw-r-----");

        Location.of(root.resolve("copy"))
                .publishCopyOf(Location.of(root.resolve("source")).stat().orElseThrow());

        assertThat(modeOf("copy")).isEqualTo("rw-r-----");
        assertThat(root.resolve("copy")).hasContent("text");
    }

    @Test
    void theLogQuotesNothingOnceATableIsPrivate() throws IOException {
        String log = "datasets/.autoload/autoload.log";
        Logger spark = new FileLogging().getLoggerFactory().getLogger("org.apache.spark.executor.Executor");
        data.run();
        spark.error("Lost task: OPEN-VALUE");

        data.spec("shop.item", "attributes: [{name: id, type: long}, {name: ssn, privacy: 'SQL:string(int(ssn))'}]")
                .drop("shop/item_1.csv", "id,ssn\n1,CLEAR-SSN\n");
        assertThat(data.run(1).all()).contains("failed on a value").doesNotContain("CLEAR-SSN");
        spark.error("Lost task: CLEAR-SSN", new IOException(new NumberFormatException("CLEAR-SSN")));

        assertThat(data.read(log))
                .contains("OPEN-VALUE", "Caused by: java.lang.NumberFormatException", "\tat dev.autoload")
                .doesNotContain("CLEAR-SSN");
        assertThat(modeOf(log)).isEqualTo("rw-------");
    }
}
