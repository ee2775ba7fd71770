package dev.autoload.spec;

import dev.autoload.io.Location;
import dev.autoload.problem.Problem;
import dev.autoload.spec.setting.Settings;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Represents a group of tables, and the files that feed them.
 *
 * @param name also that of its folder in each area
 * @param target after {@code rename}
 * @param folder of its specs, which need not exist
 * @param metadata its own over the application's
 * @param directory a further folder that its files land in, which other domains may share
 * @param tables those whose specs are sound, by name
 * @param problem a fault in its {@code _config.sl.yml}, which makes all of its tables broken
 */
public record Domain(
        String name,
        String target,
        Location folder,
        Settings metadata,
        @Nullable Location directory,
        boolean inferNewTables,
        List<TableSpec> tables,
        List<BrokenTable> brokenTables,
        @Nullable Problem problem) {
    /** Represents a table whose files must wait. The pattern is null when it has none, or when that cannot be told. */
    public record BrokenTable(TableId id, @Nullable Pattern pattern, Problem problem) {}

    public Domain {
        tables = List.copyOf(tables);
        brokenTables = List.copyOf(brokenTables);
    }

    /** Returns the extension, without its dot, of the marker that a file waits for. */
    public Optional<String> ack() {
        return metadata.find(MetadataKeys.ACK);
    }

    public Domain withTables(List<TableSpec> sound, List<BrokenTable> broken) {
        return new Domain(name, target, folder, metadata, directory, inferNewTables, sound, broken, problem);
    }
}
