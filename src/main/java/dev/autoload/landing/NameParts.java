package dev.autoload.landing;

import dev.autoload.io.Recent;
import dev.autoload.type.Names;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Describes what a file's name says, however it is spelt.
 *
 * @param subject the words that are left, which name the table
 * @param version 0 when the name gives none, {@link #REVISED} for a word such as "final", and more for a number
 */
public record NameParts(String subject, @Nullable Period period, PartLabel part, long version) {
    public static final long REVISED = 1;

    private static final long MINOR_VERSIONS = 1_000;
    private static final String GAP = "[_. -]";

    private static final String HEX = "(?=\\d*[a-f])(?=[a-f]*\\d)\\p{XDigit}";
    private static final String N_OF_M = "\\(?(?:part" + GAP + "?)?\\d+" + GAP + "?of" + GAP + "?\\d+\\)?";

    private static final Pattern PIECE = atEnd(PartLabel.UUID + "|" + HEX + "{8,}|" + N_OF_M);
    /** After a date, less is needed to take a word for a job id. */
    private static final Pattern PIECE_AFTER_DATE = atEnd(
            PartLabel.UUID + "|" + HEX + "{6,}|[a-f]{8,}|" + N_OF_M + "|(?:p|pt|run|job|batch|seq)" + GAP + "?\\d+");

    private static final Pattern VERSION = Pattern.compile(
            "(?:" + GAP + "+|(?<=\\d))(?:v|ver|version|rev)" + GAP + "?(\\d{1,9})(?:\\.(\\d{1,2}))?\\z",
            Pattern.CASE_INSENSITIVE);
    private static final Pattern REVISION =
            atEnd("\\(?(?:final|corrected|correction|fixed|revised|amended|resend|resent|rerun|korrigiert)\\)?");
    private static final Pattern COPY = Pattern.compile(
            "^copy of |" + GAP + "+(?:copy|kopie|copie|c[oó]pia)(?: \\d+)?\\z|\\.(?:csv|txt|json|xml|xlsx?|ods)\\z",
            Pattern.CASE_INSENSITIVE);
    private static final Pattern MARKED_STEM = Pattern.compile("\\d|^copy", Pattern.CASE_INSENSITIVE);
    private static final Pattern FROM = atEnd("from" + GAP + "*");
    private static final Pattern LONG_ID =
            Pattern.compile(PartLabel.UUID + "|" + HEX + "{16,}", Pattern.CASE_INSENSITIVE);
    private static final Pattern EDGES = Pattern.compile("^[_. ()\\[\\]-]+|[_. (\\[-]+$");
    private static final Pattern FOLDER_KEYS = Pattern.compile("[^/=]*=");

    private static final Recent<NameParts> PARSED = new Recent<>(NameParts::parse);

    private static Pattern atEnd(String regex) {
        return Pattern.compile("(?:^|" + GAP + "+)(?:" + regex + ")\\z", Pattern.CASE_INSENSITIVE);
    }

    /** A name without a date takes that of its folders, such as {@code 2024/03/01/} or {@code day=2024-03-01/}. */
    public static NameParts of(String path) {
        return PARSED.of(path);
    }

    /** Parses the name of a file of this table. A date that is part of the table's own name is no period. */
    public static NameParts of(String path, String table) {
        NameParts parts = of(path);
        FileName name = FileName.of(path);
        if (parts.subject.equals(name.stem())
                || parts.table().equals(table)
                || !name.table().equals(Names.snakeCase(table))) {
            return parts;
        }
        NameParts rest = of(name.folder() + "x" + name.suffix() + name.copyMark() + name.extension());
        return new NameParts(name.stem(), rest.period, rest.part, rest.version);
    }

    private static NameParts parse(String path) {
        FileName name = FileName.of(path);
        String text = name.stem() + name.suffix() + name.versionMark();
        // Searching for marks such as _final is slow, and one counts only after a date or a number.
        boolean mayHaveMarks = !name.versionMark().isEmpty()
                || MARKED_STEM.matcher(name.stem()).find();
        NameParts parts = mayHaveMarks ? withoutMarks(text) : split(text, 0);
        if (parts.hasSureDate() || name.folder().isEmpty()) {
            return parts;
        }
        NameParts undated = parts.period == null ? parts : undated(text, 0);
        return DatedText.in(FOLDER_KEYS.matcher(name.folder()).replaceAll(""))
                .map(date -> new NameParts(undated.subject, date.period(), undated.part, undated.version))
                .orElse(parts);
    }

    /** A version or a copy is one of something: {@code sales_v2}, {@code exam_final} and {@code marketing copy} are tables. */
    private static NameParts withoutMarks(String text) {
        String rest = COPY.matcher(text).replaceAll("");
        long version = 0;
        Matcher number = VERSION.matcher(rest);
        if (number.find()) {
            version = Long.parseLong(number.group(1)) * MINOR_VERSIONS
                    + (number.group(2) == null ? 0 : Long.parseLong(number.group(2)));
            rest = rest.substring(0, number.start());
        }
        Matcher word = REVISION.matcher(rest);
        if (word.find()) {
            NameParts revised = split(rest.substring(0, word.start()), Math.max(version, REVISED));
            if (revised.hasSureDate()) {
                return revised;
            }
        }
        NameParts marked = split(rest, version);
        return marked.isPlain() && !rest.equals(text) ? split(text, 0) : marked;
    }

    private boolean hasSureDate() {
        return period != null && period.grain() != Period.Grain.NUMBER;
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
        String subject = before.substring(0, beforeEnd) + (beforeEnd == 0 || words.isEmpty() ? "" : "_") + words;
        return new NameParts(subject, date.period(), PartLabel.of(part), version);
    }

    private static NameParts undated(String text, long version) {
        int end = partStart(text, PIECE);
        return new NameParts(text.substring(0, end), null, PartLabel.of(text.substring(end)), version);
    }

    /** Returns where the numbers and ids at the end of the text begin. */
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

    public String table() {
        return Names.snakeCase(subject);
    }

    /** Returns whether nothing in the name tells this file from the next one of its table. */
    public boolean isPlain() {
        return period == null && part.isEmpty();
    }
}
