package dev.autoload.format.document;

import dev.autoload.type.Names;
import java.util.List;
import java.util.Set;

/** The words by which the names in a document tell an envelope from data. A name that has none of them is data. */
public final class Vocabulary {
    /** These words are about counts, paging and the making of a file. They show that the document is a wrapper. */
    static final Set<String> FRAME = setOf("""
            count counts cnt anzahl page pages paging pagination pageable offset limit skip cursor next prev previous
            more continuation scroll meta metadata generated generator generation creator export exported extract
            extracted retrieved fetched produced batch odata request response success successful ok took elapsed
            hits results records rows found returned truncated done api""");

    /** These words occur in an envelope but prove nothing, since a record may have them too. */
    static final Set<String> NEUTRAL = setOf("""
            version schema link links self href messages error errors warning warnings etag
            copyright license licence attribution disclaimer lang language encoding columns fields headers facets
            aggregations shards timed expand attributions jsonapi jsonrpc incomplete""");

    /** These words are envelope only in a document which something else shows to be a wrapper. */
    static final Set<String> LABEL = setOf("""
            date time timestamp datetime when on created creation updated modified published sent title description
            comment note url uri help type kind object format status code result total totals sum checksum summary stats
            info file filename report run job sender receiver recipient system sequence seq size n start end from to
            first last sort query max source message msg trace correlation ms millis""");

    /** These words describe what was asked of an API. They are envelope only beside counts, paging or a status. */
    static final Set<String> REQUEST = setOf("path filter filters params parameters debug support");

    /** These words are data on their own, but may join an envelope's words, as in {@code request_id}. */
    static final Set<String> QUALIFIERS = setOf("""
            id uuid name number num nb no key token per has is of as at by current index utc out score html style server duration execution
            record row item items element elements entries""");

    static final Set<String> HEADERS = setOf("header head hdr trailer footer kopf entete");

    /** These name parts of an envelope, but a part with data in it is as likely to be a record. */
    static final Set<String> MAYBE_RECORDS = setOf("""
            message comment note request response page batch export extract file report job run object link source system
            code type version result results records rows hits trace""");

    /** These are the only lists of objects that an envelope has. */
    static final Set<String> ENVELOPE_LISTS = setOf("""
            link links error errors warning warnings column columns field fields schema facets aggregations sort
            meta metadata headers""");

    /** These name an object or element that only holds records. */
    static final Set<String> CONTAINERS = setOf("""
            batch export extract dump feed file envelope body response reply result list set dataset dataroot
            table catalog catalogue collection payload embedded""");

    /** These name containers whose {@code id}, {@code name} or {@code number} is that of the file. */
    static final Set<String> FILES = setOf("batch export extract dump feed table dataset catalog catalogue");

    /** These words are envelope in a feed or a container. Elsewhere they are data, even beside a count. */
    static final Set<String> TITLES = setOf("title description comment note");

    /** These names say nothing about what they hold. */
    static final Set<String> BLANK_NAMES = setOf("root data xml all r d");

    /** These name records, or their list, without saying what they are. No record uses them for its parts. */
    static final Set<String> ANY_RECORDS =
            setOf("data result results record records row rows value features hits docs");

    /** These name documents that are one record, whatever lists they have. */
    static final Set<String> DOCUMENTS =
            setOf("invoice order receipt bill quote statement shipment note claim contract booking rechnung facture");

    /** These name the parts of a document that is one record, such as the lines of an invoice. */
    static final Set<String> PARTS = setOf("line lines item items detail details position positions");

    private static final List<String> LIST_ENDINGS = List.of("s", "es", "list", "slist", "set", "collection", "array");

    private Vocabulary() {}

    /** Returns whether the first name is that of a list of the second, as {@code orders} is of {@code order}. */
    public static boolean isListOf(String listName, String itemName) {
        String list = Names.bareKey(listName);
        String item = Names.bareKey(itemName);
        return (item.endsWith("y") && list.equals(item.substring(0, item.length() - 1) + "ies"))
                || list.equals("arrayof" + item)
                || LIST_ENDINGS.stream().anyMatch(ending -> list.equals(item + ending));
    }

    /** Returns whether a list of this name holds records by custom, as {@code data} and {@code items} do. */
    public static boolean isUsualList(String name) {
        return ANY_RECORDS.contains(Names.bareKey(name)) || Names.bareKey(name).equals("items");
    }

    /** Returns whether this names a header, a trailer or one of an envelope's lists, which hold no records. */
    public static boolean isEnvelopeBlock(String name) {
        return HEADERS.contains(lastWord(name)) || ENVELOPE_LISTS.contains(Names.bareKey(name));
    }

    /** Returns whether this names a header, a trailer or a block of metadata. */
    public static boolean isHeader(String name) {
        return HEADERS.contains(lastWord(name)) || List.of("meta", "metadata").contains(Names.bareKey(name));
    }

    /** Returns the name's words in lower case: at least one, which may be empty. */
    static List<String> words(String name) {
        return List.of(Names.snakeCase(name).split("_", -1));
    }

    static String lastWord(String name) {
        List<String> words = words(name);
        return words.get(words.size() - 1);
    }

    private static Set<String> setOf(String words) {
        return Set.of(words.split("\\s+", -1));
    }
}
