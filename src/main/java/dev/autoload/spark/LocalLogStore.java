package dev.autoload.spark;

import dev.autoload.io.Location;
import dev.autoload.problem.ErrorCode;
import io.delta.storage.HadoopFileSystemLogStore;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Iterator;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;

/**
 * Writes the commits of SQL statements as loads write theirs: durably, and never over another. Every commit passes here,
 * so this is also where one is refused that would put a table out of the reach of loads and of other readers.
 */
public final class LocalLogStore extends HadoopFileSystemLogStore {
    private static final Pattern PORTABLE_PROTOCOL =
            Pattern.compile("\\{\"protocol\":\\{\"minReaderVersion\":1,\"minWriterVersion\":[12]}}");

    public LocalLogStore(Configuration configuration) {
        super(configuration);
    }

    static void install(SparkSession session, Location datasets) {
        session.sparkContext()
                .conf()
                .setIfMissing(
                        "spark.delta.logStore." + datasets.uri().getScheme() + ".impl", LocalLogStore.class.getName());
        // Making and checking Delta's checksums reads the whole log again, and loads write none.
        session.conf().set("spark.databricks.delta.writeChecksumFile.enabled", "false");
        session.conf().set("spark.databricks.delta.allFilesInCrc.enabled", "false");
    }

    @Override
    public void write(Path path, Iterator<String> actions, Boolean overwrite, Configuration configuration)
            throws IOException {
        Location file = Location.of(java.nio.file.Path.of(""))
                .resolveSetting(path.toString())
                .configuredBy(configuration.getValByRegex("^(fs|dfs|hadoop)\\."));
        Location.Content content = stream -> {
            OutputStream out = new BufferedOutputStream(stream);
            while (actions.hasNext()) {
                out.write((checked(actions.next()) + "\n").getBytes(StandardCharsets.UTF_8));
            }
            out.flush();
        };
        if (overwrite) {
            file.replace(content);
        } else {
            file.publish(content);
        }
    }

    private static String checked(String action) {
        if (action.startsWith("{\"protocol\"")
                && !PORTABLE_PROTOCOL.matcher(action).matches()) {
            throw ErrorCode.SQL_INVALID.exception(
                    "It would raise the table's Delta protocol past reader 1 and writer 2, and so was not applied. Do"
                            + " without CHECK constraints, generated columns, TIMESTAMP_NTZ, VARIANT and table features.");
        }
        return action;
    }

    @Override
    public Boolean isPartialWriteVisible(Path path, Configuration configuration) {
        return false;
    }
}
