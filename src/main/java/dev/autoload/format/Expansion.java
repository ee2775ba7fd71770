package dev.autoload.format;

import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;

/** The rule of {@code maxExpansion}. */
public final class Expansion {
    private Expansion() {}

    /** Fails the file when so few stored bytes have given so much content. */
    public static void check(long contentBytes, long storedBytes, Limits limits) {
        if (contentBytes > Limits.FREE_EXPANSION_BYTES && contentBytes > (double) storedBytes * limits.maxExpansion()) {
            throw new AutoloadException(
                    ErrorCode.FILE_LIMIT_EXCEEDED,
                    "The file expands to over 1 GB and more than " + limits.maxExpansion()
                            + " times its size. If you trust it, raise `maxExpansion`.");
        }
    }
}
