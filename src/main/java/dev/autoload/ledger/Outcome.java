package dev.autoload.ledger;

/** Tells what became of a file. The names are the values of {@code outcome} in {@code audit.audit}. */
public enum Outcome {
    /** It is in a batch that has no result yet. */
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
