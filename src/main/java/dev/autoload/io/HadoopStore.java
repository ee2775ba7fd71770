package dev.autoload.io;

import java.io.IOException;
import java.io.Serializable;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.UnsupportedFileSystemException;

/**
 * A bucket, or another Hadoop file system, and the settings to reach it.
 *
 * @param root such as {@code s3a://bucket}
 */
record HadoopStore(String root, Map<String, String> settings) implements Serializable {
    /** Hadoop's own cache goes by the root alone, and would hand out a client with other settings. */
    private static final Map<HadoopStore, Connected> CONNECTED = new HashMap<>();

    private record Connected(FileSystem files, StoreWrites writes) {}

    HadoopStore {
        settings = Map.copyOf(settings);
    }

    FileSystem files() throws IOException {
        return connected().files();
    }

    /** On S3 the bucket's policy says who can read a file. */
    boolean hasPermissions() {
        return !root.startsWith("s3a:");
    }

    StoreWrites writes() throws IOException {
        return connected().writes();
    }

    private Connected connected() throws IOException {
        synchronized (CONNECTED) {
            Connected connected = CONNECTED.get(this);
            if (connected == null) {
                FileSystem files = connect();
                connected =
                        new Connected(files, root.startsWith("s3a:") ? S3Writes.of(files) : new RenamingWrites(files));
                CONNECTED.put(this, connected);
            }
            return connected;
        }
    }

    private FileSystem connect() throws IOException {
        Configuration configuration = new Configuration();
        configuration.setClassLoader(HadoopStore.class.getClassLoader());
        // A run that is told to stop still finishes its commit, after Hadoop's shutdown hook would have closed this.
        configuration.setBoolean("fs.automatic.close", false);
        configuration.set("fs.s3a.buffer.dir", Scratch.folder().toString());
        HadoopSettings.DEFAULTS.forEach(configuration::set);
        settings.forEach(configuration::set);
        try {
            return FileSystem.newInstance(URI.create(root + "/"), configuration);
        } catch (UnsupportedFileSystemException | NoClassDefFoundError missing) {
            throw noConnector(missing);
        } catch (RuntimeException failure) {
            throw failure.getCause() instanceof ClassNotFoundException
                    ? noConnector(failure)
                    : new IOException(root + " cannot be opened with these Hadoop settings: " + failure, failure);
        }
    }

    private IOException noConnector(Throwable cause) {
        return new IOException(
                root + " needs a Hadoop connector that is not installed. Put its jars in lib/ext; for S3 write s3a://",
                cause);
    }

    /** The settings hold secrets. */
    @Override
    public String toString() {
        return root;
    }
}
