package dev.autoload.source.jdbc;

/** Is thrown for a value that its column's type cannot hold unchanged. */
final class UnfitValueException extends RuntimeException {
    UnfitValueException() {
        super(null, null, false, false);
    }
}
