package dev.autoload.source.singer;

import java.util.Optional;
import java.util.Set;

/**
 * Finds the records that must not land before the tap has said more, or has succeeded.
 *
 * @param landedTargets the tables that this extract has landed in so far
 */
record RecordHolds(Bookmarks bookmarks, TableNotes notes, Set<String> landedTargets) {
    enum Reason {
        UNFINISHED_SNAPSHOT("a part of them must not replace its table"),
        NO_VERSION("its batches had no version yet");

        final String words;

        Reason(String words) {
            this.words = words;
        }
    }

    /** Returns why the stream's records under this heading have to wait, or nothing when they can land. */
    Optional<Reason> reason(TapStream stream, Heading heading, boolean hasTapFailed) {
        boolean hasTable = notes.knows(stream.target());
        boolean hasEarlierRows = hasTable && !landedTargets.contains(stream.target());
        if (heading.key().isEmpty() && hasEarlierRows && bookmarks.isSnapshot(stream)) {
            return Optional.of(Reason.UNFINISHED_SNAPSHOT);
        }
        if (!heading.awaitsVersion() || stream.activated() != TapStream.NO_VERSION) {
            return Optional.empty();
        }
        // No activation removes a row without a version. But a tap activates late only what it sends whole, and the
        // first extract of an incremental stream may need several tries to get through.
        boolean mayGetVersion = notes.activeVersion(stream.target()) != TapStream.NO_VERSION
                || (!hasTable && !(hasTapFailed && isIncremental(stream)));
        return mayGetVersion ? Optional.of(Reason.NO_VERSION) : Optional.empty();
    }

    private static boolean isIncremental(TapStream stream) {
        return stream.rules().isIncremental()
                || (!stream.cursor().isEmpty() && !stream.rules().isAlwaysSentWhole());
    }
}
