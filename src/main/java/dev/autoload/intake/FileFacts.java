package dev.autoload.intake;

import dev.autoload.landing.FileName;
import dev.autoload.landing.Router;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Holds what is known of a file without reading its records.
 *
 * @param delivery equal for the members and sheets of one landed file, and for no others
 * @param path of the landed file, under its domain's folder
 * @param name as the column {@code _file} has it
 * @param member its path in an archive
 * @param modified when the landed file was last written
 */
public record FileFacts(
        long delivery,
        String path,
        String name,
        @Nullable String member,
        @Nullable String sheet,
        String hash,
        long sizeBytes,
        Instant modified) {
    /** Returns the path without the table's own folder. */
    String landedName() {
        return Router.nameOf(path).toString();
    }

    /** Returns the name that the conditions of an adaptive strategy see, in which a member has its archive's suffix. */
    String nameForConditions() {
        FileName landed = FileName.of(landedName());
        return (member == null ? landed : FileName.of(member).inArchive(landed)).withoutFolder();
    }
}
