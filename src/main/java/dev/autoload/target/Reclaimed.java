package dev.autoload.target;

/** How many files or rows a piece of upkeep took away, or would, and the bytes of those files. */
public record Reclaimed(long count, long bytes) {
    public static final Reclaimed NOTHING = new Reclaimed(0, 0);

    public Reclaimed plus(long sizeBytes) {
        return new Reclaimed(count + 1, bytes + sizeBytes);
    }
}
