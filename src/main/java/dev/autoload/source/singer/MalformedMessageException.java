package dev.autoload.source.singer;

/** Says what is wrong with a message, as the rest of a sentence about it. It quotes no data. */
final class MalformedMessageException extends Exception {
    MalformedMessageException(String predicate) {
        super(predicate);
    }
}
