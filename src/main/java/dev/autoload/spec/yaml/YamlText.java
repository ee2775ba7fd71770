package dev.autoload.spec.yaml;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Spells any text so that YAML and the template engine give it back exactly. */
public final class YamlText {
    private static final Pattern PLAIN =
            Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_./-]*|\\d+(\\.\\d+)?%|decimal\\(\\d+,\\d+\\)");
    /** Other tools read specs too, and YAML 1.1 gives these a meaning. */
    private static final Set<String> KEYWORDS = Set.of("true", "false", "yes", "no", "on", "off", "y", "n", "null");

    private static final int COMMENT_COLUMN = 28;

    private YamlText() {}

    /** In a flow collection a comma would end a plain scalar. */
    public static String scalar(String text, boolean flow) {
        boolean plain = PLAIN.matcher(text).matches()
                && !KEYWORDS.contains(text.toLowerCase(Locale.ROOT))
                && !(flow && text.contains(","));
        return plain ? text : quoted(text);
    }

    public static String quoted(String text) {
        StringBuilder quoted = new StringBuilder("\"");
        text.codePoints().forEach(c -> quoted.append(escaped(c)));
        return quoted.append('"').toString();
    }

    private static String escaped(int c) {
        return switch (c) {
            case '"' -> "\\\"";
            case '\\' -> "\\\\";
            case '\t' -> "\\t";
            case '\n' -> "\\n";
            case '\r' -> "\\r";
            // Every template tag starts with a brace, and ends with one.
            case '{' -> "\\x7B";
            case '}' -> "\\x7D";
            default ->
                isVisible(c)
                        ? Character.toString(c)
                        : String.format(Locale.ROOT, c > 0xFFFF ? "\\U%08X" : "\\u%04X", c);
        };
    }

    public static String commented(String line, @Nullable String comment) {
        return comment == null || comment.isBlank()
                ? line
                : line + " ".repeat(Math.max(1, COMMENT_COLUMN - line.length())) + " " + comment(comment);
    }

    /** Returns a comment of one line that opens no template tag. */
    public static String comment(String text) {
        StringBuilder comment = new StringBuilder("# ");
        text.codePoints().forEach(c -> comment.appendCodePoint(isVisible(c) ? c : ' '));
        return comment.toString().replaceAll("\\{(?=[{%#])", "{ ").stripTrailing();
    }

    private static boolean isVisible(int c) {
        return switch (Character.getType(c)) {
            case Character.CONTROL,
                    Character.FORMAT,
                    Character.SURROGATE,
                    Character.PRIVATE_USE,
                    Character.UNASSIGNED,
                    Character.LINE_SEPARATOR,
                    Character.PARAGRAPH_SEPARATOR -> false;
            default -> true;
        };
    }
}
