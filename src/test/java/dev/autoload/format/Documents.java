package dev.autoload.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.autoload.format.ReadOptions.Detection;
import dev.autoload.format.detect.Formats;
import dev.autoload.io.BulkInputStream;
import dev.autoload.io.Location;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Notice;
import dev.autoload.problem.Problem;
import dev.autoload.spec.FileFormat;
import dev.autoload.spec.LayoutFacts;
import dev.autoload.type.ValueKind;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Writes files for tests, and reads them into plain values. */
public final class Documents {
    private final Path folder;
    private final String name;

    public Documents(Path folder, String name) {
        this.folder = folder;
        this.name = name;
    }

    /** The tree is as {@link #show} writes it, or the code of the fault. */
    public record Row(long line, String tree, String rawText, Problem fault) {}

    public record Reading(Layout layout, List<Row> rows, RecordReader.Ending ending) {
        public List<String> trees() {
            return rows.stream().map(Row::tree).toList();
        }

        public String notices() {
            List<Notice> all = new ArrayList<>(layout.notices());
            ending.remarks().forEach(remark -> all.add(remark.notice()));
            return all.stream().map(Notice::message).collect(Collectors.joining("\n"));
        }
    }

    public Input file(byte[] content, Limits limits) throws IOException {
        return new Input(Location.of(Files.write(folder.resolve(name), content)), name, limits);
    }

    public Input file(byte[] content) throws IOException {
        return file(content, Limits.DEFAULT);
    }

    public Input file(String content) throws IOException {
        return file(content.getBytes(UTF_8));
    }

    public Reading read(String content) throws IOException {
        return read(file(content), ReadOptions.DETECT_ALL);
    }

    public Reading read(String content, ReadOptions options) throws IOException {
        return read(file(content), options);
    }

    public Reading read(String content, Limits limits) throws IOException {
        return read(file(content.getBytes(UTF_8), limits), ReadOptions.DETECT_ALL);
    }

    public Reading read(byte[] content) throws IOException {
        return read(file(content), ReadOptions.DETECT_ALL);
    }

    public static Reading read(Input input, ReadOptions options) throws IOException {
        return read(input, Formats.detect(input, options), Split.WHOLE_FILE);
    }

    public static Reading read(Input input, Layout layout, Split split) throws IOException {
        try (RecordReader reader = layout.open(input, split)) {
            List<Row> rows = new ArrayList<>();
            while (reader.next()) {
                Problem fault = reader.fault();
                String tree = fault == null
                        ? show(reader.record(), RawRecord.ROOT)
                        : fault.code().name();
                rows.add(new Row(reader.line(), tree, reader.rawText(), fault));
            }
            return new Reading(layout, rows, reader.ending());
        }
    }

    public Reading replay(Layout layout, List<String> rawTexts) throws IOException {
        ReplayForm form = layout.replayForm();
        String records = rawTexts.stream().map(text -> text + "\n").collect(Collectors.joining());
        return read(
                form.opening() + records + form.closing(), stating(form.facts()).with(Detection.OFF));
    }

    /** Like JSON with no escapes, and with names bare; a string is in single quotes, quoted text in backticks. */
    public static String show(RawRecord record, int node) {
        ValueKind kind = record.kind(node);
        if (kind != ValueKind.OBJECT && kind != ValueKind.ARRAY) {
            String quote = kind == ValueKind.STRING ? "'" : kind == ValueKind.QUOTED_TEXT ? "`" : "";
            return kind == ValueKind.NULL ? "null" : quote + record.text(node) + quote;
        }
        boolean object = kind == ValueKind.OBJECT;
        StringJoiner parts = new StringJoiner(",", object ? "{" : "[", object ? "}" : "]");
        for (int child = record.firstChild(node); child != RawRecord.NONE; child = record.nextSibling(child)) {
            parts.add((object ? record.name(child) + ":" : "") + show(record, child));
        }
        return parts.toString();
    }

    public static ReadOptions stating(LayoutFacts facts, String... knownColumns) {
        return ReadOptions.stating(facts, Detection.HEAD).with(facts, List.of(knownColumns));
    }

    public static LayoutFacts facts(FileFormat format, String encoding, String recordPath, String rowTag) {
        return new LayoutFacts(format, encoding, null, null, null, null, null, recordPath, rowTag, null);
    }

    public static void assertFails(ThrowingCallable action, ErrorCode code, String... words) {
        assertThatExceptionOfType(AutoloadException.class).isThrownBy(action).satisfies(failure -> {
            assertThat(failure.code()).as(failure.getMessage()).isEqualTo(code);
            assertThat(failure.getMessage()).contains(words);
        });
    }

    /** The codec is gz, bzip2 or zstd. */
    public static byte[] compress(String codec, byte[] content) throws IOException {
        ByteArrayOutputStream stored = new ByteArrayOutputStream();
        try (OutputStream out = new CompressorStreamFactory().createCompressorOutputStream(codec, stored)) {
            out.write(content);
        }
        return stored.toByteArray();
    }

    public static byte[] join(byte[]... parts) {
        ByteArrayOutputStream whole = new ByteArrayOutputStream();
        Arrays.stream(parts).forEach(whole::writeBytes);
        return whole.toByteArray();
    }

    /** Cuts the bytes off, or changes, adds or drops a few, with a liking for the given characters. */
    public static byte[] damage(byte[] content, String telling, Random random) {
        int at = random.nextInt(content.length);
        byte[] before = Arrays.copyOf(content, at);
        byte[] stray = {
            (byte) (random.nextInt(4) == 0 ? random.nextInt() : telling.charAt(random.nextInt(telling.length())))
        };
        return switch (random.nextInt(4)) {
            case 0 -> before;
            case 1 -> join(before, stray, Arrays.copyOfRange(content, at, content.length));
            case 2 -> join(before, stray, Arrays.copyOfRange(content, at + 1, content.length));
            default ->
                join(
                        before,
                        Arrays.copyOfRange(
                                content, Math.min(at + 1 + random.nextInt(3), content.length), content.length));
        };
    }

    /** The same file on a disk that fails once a stream has given so many bytes. */
    public static Input onFailingDisk(Input input, int goodBytes) {
        Location disk = (Location) Proxy.newProxyInstance(
                Location.class.getClassLoader(), new Class<?>[] {Location.class}, (proxy, method, arguments) -> {
                    Object result = method.invoke(input.location(), arguments);
                    return result instanceof InputStream file ? failAfter(file, goodBytes) : result;
                });
        return new Input(disk, input.name(), input.limits());
    }

    private static InputStream failAfter(InputStream file, int goodBytes) {
        return new BulkInputStream() {
            private int left = goodBytes;

            @Override
            public int read(byte[] target, int offset, int length) throws IOException {
                if (left == 0) {
                    throw new IOException("bad sector");
                }
                int count = file.read(target, offset, Math.min(length, left));
                left -= Math.max(count, 0);
                return count;
            }

            @Override
            public void close() throws IOException {
                file.close();
            }
        };
    }
}
