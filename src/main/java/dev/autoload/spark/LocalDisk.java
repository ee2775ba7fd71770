package dev.autoload.spark;

import dev.autoload.io.Location;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.spark.sql.SparkSession;

/**
 * The local disk for Spark SQL. Hadoop's own puts a checksum file beside each file, starts {@code chmod} for each, and
 * syncs none, so that a commit could outlive its data in a power cut.
 */
public final class LocalDisk extends RawLocalFileSystem {
    static void install(SparkSession session) {
        session.conf().set("fs.file.impl", LocalDisk.class.getName());
        // Hadoop caches by scheme alone, and may hold its own already.
        session.conf().set("fs.file.impl.disable.cache", "true");
        // Past this many paths Spark would start a task for each, to ask a local disk for a file's size.
        if (session.sparkContext().isLocal()) {
            session.conf().set("spark.sql.sources.parallelPartitionDiscovery.threshold", Integer.MAX_VALUE);
        }
    }

    /** Returns the path as Spark takes it, which is not percent-encoded. */
    static String pathOf(Location location) {
        return new Path(location.uri()).toString();
    }

    @Override
    public String getScheme() {
        return "file";
    }

    @Override
    protected OutputStream createOutputStreamWithMode(Path path, boolean append, FsPermission permission)
            throws IOException {
        return new FileOutputStream(pathToFile(path), append) {
            @Override
            public void close() throws IOException {
                try {
                    if (getFD().valid()) {
                        getFD().sync();
                    }
                } finally {
                    super.close();
                }
            }
        };
    }

    @Override
    protected boolean mkOneDirWithMode(Path path, File folder, FsPermission permission) {
        return folder.mkdir();
    }

    /** The user's umask decides, as for every other file of ours. */
    @Override
    public void setPermission(Path path, FsPermission permission) {}
}
