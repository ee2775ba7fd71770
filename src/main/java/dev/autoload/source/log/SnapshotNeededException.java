package dev.autoload.source.log;

/** A table was changed in a way of which the log has no events, so it needs a new snapshot. The message completes "since". */
final class SnapshotNeededException extends Exception {
    private final String table;

    SnapshotNeededException(String table, String why) {
        super(why);
        this.table = table;
    }

    String table() {
        return table;
    }
}
