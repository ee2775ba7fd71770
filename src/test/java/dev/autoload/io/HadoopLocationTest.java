package dev.autoload.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.autoload.io.Location.Content;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Through Hadoop's view file system, mounted on a temporary folder: one that renames, and needs no server. */
class HadoopLocationTest {
    @TempDir
    Path folder;

    private Location at(String uri) {
        return Location.of(folder)
                .resolveSetting(uri)
                .configuredBy(Map.of(
                        "fs.viewfs.mounttable.test.link./data",
                        folder.toUri().toString(),
                        "fs.file.impl",
                        "org.apache.hadoop.fs.RawLocalFileSystem"));
    }

    @Test
    void writesListsMovesAndReads() throws IOException {
        Location first = at("viewfs://test/data/a b/100% é+.csv");
        Location second = first.parent().resolveSetting("../c/d.csv");
        Instant landed = Instant.parse("2020-02-03T04:05:06Z");
        Location local = Location.of(folder.resolve("local"));
        local.publish(Content.of("abcdef"), landed);

        // The mounted folder's permissions are set by a shell, which the tests' charset cannot hand an odd name.
        local.moveTo(second);
        second.moveTo(first);
        assertThatThrownBy(() -> first.publish(Content.of("x"))).isInstanceOf(FileAlreadyExistsException.class);
        assertThat(first.parent().list()).containsExactly(new FileInfo(first, FileInfo.Kind.FILE, 6, landed));
        first.moveTo(second);

        assertThatThrownBy(first::readText).isInstanceOf(NoSuchFileException.class);
        try (SeekableByteChannel channel = second.openChannel()) {
            ByteBuffer rest = ByteBuffer.allocate(9);
            assertThat(channel.position(4).read(rest)).isEqualTo(2);
            assertThat(channel.read(rest)).isEqualTo(-1);
            assertThat(rest.get(0)).isEqualTo((byte) 'e');
        }
        second.replace(Content.of("new"));
        assertThat(Location.of(folder).walk()).extracting(FileInfo::name).containsExactly("d.csv");
        assertThat(second.readText()).isEqualTo("new");
    }

    @ParameterizedTest
    @ValueSource(strings = {"s3a://key:hush@lake/x", "s3a://key:hush/hush@lake/x", "s3a://key:12/hush@lake/x"})
    void refusesCredentialsInAUriWithoutRepeatingThem(String uri) {
        assertThatThrownBy(() -> at(uri))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("spark.hadoop")
                .hasMessageNotContaining("hush");
    }

    @Test
    void saysWhereAMissingConnectorGoes() {
        assertThatThrownBy(() -> at("nothing://lake/x").list()).hasMessageContaining("lib/ext");
    }
}
