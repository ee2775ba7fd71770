package dev.autoload.format.detect;

import static dev.autoload.format.Documents.assertFails;
import static dev.autoload.format.Documents.compress;
import static dev.autoload.format.Documents.damage;
import static dev.autoload.format.Documents.join;
import static dev.autoload.format.Documents.onFailingDisk;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.autoload.format.Documents;
import dev.autoload.format.Input;
import dev.autoload.format.detect.Containers.Member;
import dev.autoload.io.Location;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ContainersTest {
    private static final byte[] ROWS = "id\n1\n2\n".getBytes(UTF_8);

    private final Path folder;
    private final Location target;

    ContainersTest(@TempDir Path folder) {
        this.folder = folder;
        this.target = Location.of(folder.resolve("out"));
    }

    private static byte[] zip(String encoding, byte[] content, String... names) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipArchiveOutputStream zip = new ZipArchiveOutputStream(bytes)) {
            zip.setEncoding(encoding);
            for (String name : names) {
                ZipArchiveEntry entry = new ZipArchiveEntry(name);
                entry.setTime(1_700_000_000_000L);
                if (name.startsWith("link")) {
                    entry.setUnixMode(0120777);
                }
                zip.putArchiveEntry(entry);
                zip.write(name.endsWith("/") ? new byte[0] : content);
                zip.closeArchiveEntry();
            }
        }
        return bytes.toByteArray();
    }

    private static byte[] tar(byte[] content, String... names) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (TarArchiveOutputStream tar = new TarArchiveOutputStream(bytes, "UTF-8")) {
            tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
            for (String name : names) {
                boolean link = name.startsWith("link");
                TarArchiveEntry entry =
                        link ? new TarArchiveEntry(name, TarConstants.LF_SYMLINK) : new TarArchiveEntry(name, true);
                entry.setModTime(0);
                entry.setSize(link || name.endsWith("/") ? 0 : content.length);
                tar.putArchiveEntry(entry);
                tar.write(content, 0, (int) entry.getSize());
                tar.closeArchiveEntry();
            }
        }
        return bytes.toByteArray();
    }

    private static byte[] archive(String name, byte[] content, String... names) throws IOException {
        return switch (name) {
            case "a.zip" -> zip("UTF-8", content, names);
            case "a.zip.gz" -> compress("gz", zip("UTF-8", content, names));
            case "a.tar" -> tar(content, names);
            case "a.tar.bz2" -> compress("bzip2", tar(content, names));
            case "a.tar.zst" -> compress("zstd", tar(content, names));
            default -> compress("gz", tar(content, names));
        };
    }

    private List<Member> unpack(String name, byte[] stored) throws IOException {
        target.deleteTree();
        return Containers.unpack(new Documents(folder, name).file(stored), target);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.zip", "a.zip.gz", "a.tar", "a.TGZ", "a.tar.gz", "a.tar.bz2", "a.tar.zst"})
    void unpacksVisibleRegularMembersInsideTheFolder(String name) throws IOException {
        String longName = "д".repeat(90) + ".csv";
        byte[] stored = archive(
                name,
                ROWS,
                "./a.csv",
                "d/",
                "d/été.csv",
                "../../x.csv",
                "/abs/y.csv",
                "a.csv",
                longName,
                ".DS_Store",
                "__MACOSX/._a.csv",
                ".git/z.csv",
                "link.csv");

        List<Member> members = unpack(name, stored);

        assertThat(Containers.isContainer(name)).isTrue();
        assertThat(members)
                .extracting(Member::path)
                .containsExactly("a.csv", "d/été.csv", "x.csv", "abs/y.csv", "(2)/a.csv", longName);
        assertThat(target.list()).hasSameSizeAs(members);
        for (Member member : members) {
            assertThat(member.content().parent()).isEqualTo(target);
            assertThat(member.content().readBytes()).isEqualTo(ROWS);
        }
    }

    @Test
    void nestedArchivesAreUnpackedToASmallDepth() throws IOException {
        byte[] nested = zip("UTF-8", archive("a.tgz", ROWS, "b.csv"), "d/in.tgz");
        assertThat(unpack("a.zip", nested)).extracting(Member::path).containsExactly("d/in.tgz/b.csv");
        assertThat(target.list()).hasSize(1);

        byte[] deeper = zip("UTF-8", zip("UTF-8", zip("UTF-8", nested, "c.zip"), "b.zip"), "a.zip");
        assertFails(() -> unpack("a.zip", deeper), ErrorCode.FILE_LIMIT_EXCEEDED, "nested");
        assertThat(target.list()).isEmpty();
    }

    @Test
    void aCompressedWorkbookIsAContainerOfOne() throws IOException {
        List<Member> members = unpack("Sales.xlsx.gz", compress("gz", ROWS));

        assertThat(members).extracting(Member::path).containsExactly("Sales.xlsx");
        assertThat(members.get(0).content().readBytes()).isEqualTo(ROWS);
        assertThat(List.of("a.xlsx", "a.csv.gz")).noneMatch(Containers::isContainer);
    }

    @Test
    void aTarsNamesAreUtf8HoweverLong() throws IOException {
        String longName = "é".repeat(80) + ".csv";

        assertThat(unpack("a.tar", tar(ROWS, "Продажи.csv", longName)))
                .extracting(Member::path)
                .containsExactly("Продажи.csv", longName);
    }

    @ParameterizedTest
    @CsvSource({"ISO-8859-1, false", "UTF-8, false", "UTF-8, true"})
    void aTarsAccentedNamesAreKeptInLatin1AndUtf8(String encoding, boolean hasExtendedHeaders) throws IOException {
        List<String> names = List.of("école.csv", "Größe_März.csv", "crème_ñ.csv");
        ByteArrayOutputStream stored = new ByteArrayOutputStream();
        try (TarArchiveOutputStream tar = new TarArchiveOutputStream(stored, encoding)) {
            tar.setAddPaxHeadersForNonAsciiNames(hasExtendedHeaders);
            for (String name : names) {
                tar.putArchiveEntry(new TarArchiveEntry(name));
                tar.closeArchiveEntry();
            }
        }

        assertThat(unpack("a.tar", stored.toByteArray()))
                .extracting(Member::path)
                .isEqualTo(names);
    }

    @Test
    void joinedTarsLoseNoMember() throws IOException {
        assertThat(unpack("a.tar", join(tar(ROWS, "a.csv"), tar(ROWS, "b.csv"))))
                .extracting(Member::path)
                .containsExactly("a.csv", "b.csv");
    }

    @ParameterizedTest
    @CsvSource({
        "IBM437, café.csv",
        "IBM850, Größe_März.csv",
        "windows-1252, Bücher été.csv",
        "IBM866, Продажи.csv",
        "Shift_JIS, 売上データ.csv"
    })
    void namesInOldCodePagesAreDecoded(String codePage, String name) throws IOException {
        assertThat(unpack("a.zip", zip(codePage, ROWS, name)))
                .extracting(Member::path)
                .containsExactly(name);
    }

    @ParameterizedTest
    @ValueSource(ints = {100, 512, 515, 1024, 1100, 2048})
    void aCutTarFailsEvenBetweenMembers(int kept) throws IOException {
        byte[] cut = Arrays.copyOf(tar(ROWS, "a.csv", "b.csv"), kept);

        assertFails(() -> unpack("a.tar", cut), ErrorCode.FILE_UNREADABLE, "cut off");
        assertThat(target.list()).isEmpty();
    }

    private static byte[] withDirectoryBytes(byte[] zip, int offset, int... values) {
        int entry = new String(zip, ISO_8859_1).indexOf("PK\1\2");
        for (int i = 0; i < values.length; i++) {
            zip[entry + offset + i] = (byte) values[i];
        }
        return zip;
    }

    @Test
    void refusesAZipThatIsEncryptedFailsItsChecksumOrExpandsTooFar() {
        assertFails(
                () -> unpack("a.zip", withDirectoryBytes(zip("UTF-8", ROWS, "a.csv"), 8, 9)),
                ErrorCode.FILE_UNSUPPORTED,
                "password");
        assertFails(
                () -> unpack("a.zip", withDirectoryBytes(zip("UTF-8", ROWS, "a.csv"), 16, 1, 2)),
                ErrorCode.FILE_UNREADABLE,
                "a.csv",
                "checksum");
        assertFails(
                () -> unpack("a.zip", withDirectoryBytes(zip("UTF-8", ROWS, "a.csv"), 27, 0x7F)),
                ErrorCode.FILE_LIMIT_EXCEEDED,
                "maxExpansion");
    }

    @Test
    void aDiskErrorIsNotTheArchivesFault() throws IOException {
        Input input = onFailingDisk(new Documents(folder, "a.tar").file(tar(ROWS, "a.csv", "b.csv")), 1200);

        assertThatIOException()
                .isThrownBy(() -> Containers.unpack(input, target))
                .withMessage("bad sector");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.zip", "a.tgz", "a.tar.bz2"})
    void damageFailsCleanlyOrLosesNothing(String name) throws IOException {
        byte[] stored = archive(name, ROWS, "first.csv", "second.csv", "third.csv");
        Random random = new Random(11);
        int failures = 0;
        for (int i = 0; i < 600; i++) {
            try {
                List<Member> members = unpack(name, damage(stored, "\0\1PK", random));
                assertThat(members).as("round %d", i).hasSize(3);
                for (Member member : members) {
                    assertThat(member.content().readBytes()).isEqualTo(ROWS);
                }
            } catch (AutoloadException refusal) {
                failures++;
                assertThat(target.list()).isEmpty();
            }
        }
        assertThat(failures).isGreaterThan(200);
    }
}
