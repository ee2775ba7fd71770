package dev.autoload.ledger;

/** What became of a file's rows. */
public record RowCounts(long read, long accepted, long rejected, long filtered) {
    public static final RowCounts NONE = new RowCounts(0, 0, 0, 0);

    public RowCounts plus(RowCounts other) {
        return new RowCounts(
                read + other.read, accepted + other.accepted, rejected + other.rejected, filtered + other.filtered);
    }
}
