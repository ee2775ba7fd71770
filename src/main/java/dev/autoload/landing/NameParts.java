package dev.autoload.landing;

import dev.autoload.io.Recent;
import dev.autoload.type.Names;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a file's name says, however it is spelt.
 *
 * @param subject the words that are left, which name the table
 * @param part the numbers and job ids that tell a period's files apart, parted by spaces
 * @param isPiece whether the part says that the file is one piece of a whole, where a counter would say the next one
 * @param version 0 when the name gives none
 */
public record NameParts(String subject, @Nullable Period period, String part, boolean isPiece, long version) {
    private static final String GAP = "[_. -]";
    private static final String UUID = "\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}(?:" + GAP + "c\\d{3})?";
    private static final String HEX = "(?=\\d*[a-f])(?=[a-f]*\\d)\\p{XDigit}";
    private static final String N_OF_M = "(?:part" + GAP + "?)?\\d+" + GAP + "?of" + GAP + "?\\d+";

    private static final Pattern PIECE = atEnd(UUID + "|" + HEX + "{8,}|" + N_OF_M);
    /** After a date, less is needed to take a word for a job id. */
    private static final Pattern PIECE_AFTER_DATE =
            atEnd(UUID + "|" + HEX + "{6,}|[a-f]{8,}|" + N_OF_M + "|(?:p|pt|run|job|batch|seq)" + GAP + "?\\d+");

    private static final Pattern VERSION = atEnd("(?:v|ver|version|rev)" + GAP + "?(\\d{1,9})");
    private static final Pattern COPY = atEnd("copy(?: \\d+)?");
    private static final Pattern FROM = atEnd("from" + GAP + "*");
    private static final Pattern LONG_ID = Pattern.compile(UUID + "|" + HEX + "{16,}", Pattern.CASE_INSENSITIVE);
    private static final Pattern EDGES = Pattern.compile("^[_. ()\\[\\]-]+|[_. (\\[-]+$");
    private static final Pattern PART_GAPS = Pattern.compile("part|[_. :()\\[\\]-]");
    private static final Pattern LEADING_ZEROS = Pattern.compile("^0+(?=\\d+$)");
    private static final Pattern FOLDER_KEYS = Pattern.compile("[^/=]*=");

    private static final Recent<NameParts> PARSED = new Recent<>(NameParts::parse);

    private static Pattern atEnd(String regex) {
        return Pattern.compile("(?:^|" + GAP + "+)(?:" + regex + ")\\z", Pattern.CASE_INSENSITIVE);
    }

    /** A name without a date takes that of its folders, such as {@code 2024/03/01/} or {@code day=2024-03-01/}. */
    public static NameParts of(String path) {
        return PARSED.of(path);
    }

    /** For a file of this table. A date that is part of the table's own name is no period. */
    public static NameParts of(String path, String table) {
        NameParts parts = of(path);
        FileName name = FileName.of(path);
        if (parts.subject.equals(name.stem())
                || parts.table().equals(table)
                || !name.table().equals(Names.snakeCase(table))) {
            return parts;
        }
        NameParts rest = of(name.folder() + "x" + name.suffix() + name.copyMark() + name.extension());
        return new NameParts(name.stem(), rest.period, rest.part, rest.isPiece, rest.version);
    }

    private static NameParts parse(String path) {
        FileName name = FileName.of(path);
        String text = name.stem() + name.suffix() + name.versionMark();
        Matcher version = VERSION.matcher(text);
        Matcher copy = COPY.matcher(text);
        NameParts parts = split(text, 0);
        if (version.find()) {
            parts = orElse(split(text.substring(0, version.start()), Long.parseLong(version.group(1))), parts);
        } else if (copy.find()) {
            parts = orElse(split(text.substring(0, copy.start()), 0), parts);
        }
        boolean isDated = parts.period != null && parts.period.grain() != Period.Grain.NUMBER;
        if (isDated || name.folder().isEmpty()) {
            return parts;
        }
        NameParts undated = parts.period == null ? parts : undated(text, 0);
        return DatedText.in(FOLDER_KEYS.matcher(name.folder()).replaceAll(""))
                .map(date ->
                        new NameParts(undated.subject, date.period(), undated.part, undated.isPiece, undated.version))
                .orElse(parts);
    }

    /** A version or a copy is one of something: {@code sales_v2} and {@code marketing copy} are tables. */
    private static NameParts orElse(NameParts marked, NameParts whole) {
        return marked.isPlain() ? whole : marked;
    }

    private static NameParts split(String text, long version) {
        String withoutIds =
                LONG_ID.matcher(text).replaceAll(id -> "x".repeat(id.group().length()));
        Optional<DatedText> found = DatedText.in(withoutIds);
        if (found.isEmpty()) {
            return undated(text, version);
        }
        DatedText date = found.get();
        String before = trimmed(FROM.matcher(text.substring(0, date.start())).replaceFirst(""));
        String after = text.substring(date.end());
        int beforeEnd = partStart(before, PIECE);
        int afterEnd = partStart(after, PIECE_AFTER_DATE);
        String words = trimmed(after.substring(0, afterEnd));
        String part = before.substring(beforeEnd) + " " + after.substring(afterEnd);
        return new NameParts(
                beforeEnd == 0 || words.isEmpty()
                        ? before.substring(0, beforeEnd) + words
                        : before.substring(0, beforeEnd) + "_" + words,
                date.period(),
                canonical(part),
                !part.isBlank(),
                version);
    }

    private static NameParts undated(String text, long version) {
        int end = partStart(text, PIECE);
        String part = text.substring(end);
        return new NameParts(
                text.substring(0, end), null, canonical(part), part.chars().anyMatch(Character::isLetter), version);
    }

    /** Where the numbers and ids at the end of the text begin. */
    private static int partStart(String text, Pattern piece) {
        if (text.isEmpty()) {
            return 0;
        }
        Matcher found = piece.matcher(text);
        int start = found.find() ? found.start() : FileName.partsStart(text, text.length());
        return start == text.length() ? start : partStart(text.substring(0, start), piece);
    }

    private static String trimmed(String text) {
        return EDGES.matcher(text).replaceAll("");
    }

    private static String canonical(String part) {
        return part.isBlank()
                ? ""
                : Arrays.stream(PART_GAPS.split(part.toLowerCase(Locale.ROOT), -1))
                        .filter(word -> !word.isEmpty())
                        .map(word -> LEADING_ZEROS.matcher(word).replaceFirst(""))
                        .collect(Collectors.joining(" "));
    }

    /** Empty when the name is all date and part. */
    public String table() {
        return Names.snakeCase(subject);
    }

    /** Whether nothing in the name tells this file from the next one of its table. */
    public boolean isPlain() {
        return period == null && part.isEmpty();
    }
}
