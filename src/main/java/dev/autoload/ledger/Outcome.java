package dev.autoload.ledger;

/** What became of a file. The names are the values of {@code outcome} in {@code audit.audit}. */
public enum Outcome {
    /** In a batch that has no result yet. */
    PENDING,
    LOADED,
    DUPLICATE,
    /** A newer snapshot or version of it is loaded. */
    SUPERSEDED,
    NO_DATA,
    FAILED,
    DISMISSED,
    UNLOADED
}
