package dev.autoload.source.singer;

/** Says what is wrong with a message, as the rest of a sentence about it. It quotes no data. */
final class Malformed extends Exception {
    private static final long serialVersionUID = 1;

    Malformed(String predicate) {
        super(predicate);
    }
}
