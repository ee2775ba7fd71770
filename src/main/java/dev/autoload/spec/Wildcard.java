package dev.autoload.spec;

import java.io.Serializable;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Matches the shell's {@code *}, {@code ?}, {@code [abc]} and {@code [!abc]}. A backslash escapes them. */
public record Wildcard(String text, Pattern regex) implements Serializable {
    public static Wildcard of(String text) {
        StringBuilder regex = new StringBuilder();
        int[] points = text.codePoints().toArray();
        for (int i = 0; i < points.length; i++) {
            int setEnd = points[i] == '[' ? endOfSet(points, i) : -1;
            if (points[i] == '*') {
                regex.append(".*");
            } else if (points[i] == '?') {
                regex.append('.');
            } else if (setEnd > 0) {
                regex.append(set(points, i + 1, setEnd));
                i = setEnd;
            } else {
                regex.append(plain(points[points[i] == '\\' && i + 1 < points.length ? ++i : i]));
            }
        }
        return new Wildcard(text, Pattern.compile(regex.toString(), Pattern.DOTALL));
    }

    public static String escape(String name) {
        return name.replaceAll("[*?\\[\\\\]", "\\\\$0");
    }

    /** Returns whether it matches one name only. */
    public boolean isPlain() {
        return text.replaceAll("\\\\.", "").chars().noneMatch(c -> c == '*' || c == '?' || c == '[');
    }

    public boolean matches(String name) {
        return regex.matcher(name).matches();
    }

    @Override
    public String toString() {
        return text;
    }

    private static int endOfSet(int[] points, int opening) {
        int first = opening + (opening + 1 < points.length && points[opening + 1] == '!' ? 2 : 1);
        return IntStream.range(first + 1, points.length)
                .filter(i -> points[i] == ']')
                .findFirst()
                .orElse(-1);
    }

    private static String set(int[] points, int start, int end) {
        boolean negated = points[start] == '!';
        StringBuilder set = new StringBuilder(negated ? "[^" : "[");
        for (int i = negated ? start + 1 : start; i < end; i++) {
            set.append(plain(points[i]));
            if (i + 2 < end && points[i + 1] == '-' && points[i] <= points[i + 2]) {
                set.append('-').append(plain(points[i + 2]));
                i += 2;
            }
        }
        return set.append(']').toString();
    }

    private static String plain(int point) {
        return "\\x{" + Integer.toHexString(point) + "}";
    }
}
