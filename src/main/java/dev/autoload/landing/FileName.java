package dev.autoload.landing;

import dev.autoload.io.Recent;
import dev.autoload.type.Names;
import java.util.Comparator;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A file's name taken apart. The parts, in this order, spell the whole name. {@link NameParts} tells what they mean.
 *
 * @param folder ends in {@code /} unless it is empty
 * @param suffix with the separator before it
 * @param extension with its dot, as is {@code compression}
 */
public record FileName(
        String folder, String stem, String suffix, String copyMark, String extension, String compression) {
    private static final String MONTH = "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?"
            + "|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)";
    private static final String YEAR = "(?:19|20)\\d\\d";
    private static final String MM = "(?:0[1-9]|1[0-2])";
    private static final String DD = "(?:0[1-9]|[12]\\d|3[01])";
    private static final String GAP = "[_. -]";
    private static final String TIME = "\\d+(?::\\d\\d){0,2}(?: ?[ap]m)?(?:z|utc|\\+\\d\\d:?(?:\\d\\d)?)?";
    private static final String DATE_IN_WORDS = "(?:\\d{1,2}" + GAP + "?" + MONTH + GAP + "?\\d\\d(?:\\d\\d)?"
            + "|" + MONTH + GAP + "?(?:\\d{1,2},?" + GAP + ")?" + YEAR
            + "|" + YEAR + GAP + "?" + MONTH + "(?:" + GAP + "?\\d\\d)?)";

    private static final Pattern PART =
            atEnd("(?:^|" + GAP + "+)(?:" + DATE_IN_WORDS + "|part" + GAP + "?\\d+|(?:\\d\\d+t)?" + TIME + ")");
    private static final Pattern JOINED_DATE = Pattern.compile("(?<=\\p{L})(?:" + YEAR + MM + DD + "|" + YEAR + GAP + MM
            + GAP + DD + "|" + DD + MM + YEAR + "|" + MM + DD + YEAR + ")");
    private static final Pattern COMPRESSION = atEnd("(?<=.)\\.(?:gz|gzip|bz2|zst|zstd)");
    private static final Pattern EXTENSION = atEnd("(?<=.)(?:\\.snappy(?=\\.parquet))?\\.\\d*[a-z][a-z0-9]*");
    private static final Pattern COPY_MARK = atEnd("(?<=.)(?: ?\\(\\d{1,3}\\)| \\(#\\d+\\)| - copy)+");
    private static final Pattern MARK_AFTER_SUFFIX = atEnd(GAP + "v\\d+| copy(?: \\d+)?");
    private static final Pattern LEADING_GAP = Pattern.compile("^" + GAP + "+");
    private static final Pattern VERSION_MARK = Pattern.compile(GAP + "v\\d+", Pattern.CASE_INSENSITIVE);
    private static final Pattern SPACED_DATE = Pattern.compile("(" + YEAR + ")" + GAP + "(\\d\\d)" + GAP + "(\\d\\d)");

    private static final Recent<FileName> PARSED = new Recent<>(FileName::parse);
    private static final Recent<String> SORTABLE = new Recent<>(FileName::sortable);

    /** Sorts in natural order, with a name that has no suffix first and a copy after its original. */
    public static final Comparator<FileName> ORDER = Comparator.comparing(FileName::hasSuffix)
            .thenComparing(FileName::folder, NaturalOrder::compare)
            .thenComparing(FileName::table, NaturalOrder::compare)
            .thenComparing(FileName::sortableSuffix, NaturalOrder::compare)
            .thenComparing(FileName::copyMark, NaturalOrder::compare)
            .thenComparing(FileName::toString);

    private static Pattern atEnd(String regex) {
        return Pattern.compile("(?:" + regex + ")\\z", Pattern.CASE_INSENSITIVE);
    }

    public static FileName of(String path) {
        return PARSED.of(path);
    }

    private static FileName parse(String path) {
        String name = path.substring(path.lastIndexOf('/') + 1);
        int compression = startOf(COMPRESSION, name, name.length());
        int extension = startOf(EXTENSION, name, compression);
        int mark = startOf(COPY_MARK, name, extension);
        int version = startOf(MARK_AFTER_SUFFIX, name, mark);
        if (suffixStart(name, version) < version) {
            mark = version;
        }
        int suffix = suffixStart(name, mark);
        return new FileName(
                path.substring(0, path.length() - name.length()),
                name.substring(0, suffix),
                name.substring(suffix, mark),
                name.substring(mark, extension),
                name.substring(extension, compression),
                name.substring(compression));
    }

    private static int startOf(Pattern ending, String name, int end) {
        Matcher found = ending.matcher(name).region(0, end);
        return found.find() ? found.start() : end;
    }

    private static int suffixStart(String name, int end) {
        int start = partsStart(name, end);
        Matcher date = JOINED_DATE.matcher(name).region(0, end);
        while (date.find() && date.start() < start) {
            if (partsStart(name.substring(date.start(), end), end - date.start()) == 0) {
                return date.start();
            }
        }
        return start;
    }

    /** Returns where the numbers, dates and times before {@code end} begin. */
    static int partsStart(String name, int end) {
        int start = startOf(PART, name, end);
        return start == end ? end : partsStart(name, start);
    }

    /** Returns the stem as a table's name, or empty when the name is all suffix. */
    public String table() {
        return Names.snakeCase(stem);
    }

    public boolean hasSuffix() {
        return !suffix.isEmpty();
    }

    /** Returns the start of the copy mark if that is a version, such as {@code _v2}. */
    String versionMark() {
        Matcher version = VERSION_MARK.matcher(copyMark);
        return version.lookingAt() ? version.group() : "";
    }

    /** Returns the name without copy mark or compression. */
    public String resendKey() {
        return folder + stem + suffix + extension.toLowerCase(Locale.ROOT);
    }

    public String withoutFolder() {
        return stem + suffix + copyMark + extension + compression;
    }

    /** Returns the name that a member of an archive counts under: it takes the archive's suffix when it has none. */
    public FileName inArchive(FileName archive) {
        if (hasSuffix() || !archive.hasSuffix()) {
            return this;
        }
        return new FileName(folder, stem, "_" + bare(archive.suffix), copyMark, extension, compression);
    }

    /** Returns a name beside this one, for a folder in which this one is taken. It feeds the same table. */
    public FileName numbered(long number) {
        return new FileName(folder, stem, suffix, copyMark + " (#" + number + ")", extension, compression);
    }

    private static String bare(String suffix) {
        return LEADING_GAP.matcher(suffix).replaceFirst("");
    }

    private String sortableSuffix() {
        return SORTABLE.of(suffix);
    }

    private static String sortable(String suffix) {
        return SPACED_DATE.matcher(bare(suffix)).replaceAll("$1$2$3");
    }

    @Override
    public String toString() {
        return folder + withoutFolder();
    }
}
