package dev.autoload.format;

import static dev.autoload.format.Documents.assertFails;
import static dev.autoload.format.Documents.compress;
import static dev.autoload.format.Documents.join;
import static dev.autoload.format.Documents.onFailingDisk;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.autoload.problem.ErrorCode;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InputTest {
    private static final byte[] TEXT = IntStream.range(0, 3000)
            .mapToObj(n -> n * 7919 + ",row\n")
            .collect(Collectors.joining())
            .getBytes(UTF_8);

    private final Documents files;

    InputTest(@TempDir Path folder) {
        files = new Documents(folder, "a.csv");
    }

    private static byte[] content(Input input, long offset) throws IOException {
        try (InputStream in = input.open(offset)) {
            return in.readAllBytes();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"gz", "bzip2", "zstd"})
    void readsEveryMemberWhateverTheName(String codec) throws IOException {
        byte[] stored = join(compress(codec, TEXT), compress(codec, new byte[0]), compress(codec, TEXT));
        Input input = files.file(stored);

        assertThat(input.isSeekable()).isFalse();
        assertThat(content(input, TEXT.length)).isEqualTo(TEXT);
        try (ContentStream in = input.open(0)) {
            assertThat(in.readAllBytes()).isEqualTo(join(TEXT, TEXT));
            assertThat(in.storedBytesRead()).isEqualTo(stored.length);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "a", "BZh9,other\n1,2\n"})
    void plainBytesStayAsTheyAre(String text) throws IOException {
        Input input = files.file(text);

        assertThat(input.isSeekable()).isTrue();
        assertThat(content(input, 0)).asString(UTF_8).isEqualTo(text);
        assertThat(content(input, text.length() / 2)).asString(UTF_8).isEqualTo(text.substring(text.length() / 2));
    }

    @Test
    void zerosAfterGzipArePadding() throws IOException {
        assertThat(content(files.file(join(compress("gz", TEXT), new byte[700])), 0))
                .isEqualTo(TEXT);
    }

    @ParameterizedTest
    @ValueSource(strings = {"gz", "bzip2", "zstd"})
    void aCutIsTheFilesFaultInALaterMemberToo(String codec) throws IOException {
        byte[] member = compress(codec, TEXT);
        for (int kept : new int[] {1, 3, 12, member.length / 2, member.length - 1}) {
            Input input = files.file(join(member, Arrays.copyOf(member, kept)));
            assertFails(() -> content(input, 0), ErrorCode.FILE_UNREADABLE, "cut off");
        }
    }

    @Test
    void aWrongChecksumFailsTheFile() throws IOException {
        byte[] stored = compress("gz", TEXT);
        stored[stored.length - 6] ^= 1;

        assertFails(() -> content(files.file(stored), 0), ErrorCode.FILE_UNREADABLE, "gzip");
    }

    @ParameterizedTest
    @ValueSource(strings = {"gz", "bzip2", "zstd"})
    void aDiskErrorIsNotTheFilesFault(String codec) throws IOException {
        Input input = onFailingDisk(files.file(compress(codec, TEXT)), 100);

        assertThatIOException().isThrownBy(() -> content(input, 0)).withMessage("bad sector");
    }

    @Test
    void expansionIsLimitedBeyondTheFirstGigabyte() throws IOException {
        byte[][] frames = new byte[65][];
        Arrays.fill(frames, compress("zstd", new byte[16 << 20]));

        assertFails(() -> length(files.file(join(frames))), ErrorCode.FILE_LIMIT_EXCEEDED, "maxExpansion");
        assertThat(length(files.file(join(frames), new Limits(1, 1, 1, 1_000_000))))
                .isEqualTo(65L << 24);
    }

    private static long length(Input input) throws IOException {
        try (InputStream in = input.open(0)) {
            return in.transferTo(OutputStream.nullOutputStream());
        }
    }
}
