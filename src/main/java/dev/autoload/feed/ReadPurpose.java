package dev.autoload.feed;

/** Why a batch's feeds are read. */
public enum ReadPurpose {
    /** They are new files, all of one strategy, and may evolve the spec. */
    LOAD,
    /** They are corrections, or files that are read again, all of one strategy. The spec stays as it is. */
    CORRECT,
    /** They are the table's whole history, so the result needs no merge. The spec stays as it is. */
    AFRESH
}
