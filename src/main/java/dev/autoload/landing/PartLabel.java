package dev.autoload.landing;

import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The numbers and job ids in a name that tell a period's files apart.
 *
 * @param text parted by spaces, and equal for all spellings
 * @param withoutIds the same with {@code #} for a job id, and so equal for a piece in each run of its job
 * @param rank what gives it an order, which job ids have not
 * @param isPiece whether the name says that the file is one piece of a whole, where a counter would say the next one
 */
public record PartLabel(String text, String withoutIds, String rank, boolean isPiece) {
    public static final PartLabel NONE = new PartLabel("", "", "", false);

    static final String UUID = "\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}(?:[_. -]c\\d{3})?";

    private static final String ANY_ID = "#";
    private static final Pattern JOB_ID = Pattern.compile(UUID + "|(?<![a-z\\d])(?=\\d*[a-f])\\p{XDigit}{6,}");
    /** Of the words that a part can have, only "part", "pt", "p" and "of" match. */
    private static final Pattern PIECE = Pattern.compile("p|of");

    private static final Pattern FIRST_PIECE = Pattern.compile("(?:pt? ?)?0*[01](?: ?of ?\\d+)?");
    private static final Pattern GAPS = Pattern.compile("part|[_. :()\\[\\]-]");
    private static final Pattern LEADING_ZEROS = Pattern.compile("^0+(?=\\d+$)");

    static PartLabel of(String spelt) {
        if (spelt.isBlank()) {
            return NONE;
        }
        String lower = spelt.toLowerCase(Locale.ROOT);
        String withoutIds = JOB_ID.matcher(lower).replaceAll(ANY_ID);
        boolean isPiece = PIECE.matcher(withoutIds).find();
        // Each job numbers its pieces anew, so a piece number beside a job id gives no order.
        boolean hasId = withoutIds.contains(ANY_ID);
        String text = canonical(lower);
        String numbers = hasId ? canonical(withoutIds) : text;
        return new PartLabel(text, numbers, isPiece && hasId ? ANY_ID : numbers, isPiece);
    }

    public static PartLabel counter(String number) {
        return new PartLabel(number, number, number, false);
    }

    private static String canonical(String part) {
        return Arrays.stream(GAPS.split(part, -1))
                .filter(word -> !word.isEmpty())
                .map(word -> LEADING_ZEROS.matcher(word).replaceFirst(""))
                .collect(Collectors.joining(" "));
    }

    public PartLabel then(PartLabel more) {
        return new PartLabel(
                (text + " " + more.text).strip(),
                (withoutIds + " " + more.withoutIds).strip(),
                (rank + " " + more.rank).strip(),
                isPiece || more.isPiece);
    }

    public boolean isEmpty() {
        return text.isEmpty();
    }

    public boolean hasJobId() {
        return rank.contains(ANY_ID);
    }

    public boolean isJobIdAlone() {
        return rank.equals(ANY_ID);
    }

    /** Returns whether a higher one means a later file. */
    public boolean isCounter() {
        return !isEmpty() && !isPiece && !hasJobId();
    }

    public boolean isFirstPiece() {
        return isPiece && FIRST_PIECE.matcher(text).matches();
    }
}
