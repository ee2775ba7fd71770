package dev.autoload.spec;

import java.io.Serializable;

/** Tells what is stored in place of a clear value. Null stays null. */
public sealed interface Privacy extends Serializable {
    Privacy NONE = new None();

    record None() implements Privacy {
        // These are written out for the reason that TableId gives.
        @Override
        public boolean equals(Object other) {
            return other instanceof None;
        }

        @Override
        public int hashCode() {
            return 0;
        }
    }

    /** Stores the lower-case hex digest of the UTF-8 text. {@code MessageDigest} knows the algorithm by this name. */
    record Digest(String algorithm) implements Privacy {}

    record Hide(String replacement) implements Privacy {}

    /** {@code Ada King} gives {@code A.K.} */
    record Initials() implements Privacy {}

    /** Keeps the first and last characters, around {@code count} times the mask. */
    record Mask(char mask, int count, int keepLeft, int keepRight) implements Privacy {}

    /** Replaces the part before {@code @} with its {@link Digest}. */
    record Email(String algorithm) implements Privacy {}

    /** Sets the last groups of an address of IP version 4 or 6 to zero. */
    record IpAddress(int version, int zeroedGroups) implements Privacy {}

    /** Moves the number at random by up to this share, and cuts it to a whole number if {@code whole}. */
    record Approximate(int percent, boolean whole) implements Privacy {}

    record RandomNumber(long least, long bound, boolean whole) implements Privacy {}

    /** Stores the result of a Spark SQL expression over final names, cast to the column's type. */
    record Sql(String expression) implements Privacy {}
}
