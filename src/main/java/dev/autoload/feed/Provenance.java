package dev.autoload.feed;

import dev.autoload.arrival.WaitingFile;
import dev.autoload.intake.FileFacts;
import dev.autoload.io.Hashes;
import dev.autoload.io.Location;
import java.time.Instant;
import org.apache.commons.io.function.IOSupplier;

/**
 * Tells which delivered file some records are from. Corrected rows count as coming from the file that they correct.
 *
 * @param name its facts, in which only the names count
 * @param loaded when its first batch started
 * @param hash of its bytes, which may have to be read or waited for
 */
public record Provenance(FileFacts name, Instant loaded, IOSupplier<String> hash, IOSupplier<Location> content) {
    static Provenance of(WaitingFile file, Instant loaded) {
        FileFacts name = new FileFacts(
                0,
                file.landed().path(),
                file.lineageName(),
                file.member() == null ? null : file.member().path(),
                file.sheet(),
                "",
                0,
                file.modified());
        return new Provenance(
                name,
                loaded,
                () -> file.member() == null ? file.arrival().hash() : Hashes.of(file.content()),
                file::content);
    }
}
