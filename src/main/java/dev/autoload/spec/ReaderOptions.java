package dev.autoload.spec;

/** Folds Spark's reader options into the metadata keys that mean the same. */
final class ReaderOptions {
    static final String NAMES = "`sep`, `delimiter`, `header`, `quote`, `escape`, `encoding`, `charset`, `nullValue`,"
            + " `dateFormat`, `timestampFormat`, `timeZone`, `rowTag`, `skipRows`";

    private ReaderOptions() {}
}
