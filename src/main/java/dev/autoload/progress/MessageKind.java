package dev.autoload.progress;

import dev.autoload.problem.Words;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reduces a message to what it says of every file alike, so that those which differ only in detail can be counted. */
public final class MessageKind {
    /**
     * Matches an example value, which is quoted at the start of a reason; any other quoted word, which is a name; the names
     * of sheets or of a file; and a number with the plural that it causes.
     */
    private static final Pattern DETAIL = Pattern.compile("(?<value>(?<=: )'.*?'(?!\\w))"
            + "|sheet '.*'"
            + "|(?<name>(?<!\\w)'.*?'(?!\\w)|`[^`]*`)"
            + "|(?<!\\S)\\S+\\.[a-z]{2,8}(?!\\w)"
            + "|(?<![a-z_\\d])\\d[\\d,.]*(?:(?<noun> [a-z]+?)s?\\b)?"
            + "|the first (?=on line)");

    private MessageKind() {}

    /** Returns the kind of a message about a file. Lines after the first hold advice, and do not count. */
    public static String of(String message) {
        return reduce(message, false);
    }

    /** Returns the kind of a message that is not about a file. Its quoted words are names, so they stay. */
    static String keepingQuotes(String message) {
        return reduce(message, true);
    }

    /** Returns the message that stands for all of its kind. */
    public static String withCount(String example, long fileCount) {
        return example + "\nThis is the first of " + Words.count(fileCount, "file")
                + " with such a message. --verbose shows each.";
    }

    private static String reduce(String message, boolean keepsQuotes) {
        Matcher detail = DETAIL.matcher(message.lines().findFirst().orElse(""));
        return detail.replaceAll(found -> {
            boolean isKept = detail.group("name") != null || (keepsQuotes && detail.group("value") != null);
            String noun = detail.group("noun");
            return isKept ? "$0" : noun == null ? "" : noun;
        });
    }
}
