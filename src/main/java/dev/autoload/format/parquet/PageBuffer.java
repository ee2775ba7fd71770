package dev.autoload.format.parquet;

/** Gives the arrays that pages are read into. Some writers make pages of megabytes, which are costly to collect. */
final class PageBuffer {
    /** Gives a new array of the exact size each time, for a reader that keeps its pages. */
    static final PageBuffer NEVER_REUSED = new PageBuffer(false);

    /** A reused array has so many bytes after the page, so that a short value can be copied as whole words. */
    static final int SLACK_BYTES = 2 * Long.BYTES;

    private final boolean isReused;
    private byte[] bytes = new byte[0];

    private PageBuffer(boolean isReused) {
        this.isReused = isReused;
    }

    static PageBuffer reused() {
        return new PageBuffer(true);
    }

    boolean isReused() {
        return isReused;
    }

    byte[] withRoomFor(int size) {
        if (!isReused) {
            return new byte[size];
        }
        if (bytes.length - SLACK_BYTES < size) {
            bytes = new byte[Math.max(size, size + size / 16 + SLACK_BYTES)];
        }
        return bytes;
    }

    /** Returns the array that a reused buffer gave last. */
    byte[] current() {
        return bytes;
    }
}
