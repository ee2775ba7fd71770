package dev.autoload.infer;

import dev.autoload.landing.NameParts;
import dev.autoload.landing.Period;
import dev.autoload.spec.MetadataKeys.NameDateOrder;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;

/**
 * Tells the day against which a file's two-digit years are judged.
 *
 * @param path under the domain's folder
 */
public record FileDate(String path, Instant modified) {
    /** Returns the end of the period in the file's name, or else the day on which the file was written. */
    LocalDate day() {
        Period period = NameParts.of(path).period();
        // A name whose own year has two digits is in the same doubt as the values.
        return period == null || period.grain() == Period.Grain.SHORT_YEAR
                ? LocalDate.ofInstant(modified, ZoneOffset.UTC)
                : period.under(NameDateOrder.YMD).days().last();
    }
}
