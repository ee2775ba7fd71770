package dev.autoload.source.jdbc;

/** A value that its column's type cannot hold as it is. */
final class Unfit extends RuntimeException {
    private static final long serialVersionUID = 1;

    Unfit() {
        super(null, null, false, false);
    }
}
