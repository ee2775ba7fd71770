package dev.autoload.intake;

import dev.autoload.landing.Days;
import dev.autoload.landing.FileName;
import dev.autoload.landing.NameParts;
import dev.autoload.landing.PartLabel;
import dev.autoload.landing.Period;
import dev.autoload.spec.MetadataKeys.NameDateOrder;
import java.time.LocalDate;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tells which of its table's files a name stands for, under one order of day and month.
 *
 * @param key equal for a file and its resend
 * @param landedKey the same for the landed file, which for a member is its archive
 * @param period empty when it has none
 * @param place sorts as text by period and then by part; empty when it has neither
 * @param landedPlace the same for the landed file
 * @param partitions its {@code key=value} folders, which are part of its rows
 * @param days null when its name does not tell which days its rows are of
 */
public record Identity(
        String key,
        String landedKey,
        String period,
        String place,
        String landedPlace,
        long version,
        PartLabel part,
        String partitions,
        @Nullable Days days) {
    /** Returns whether a date, a number or a folder marks it as one of many, which {@code BY_SUFFIX} appends. */
    public static boolean isOneOfMany(String path, @Nullable String member, String table) {
        return path.contains("/")
                || !NameParts.of(path, table).isPlain()
                || (member != null && !NameParts.of(member, table).isPlain());
    }

    static Stream<Period> periodsOf(FileFacts file, String table) {
        return Stream.concat(Stream.of(file.landedName()), Stream.ofNullable(file.member()))
                .flatMap(name -> Stream.ofNullable(NameParts.of(name, table).period()));
    }

    /** Identifies a file whose name only tells it from others. */
    static Identity byNameAlone(FileFacts file) {
        String key = FileName.of(file.path() + (file.member() == null ? "" : "/" + file.member()))
                .resendKey();
        return new Identity(key, key, "", "", "", 0, PartLabel.NONE, "", null);
    }

    static Identity of(FileFacts file, String table, NameDateOrder order) {
        NameParts outer = NameParts.of(file.landedName(), table);
        String folder = FileName.of(file.landedName()).folder();
        String sender = wordsOf(outer.subject());
        String landedPeriod = textOf(outer.period(), order);
        String landedKey = keyOf(folder + sender, landedPeriod, outer.part());
        String landedPlace = placeOf(outer.period(), outer.part(), order);
        if (file.member() == null) {
            return new Identity(
                    landedKey,
                    landedKey,
                    landedPeriod,
                    landedPlace,
                    landedPlace,
                    outer.version(),
                    outer.part(),
                    partitionsOf(folder),
                    daysOf(outer.period(), outer.part(), order));
        }
        NameParts inner = NameParts.of(file.member(), table);
        String innerFolder = FileName.of(file.member()).folder();
        boolean hasOwnPeriod = inner.period() != null
                && (outer.period() == null || inner.period().grain() != Period.Grain.NUMBER);
        Period period = hasOwnPeriod ? inner.period() : outer.period();
        // The counter of an archive says when a dated member was sent, and not which file it is.
        String number = textOf(inner.period(), order);
        PartLabel part = hasOwnPeriod
                ? (outer.period() == null ? PartLabel.NONE : outer.part()).then(inner.part())
                : outer.part().then(PartLabel.counter(number)).then(inner.part());
        String words = wordsOf(inner.subject());
        String where = folder + (words.equals(sender) ? "" : sender + "/") + innerFolder + words;
        return new Identity(
                keyOf(where, textOf(period, order), part),
                landedKey,
                textOf(period, order),
                placeOf(period, part, order),
                landedPlace,
                Math.max(inner.version(), outer.version()),
                part,
                partitionsOf(folder + innerFolder),
                daysOf(period, part, order));
    }

    /** In {@code sale_2024_13} the year only begins a counter. */
    private static @Nullable Days daysOf(@Nullable Period period, PartLabel part, NameDateOrder order) {
        return period == null || (period.grain() == Period.Grain.NUMBER && !part.isEmpty())
                ? null
                : period.under(order).days();
    }

    private static String keyOf(String where, String period, PartLabel part) {
        return where + "\0" + period + "\0" + part.text();
    }

    /** Case and spacing do not count, and signs do: C++ is not C#. */
    private static String wordsOf(String subject) {
        String lowerCase = subject.toLowerCase(Locale.ROOT);
        return lowerCase.replace("_", "").replace("-", "").replace(".", "").replace(" ", "");
    }

    private static String textOf(@Nullable Period period, NameDateOrder order) {
        return period == null ? "" : period.under(order).text();
    }

    private static String partitionsOf(String folder) {
        return folder.contains("=")
                ? Stream.of(folder.split("/", -1))
                        .filter(each -> each.contains("="))
                        .collect(Collectors.joining("/"))
                : "";
    }

    private static String placeOf(@Nullable Period period, PartLabel part, NameDateOrder order) {
        return sortable(((period == null ? "" : period.under(order).numbers()) + " " + part.rank()).strip());
    }

    /** Each number gets its length before it, so that the order of the text is the natural one. */
    private static String sortable(String text) {
        StringBuilder place = new StringBuilder();
        for (int start = 0; start < text.length(); ) {
            int end = start;
            while (end < text.length() && text.charAt(end) >= '0' && text.charAt(end) <= '9') {
                end++;
            }
            if (end == start) {
                place.append(text.charAt(start++));
                continue;
            }
            while (start < end - 1 && text.charAt(start) == '0') {
                start++;
            }
            place.append((char) ('0' + Math.min(end - start, 'Z' - '0'))).append(text, start, end);
            start = end;
        }
        return place.toString();
    }

    /** Returns its place without the part, which is empty when it has no period. */
    String periodPlace() {
        return place.substring(0, place.length() - sortable(part.rank()).length())
                .strip();
    }

    /** Returns a place after every file of its last day, or an empty text unless it covers several days. */
    String reach() {
        if (days == null || !days.areSeveral()) {
            return "";
        }
        LocalDate last = days.last();
        return sortable(last.getYear() + " " + last.getMonthValue() + " " + last.getDayOfMonth() + "~");
    }

    boolean hasSenderOf(Identity other) {
        return other.key.regionMatches(0, key, 0, key.indexOf('\0') + 1);
    }

    /** Returns whether the name of one landed file goes on from the other's, as {@code export2} does from {@code export}. */
    boolean hasSenderLike(Identity other) {
        int shared = Math.min(landedKey.indexOf('\0'), other.landedKey.indexOf('\0'));
        return other.landedKey.regionMatches(0, landedKey, 0, shared) && partitions.equals(other.partitions);
    }

    /** Returns whether a word such as "final" marks it, which says nothing of its rank among numbered versions. */
    boolean isRevised() {
        return version == NameParts.REVISED;
    }

    /** Returns a key for its period and part, whoever sent it. A first piece counts as the whole. */
    String content() {
        return period + "\0" + (part.isFirstPiece() ? "" : part.text());
    }

    boolean isDated() {
        return !period.isEmpty();
    }

    /** Returns whether nothing in its name tells it from the next file of its table. */
    boolean isPlain() {
        return place.isEmpty();
    }

    boolean hasPeriodOf(Identity other) {
        return period.equals(other.period);
    }
}
