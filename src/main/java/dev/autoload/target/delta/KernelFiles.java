package dev.autoload.target.delta;

import dev.autoload.io.FileInfo;
import dev.autoload.io.Location;
import io.delta.kernel.defaults.engine.fileio.FileIO;
import io.delta.kernel.defaults.engine.fileio.InputFile;
import io.delta.kernel.defaults.engine.fileio.OutputFile;
import io.delta.kernel.defaults.engine.fileio.PositionOutputStream;
import io.delta.kernel.defaults.engine.fileio.SeekableInputStream;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.utils.CloseableIterator;
import io.delta.kernel.utils.FileStatus;
import java.io.ByteArrayOutputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.IOUtils;

/**
 * Kernel's file access for one table. Hadoop's local log store neither syncs nor refuses to overwrite a commit, and
 * forks processes; this does the first two and not the third. Kernel sees the table at a fixed path, so that no
 * character of the real one passes through its URI parsing.
 *
 * @param lists false hides the log's entries from a listing
 */
record KernelFiles(Location table, boolean lists) implements FileIO {
    static final String TABLE_PATH = "autoload:/table";

    private Location locate(String path) {
        return table.resolve(
                path.substring(path.indexOf("/table") + "/table".length()).replaceFirst("^/", ""));
    }

    @Override
    public CloseableIterator<FileStatus> listFrom(String path) throws IOException {
        Location first = locate(path);
        String folder = path.substring(0, path.lastIndexOf('/') + 1);
        List<FileInfo> entries = lists ? new LogFolder(table).from(first.name()) : List.of();
        return Utils.toCloseableIterator(
                entries.stream().map(file -> status(folder + file.name(), file)).iterator());
    }

    @Override
    public FileStatus getFileStatus(String path) throws IOException {
        return status(path, locate(path).stat().orElseThrow(() -> new FileNotFoundException(path)));
    }

    private static FileStatus status(String path, FileInfo file) {
        return FileStatus.of(path, file.sizeBytes(), file.modified().toEpochMilli());
    }

    @Override
    public String resolvePath(String path) {
        return path;
    }

    @Override
    public boolean mkdirs(String path) {
        // Writing a file makes its folders.
        return true;
    }

    @Override
    public InputFile newInputFile(String path, long size) {
        return new FileToRead(path, locate(path));
    }

    @Override
    public OutputFile newOutputFile(String path) {
        return new FileToWrite(path, locate(path));
    }

    @Override
    public boolean delete(String path) throws IOException {
        locate(path).delete();
        return true;
    }

    @Override
    public Optional<String> getConf(String key) {
        return Optional.empty();
    }

    @Override
    public void copyFileAtomically(String from, String to, boolean overwrite) throws IOException {
        byte[] content = locate(from).readBytes();
        new FileToWrite(to, locate(to)).store(out -> out.write(content), overwrite);
    }

    private record FileToRead(String path, Location file) implements InputFile {
        @Override
        public long length() throws IOException {
            return file.size();
        }

        @Override
        public SeekableInputStream newStream() throws IOException {
            if (!file.exists()) {
                throw new FileNotFoundException(file.toString());
            }
            return new ChannelStream(file.openChannel());
        }
    }

    private record FileToWrite(String path, Location file) implements OutputFile {
        // Only checkpoints come this way, and they take about 200 bytes for each file of the table.
        @Override
        public PositionOutputStream create(boolean putIfAbsent) {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            return new PositionOutputStream() {
                @Override
                public long getPos() {
                    return bytes.size();
                }

                @Override
                public void write(int value) {
                    bytes.write(value);
                }

                @Override
                public void write(byte[] values, int start, int length) {
                    bytes.write(values, start, length);
                }

                @Override
                public void close() throws IOException {
                    byte[] written = bytes.toByteArray();
                    // A writer that failed closes its stream too, and half a checkpoint would break every reader.
                    if (written.length > 8
                            && new String(written, written.length - 4, 4, StandardCharsets.US_ASCII).equals("PAR1")) {
                        bytes.reset();
                        store(out -> out.write(written), !putIfAbsent);
                    }
                }
            };
        }

        @Override
        public void writeAtomically(CloseableIterator<String> lines, boolean overwrite) throws IOException {
            try (lines) {
                store(
                        out -> {
                            while (lines.hasNext()) {
                                out.write((lines.next() + "\n").getBytes(StandardCharsets.UTF_8));
                            }
                        },
                        overwrite);
            }
        }

        void store(Location.Content content, boolean overwrite) throws IOException {
            if (overwrite) {
                file.replace(content);
            } else {
                file.publish(content);
            }
        }
    }

    private static final class ChannelStream extends SeekableInputStream {
        private final SeekableByteChannel channel;

        ChannelStream(SeekableByteChannel channel) {
            this.channel = channel;
        }

        @Override
        public long getPos() throws IOException {
            return channel.position();
        }

        @Override
        public void seek(long position) throws IOException {
            channel.position(position);
        }

        @Override
        public void readFully(byte[] bytes, int start, int length) throws IOException {
            IOUtils.readFully(this, bytes, start, length);
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return readNBytes(one, 0, 1) == 1 ? one[0] & 0xFF : -1;
        }

        @Override
        public int read(byte[] bytes, int start, int length) throws IOException {
            return channel.read(ByteBuffer.wrap(bytes, start, length));
        }

        @Override
        public void close() throws IOException {
            channel.close();
        }
    }
}
