package dev.autoload.target.sql;

import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The tag in a table's comment, such as {@code [autoload 3f9c02ab]}, that tells it from a later table of its name. */
public final class IdentityStamp {
    private static final Pattern STAMP = Pattern.compile(" ?\\[autoload (\\p{XDigit}{8})]");

    private IdentityStamp() {}

    static String newIdentity() {
        return UUID.randomUUID().toString().substring(0, 8);
    }

    static String put(String comment, String identity) {
        return (STAMP.matcher(comment).replaceAll("") + " [autoload " + identity + "]").strip();
    }

    /** Returns the identity in a comment, or an empty text if it has none. */
    public static String in(String comment) {
        Matcher stamp = STAMP.matcher(comment);
        return stamp.find() ? stamp.group(1) : "";
    }
}
