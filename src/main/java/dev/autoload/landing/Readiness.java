package dev.autoload.landing;

import dev.autoload.io.FileInfo;
import dev.autoload.io.Location;
import dev.autoload.io.Sleep;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;

/** Tells whether whoever writes a file has finished: by a marker file, or by the file staying as it is. */
public final class Readiness {
    private static final Duration WAITED_OUT = Duration.ofSeconds(1);

    private Readiness() {}

    /** Returns the files that have been still for their {@code settleSeconds}, waiting up to a second. */
    public static List<Landed> settled(List<Landed> files, ToIntFunction<Landed> settleSeconds) throws IOException {
        Instant now = Instant.now();
        List<Landed> settled = new ArrayList<>();
        List<Landed> watched = new ArrayList<>();
        Duration longest = Duration.ZERO;
        for (Landed file : files) {
            Duration needed = Duration.ofSeconds(settleSeconds.applyAsInt(file));
            Duration age = Duration.between(file.info().modified(), now);
            if (needed.isZero() || age.compareTo(needed) >= 0) {
                settled.add(file);
            } else if (needed.compareTo(WAITED_OUT) <= 0 || age.plus(WAITED_OUT).isNegative()) {
                // A time in the future, from another machine's clock, says nothing: only watching the file does.
                Duration left = age.isNegative() ? WAITED_OUT : needed.minus(age);
                longest = left.compareTo(longest) > 0 ? left : longest;
                watched.add(file);
            }
        }
        Sleep.of(longest);
        for (Landed file : watched) {
            if (isUnchanged(file.info(), file.location())) {
                settled.add(file);
            }
        }
        return settled;
    }

    /** Returns whether the file, now at the given place, still has the size and time that it was listed with. */
    public static boolean isUnchanged(FileInfo listed, Location now) throws IOException {
        return now.stat()
                .filter(found -> found.sizeBytes() == listed.sizeBytes())
                // Outside a local disk a move is a copy, with a new time.
                .filter(found -> now.localPath().isEmpty()
                        || listed.location().localPath().isEmpty()
                        || found.modified().toEpochMilli() == listed.modified().toEpochMilli())
                .isPresent();
    }

    /** Returns the marker that says that the file is complete, if it has come. */
    public static Optional<Location> marker(Landed file, String ack) throws IOException {
        FileName name = FileName.of(file.location().name());
        String bare = name.stem() + name.suffix() + name.copyMark();
        for (String stem : new LinkedHashSet<>(List.of(bare, bare + name.extension(), name.toString()))) {
            Location marker = file.location().parent().resolve(stem + "." + ack);
            if (marker.exists()) {
                return Optional.of(marker);
            }
        }
        return Optional.empty();
    }
}
