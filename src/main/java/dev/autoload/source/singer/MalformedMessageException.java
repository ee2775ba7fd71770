package dev.autoload.source.singer;

/** Says what is wrong with a message, as the rest of a sentence about it. It quotes no data. */
final class MalformedMessageException extends Exception {
    private static final long serialVersionUID = 1;

    MalformedMessageException(String predicate) {
        super(predicate);
    }
}
