package dev.autoload.format.document;

import dev.autoload.type.Names;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Judges what stands beside a list in a JSON object or an XML element. Counts, paging, status and headers are envelope,
 * and may be left out. Anything else is data, and so is whatever is in doubt.
 *
 * @param holder the name of the object or element; empty for the top of a JSON file
 * @param list the name of the list, or of the elements in it
 */
public record Envelope(String holder, String list) {
    private static final Set<String> COUNTS = Set.of("count", "cnt", "anzahl", "total", "num", "number", "nb");
    private static final Set<String> COUNTED =
            Set.of("of", "size", "found", "record", "records", "row", "rows", "item", "items", "result", "results");
    private static final Set<String> IDENTIFIERS = Set.of("id", "name", "number", "no");
    private static final Set<String> OUTCOMES = Set.of("status", "code", "result", "message", "msg");
    private static final Pattern WHOLE_NUMBER = Pattern.compile("\\d+");
    private static final Pattern SUCCESS = Pattern.compile("ok|success(ful)?|succeeded|true|20\\d( ok)?");
    private static final Pattern ROUTINE = Pattern.compile("|\\d+|completed?|done|final|partial|ready");
    private static final Pattern NOTHING = Pattern.compile("|0|false|none");
    private static final Pattern FAILURE = Pattern.compile(
            "^[45]\\d\\d$|\\b(?<!no )(error|fail|denied|unauthori|forbidden|invalid|expired|exceeded|unavailable)");

    /** The kinds of member, from the surest envelope to data. {@link Vocabulary} explains the first three. */
    private enum Kind {
        FRAME,
        NEUTRAL,
        LABEL,
        DATA
    }

    /** Returns whether all of these members are envelope, so that the holder is a wrapper. */
    public boolean takes(List<Member> members) {
        List<Kind> kinds = members.stream().map(this::kindOf).toList();
        if (kinds.contains(Kind.DATA) || members.stream().anyMatch(this::describesOneRecord)) {
            return false;
        }
        List<String> lastWords = members.stream()
                .map(member -> Vocabulary.lastWord(member.name()))
                .toList();
        if (!kinds.contains(Kind.FRAME) && lastWords.stream().anyMatch(Vocabulary.REQUEST::contains)) {
            return false;
        }
        boolean showsWrapper = lastWords.stream().anyMatch(Vocabulary.TITLES::contains)
                ? lastWords.contains("link")
                : kinds.contains(Kind.FRAME);
        return !kinds.contains(Kind.LABEL) || showsWrapper || isContainer() || holdsAnyRecords();
    }

    /** Returns whether an envelope's name has a value that only a record has, such as the status "shipped". */
    private boolean describesOneRecord(Member member) {
        if (isContainer() || holdsAnyRecords()) {
            return false;
        }
        return switch (Names.bareKey(member.name())) {
            case "status" ->
                !isSuccess(member)
                        && !reportsFailure(member)
                        && !ROUTINE.matcher(member.value().toLowerCase(Locale.ROOT))
                                .matches();
            case "total" -> namesRecordAndParts() && member.value().contains(".");
            case "meta", "metadata" -> namesRecordAndParts() && !Vocabulary.isUsualList(list) && hasData(member);
            default -> false;
        };
    }

    /** Returns whether the member is data even in a document that is known to be a wrapper. */
    public boolean isData(Member member) {
        return kindOf(member) == Kind.DATA;
    }

    /** Returns whether a name alone shows its member to be envelope, so that leaving it out needs no warning. */
    public static boolean isNamedBy(String name) {
        return !new Envelope("", "").isData(Member.plain(name, ""));
    }

    /** Returns whether the document shows itself to be a delivery of records, so that even one of them is a list. */
    public boolean announcesRecords(List<Member> members) {
        return isNamedContainer() || members.stream().anyMatch(member -> kindOf(member) == Kind.FRAME);
    }

    /** Returns whether one of the members, or of their fields, gives this as the number of records. */
    public boolean counts(long records, List<Member> members) {
        return recordCounts(members).contains(Long.toString(records));
    }

    /** Returns whether a document with these members and no records may be an empty delivery, and no error. */
    public boolean allowsNoRecords(List<Member> members) {
        boolean explains = members.stream()
                .anyMatch(member -> isOutcome(member) && !member.value().isEmpty() && !isSuccess(member));
        boolean framed = members.stream().anyMatch(member -> kindOf(member) == Kind.FRAME);
        return (framed || !explains)
                && recordCounts(members).stream().allMatch("0"::equals)
                && members.stream().flatMap(Member::withFields).noneMatch(Envelope::reportsFailure);
    }

    /** Returns whether the holder's name says that it only holds records, or says nothing. */
    public boolean isContainer() {
        return isNamedContainer() || Vocabulary.BLANK_NAMES.contains(Names.bareKey(holder));
    }

    /** Returns whether the names are those of one record and its parts, such as an invoice and its lines. */
    public boolean namesRecordAndParts() {
        return isDocument() || (Vocabulary.PARTS.contains(Vocabulary.lastWord(list)) && !isContainer());
    }

    private boolean isNamedContainer() {
        String word = Vocabulary.lastWord(holder);
        boolean plural = word.endsWith("s") && !word.endsWith("ss") && !word.endsWith("us") && !word.endsWith("is");
        return plural || Vocabulary.CONTAINERS.contains(word) || Vocabulary.isListOf(holder, list);
    }

    private boolean isDocument() {
        return Vocabulary.DOCUMENTS.contains(Vocabulary.lastWord(holder));
    }

    private boolean holdsAnyRecords() {
        return Vocabulary.ANY_RECORDS.contains(Names.bareKey(list)) && !isDocument();
    }

    private Kind kindOf(Member member) {
        String last = Vocabulary.lastWord(member.name());
        if (Vocabulary.HEADERS.contains(last)) {
            // An invoice's header has its number and its buyer.
            return isDocument() || (namesRecordAndParts() && hasData(member)) ? Kind.DATA : Kind.FRAME;
        }
        if (member.isList()) {
            return Vocabulary.isEnvelopeBlock(member.name()) ? Kind.NEUTRAL : Kind.DATA;
        }
        if (Vocabulary.MAYBE_RECORDS.contains(last) && hasData(member)) {
            return Kind.DATA;
        }
        if (last.equals("count") || isRecordCount(member) || (isOutcome(member) && isSuccess(member))) {
            // A bare total may as well be an amount.
            return Names.bareKey(member.name()).equals("total") ? Kind.NEUTRAL : Kind.FRAME;
        }
        if (namesFile(member)) {
            return Kind.NEUTRAL;
        }
        Kind kind = kindOf(Vocabulary.words(member.name()));
        return isDocument() && kind == Kind.NEUTRAL ? Kind.LABEL : kind;
    }

    /**
     * Returns whether the member identifies the file, as in {@code <batch id="7">}, or in a {@code <table name="t">}
     * around elements named {@code row}.
     */
    private boolean namesFile(Member member) {
        return IDENTIFIERS.contains(Names.bareKey(member.name()))
                && (Vocabulary.FILES.contains(Vocabulary.lastWord(holder))
                        || Names.bareKey(list).equals("row"));
    }

    private static Kind kindOf(List<String> words) {
        Kind surest = Kind.DATA;
        for (String word : words) {
            Kind kind = kindOf(word);
            if (kind == Kind.DATA && !Vocabulary.QUALIFIERS.contains(word)) {
                // Whatever follows them, these words start a trailer's sum or a protocol's own member.
                return words.get(0).equals("total") || words.get(0).equals("odata") ? kindOf(words.get(0)) : Kind.DATA;
            }
            surest = kind.compareTo(surest) < 0 ? kind : surest;
        }
        return surest;
    }

    private static Kind kindOf(String word) {
        if (Vocabulary.FRAME.contains(word)) {
            return Kind.FRAME;
        }
        if (Vocabulary.NEUTRAL.contains(word)) {
            return Kind.NEUTRAL;
        }
        return Vocabulary.LABEL.contains(word) || Vocabulary.REQUEST.contains(word) ? Kind.LABEL : Kind.DATA;
    }

    private boolean hasData(Member member) {
        boolean isPage = member.name().equals("page");
        return member.fields().stream()
                .anyMatch(field -> isData(field) && !(isPage && field.name().equals("number")));
    }

    private List<String> recordCounts(List<Member> members) {
        return members.stream()
                .flatMap(Member::withFields)
                .filter(this::isRecordCount)
                .map(member -> member.value().replaceFirst("^0+(?=.)", ""))
                .toList();
    }

    /**
     * Returns whether the member counts the records, as {@code count}, {@code order_count} and {@code numOrders} do,
     * but not {@code number} or {@code order_number}.
     */
    private boolean isRecordCount(Member member) {
        List<String> words = Vocabulary.words(member.name());
        String first = words.get(0);
        boolean hasCountWord =
                words.contains("count") || (COUNTS.contains(first) && (words.size() > 1 || !first.startsWith("n")));
        return hasCountWord
                && WHOLE_NUMBER.matcher(member.value()).matches()
                && words.stream().allMatch(word -> COUNTS.contains(word) || COUNTED.contains(word) || namesList(word));
    }

    private boolean namesList(String word) {
        String own = Vocabulary.lastWord(list);
        return word.equals(own) || Vocabulary.isListOf(word, own) || Vocabulary.isListOf(own, word);
    }

    private static boolean isOutcome(Member member) {
        return OUTCOMES.containsAll(Vocabulary.words(member.name()));
    }

    private static boolean isSuccess(Member member) {
        return SUCCESS.matcher(member.value().toLowerCase(Locale.ROOT)).matches();
    }

    private static boolean reportsFailure(Member member) {
        String value = member.value().toLowerCase(Locale.ROOT);
        String first = Vocabulary.words(member.name()).get(0);
        if (first.startsWith("error") || first.startsWith("fault")) {
            return member.isList()
                    || !member.fields().isEmpty()
                    || !NOTHING.matcher(value).matches();
        }
        if (first.equals("success") || first.equals("ok")) {
            return value.equals("false");
        }
        return isOutcome(member) && FAILURE.matcher(value.replace('_', ' ')).find();
    }
}
