package dev.autoload.intake;

import dev.autoload.landing.FileName;
import dev.autoload.landing.Router;
import java.time.Instant;
import java.util.List;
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

    /** Returns the names by which a table's pattern may have chosen the file, its own first. */
    public List<String> routedNames() {
        String own = member == null ? path : member;
        return List.of(own, FileName.of(own).withoutFolder(), nameForConditions(), landedName(), name);
    }

    /** Returns the name that the conditions of an adaptive strategy see, in which a member has its archive's suffix. */
    String nameForConditions() {
        FileName landed = FileName.of(landedName());
        return (member == null ? landed : FileName.of(member).inArchive(landed)).withoutFolder();
    }
}
