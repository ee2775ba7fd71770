package dev.autoload.spec;

import java.io.Serializable;

/** What is stored in place of a clear value. Null stays null. */
public sealed interface Privacy extends Serializable {
    Privacy NONE = new None();

    /** The value itself. */
    record None() implements Privacy {
        // Written out for the reason that TableId gives.
        @Override
        public boolean equals(Object other) {
            return other instanceof None;
        }

        @Override
        public int hashCode() {
            return 0;
        }
    }

    /** The lower-case hex digest of the UTF-8 text. The algorithm is named as {@code MessageDigest} knows it. */
    record Digest(String algorithm) implements Privacy {}

    /** This text, whatever the value. */
    record Hide(String replacement) implements Privacy {}

    /** {@code Ada King} gives {@code A.K.} */
    record Initials() implements Privacy {}

    /** The first and last characters, around {@code count} times the mask. */
    record Mask(char mask, int count, int keepLeft, int keepRight) implements Privacy {}

    /** An address with a {@link Digest} of the part before {@code @}. */
    record Email(String algorithm) implements Privacy {}

    /** An address of IP version 4 or 6 with its last groups set to zero. */
    record IpAddress(int version, int zeroedGroups) implements Privacy {}

    /** The number moved at random by up to this share, and cut to a whole number if {@code whole}. */
    record Approximate(int percent, boolean whole) implements Privacy {}

    /** A random number from {@code least} up to, and without, {@code bound}. */
    record RandomNumber(long least, long bound, boolean whole) implements Privacy {}

    /** A Spark SQL expression over final names, cast to the column's type. */
    record Sql(String expression) implements Privacy {}
}
