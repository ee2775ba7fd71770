package dev.autoload.target;

/** A target whose first commit in a process is slow, and that can prepare for it while the files are being read. */
public interface Warmable {
    /** Returns at once. Whatever it starts has ended by the time that the target is closed. */
    void warmUp(long largestFileBytes);
}
