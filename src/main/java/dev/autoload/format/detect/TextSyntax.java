package dev.autoload.format.detect;

import dev.autoload.spec.FileFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells JSON and XML from delimited text, whose first cell may well start with a bracket. */
final class TextSyntax {
    private static final String SEPARATORS = ",;|\t";
    private static final int SAMPLED_LINES = 50;
    private static final Pattern COMMENT_LINES = Pattern.compile("^(?:(?:#|//|``).*+\\s*+){0,50}+");

    private TextSyntax() {}

    /** The expected format, which the spec or the extension gives, decides what the text leaves open. */
    static FileFormat of(String head, @Nullable FileFormat expected) {
        String text = head.stripLeading();
        boolean jsonExpected = expected == FileFormat.JSON || expected == FileFormat.JSON_ARRAY;
        if (text.startsWith("<") && Markup.isXml(text, expected == FileFormat.XML)) {
            return FileFormat.XML;
        }
        // A server's warning ahead of the document makes it broken XML, not a table.
        if (expected == FileFormat.XML && text.contains("\n<?xml ")) {
            return FileFormat.XML;
        }
        if (text.startsWith("-----BEGIN PGP MESSAGE")) {
            throw Signatures.unsupported("encrypted with PGP", "Decrypt it first.");
        }
        String document = jsonExpected ? COMMENT_LINES.matcher(text).replaceFirst("") : text;
        return hasJsonLines(text, jsonExpected) || opensAsJson(document, jsonExpected)
                ? FileFormat.JSON
                : FileFormat.DSV;
    }

    // The first line may be the broken one.
    private static boolean hasJsonLines(String text, boolean expected) {
        List<String> lines = text.lines()
                .map(String::trim)
                .filter(line -> !line.isEmpty())
                .limit(SAMPLED_LINES)
                .toList();
        if (expected) {
            return lines.stream().anyMatch(line -> line.equals("{") || (opensObject(line) && !isFirstCell(line)));
        }
        long objects = lines.stream()
                .filter(line -> line.endsWith("}") && opensObject(line) && !isFirstCell(line))
                .count();
        return objects * 2 > lines.size() && !isOneColumnName(lines.get(0));
    }

    private static boolean isOneColumnName(String line) {
        return line.chars().allMatch(c -> Character.isLetterOrDigit(c) || c == '_');
    }

    private static boolean opensAsJson(String text, boolean expected) {
        if (!(text.startsWith("{") || text.startsWith("[")) || isFirstCell(text)) {
            return false;
        }
        String inside = text.substring(1).stripLeading();
        return expected
                || opensObject(text)
                || restOfLine(text, 0).strip().length() == 1
                || (text.startsWith("[")
                        && (opensObject(inside) || inside.strip().equals("]")));
    }

    private static boolean opensObject(String text) {
        if (!text.startsWith("{")) {
            return false;
        }
        String inside = text.substring(1).stripLeading();
        return inside.startsWith("\"") || inside.startsWith("}");
    }

    /** Returns whether the opening bracket is closed on its line, and a separator and another cell follow. */
    private static boolean isFirstCell(String text) {
        int depth = 0;
        boolean quoted = false;
        for (int i = 0; i < text.length() && text.charAt(i) != '\n' && text.charAt(i) != '\r'; i++) {
            char c = text.charAt(i);
            if (c == '"') {
                quoted = !quoted;
            } else if (quoted) {
                i += c == '\\' ? 1 : 0;
            } else if (c == '{' || c == '[') {
                depth++;
            } else if ((c == '}' || c == ']') && --depth == 0) {
                return startsAnotherCell(restOfLine(text, i + 1));
            }
        }
        return false;
    }

    private static boolean startsAnotherCell(String rest) {
        for (int i = 0; i < rest.length() && "{}[]\"".indexOf(rest.charAt(i)) < 0; i++) {
            if (SEPARATORS.indexOf(rest.charAt(i)) >= 0) {
                String next = rest.substring(i + 1).strip();
                return !next.isEmpty() && !opensObject(next);
            }
        }
        return false;
    }

    private static String restOfLine(String text, int from) {
        return text.substring(from).lines().findFirst().orElse("");
    }

    private static final class Markup {
        private static final Pattern HTML = Pattern.compile(
                "(?:<\\?xml[^>]*+>\\s*+)?+(?:<!--.{0,2000}?-->\\s*+){0,5}+"
                        + "(?:<!doctype\\s+html|<html[\\s>]|<meta\\s+(?:http-equiv|charset)"
                        + "|<table[^>]*+>\\s*+<(?:thead|tbody|tr)[\\s>].{0,500}?<t[dh][\\s>])",
                Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
        private static final Pattern FIRST_TAG = Pattern.compile("<([^\\s\\d<>/,;|=.-][^\\s<>/,;|]*+)[^<>]*+>");

        static boolean isXml(String text, boolean expected) {
            if (HTML.matcher(text).lookingAt()) {
                throw Signatures.unsupported(
                        "a web page (HTML)",
                        "A download may have saved an error or sign-in page: fetch it again, or save its table as CSV.");
            }
            if (text.startsWith("<?") && text.contains("<?mso-application progid=\"Excel.Sheet\"")) {
                throw Signatures.unsupported("an Excel 2003 XML workbook", "Save it as .xlsx or CSV.");
            }
            if (text.startsWith("<?xml") || text.startsWith("<!--") || text.startsWith("<!DOCTYPE")) {
                return true;
            }
            Matcher tag = FIRST_TAG.matcher(text);
            if (!tag.lookingAt()) {
                return expected;
            }
            String line = restOfLine(text, 0).strip();
            String closing = "</" + tag.group(1) + ">";
            int closed = line.lastIndexOf(closing);
            String after = restOfLine(text, closed < 0 ? tag.end() : closed + closing.length());
            boolean closesTags = text.contains("</") || text.contains("/>");
            boolean indented = closesTags && after.strip().startsWith("<");
            if (!indented && !after.isBlank() && SEPARATORS.indexOf(after.charAt(0)) >= 0) {
                return false;
            }
            String inside = text.substring(tag.end()).strip();
            return expected || (closesTags && (inside.isEmpty() || inside.startsWith("<")));
        }
    }
}
