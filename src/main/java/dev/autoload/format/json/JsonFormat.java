package dev.autoload.format.json;

import dev.autoload.format.DocumentEncoding;
import dev.autoload.format.Input;
import dev.autoload.format.Layout;
import dev.autoload.format.ReadOptions;
import dev.autoload.format.json.FirstObject.Fate;
import dev.autoload.format.json.JsonLayout.Shape;
import dev.autoload.spec.FileFormat;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds how a JSON file holds its records: one after another, in an array, or in an array inside a wrapper. */
public final class JsonFormat {
    private static final int HEAD_BYTES = 8 << 10;
    private static final int TELLING_LINES = 100;

    private final Input input;
    private final ReadOptions options;
    private final DocumentEncoding encoding;

    private JsonFormat(Input input, ReadOptions options, DocumentEncoding encoding) {
        this.input = input;
        this.options = options;
        this.encoding = encoding;
    }

    /** A {@code recordPath} that is stated as empty says that there is no wrapper. */
    public static Layout detect(Input input, ReadOptions options) throws IOException {
        byte[] head = input.head(HEAD_BYTES);
        DocumentEncoding encoding = DocumentEncoding.detect(input, head, null, options);
        String statedPath = options.stated().recordPath();
        boolean unwrapped = "".equals(statedPath);
        boolean sequenceStated = unwrapped
                && options.stated().format() == FileFormat.JSON
                && options.detection() == ReadOptions.Detection.OFF;
        try (Cursor cursor = new Cursor(input, encoding, 0)) {
            int first = cursor.skipSpace();
            if (first == '[' && !sequenceStated && !isStrayFirstLine(DocumentEncoding.sketch(head))) {
                return JsonLayout.bare(Shape.ARRAY, encoding);
            }
            if (first != '{' || unwrapped) {
                return JsonLayout.bare(Shape.SEQUENCE, encoding);
            }
            JsonFormat format = new JsonFormat(input, options, encoding);
            FirstObject object = new FirstObject(cursor, statedPath);
            if (statedPath != null) {
                return format.comesBare(object, statedPath)
                        ? JsonLayout.bare(Shape.SEQUENCE, encoding)
                        : new JsonLayout(Shape.WRAPPER, encoding, statedPath, List.of());
            }
            return format.wrapperPath(object)
                    .map(found -> new JsonLayout(Shape.WRAPPER, encoding, found, object.leftOutBy(found)))
                    .orElse(JsonLayout.bare(Shape.SEQUENCE, encoding));
        }
    }

    /** Whether JSON lines start with a bad one such as {@code [INFO] export started}. */
    private static boolean isStrayFirstLine(String head) {
        List<String> lines = head.lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty())
                .limit(2)
                .toList();
        if (lines.size() < 2 || !lines.get(1).startsWith("{")) {
            return false;
        }
        String inside = lines.get(0).substring(1).strip();
        return inside.endsWith("]") || !(inside.isEmpty() || inside.startsWith("{") || inside.endsWith(","));
    }

    private Optional<String> wrapperPath(FirstObject object) throws IOException {
        Optional<String> member = object.recordsMember();
        if (member.isEmpty()
                || object.fate() == Fate.FOLLOWED
                || (object.fate() != Fate.UNFINISHED && isKnownRecord(object, object.elementMembers(member.get())))
                || (object.fate() == Fate.BROKEN && objectsFollowOneAnother())) {
            return Optional.empty();
        }
        return member;
    }

    // A table that usually comes wrapped may be sent its records bare. Anything else has to have the member.
    private boolean comesBare(FirstObject object, String statedPath) {
        boolean present = object.members().stream().anyMatch(name -> FirstObject.leadsTo(name, statedPath));
        return !present && isKnownRecord(object, List.of());
    }

    /** Whether the object's own members are the table's columns, no less than its elements' are. */
    private boolean isKnownRecord(FirstObject object, List<String> elementMembers) {
        Set<String> known =
                options.knownColumns().stream().map(JsonFormat::folded).collect(Collectors.toSet());
        long own = countKnown(object.members(), known);
        return own > 0 && own * 2 >= object.members().size() && own >= countKnown(elementMembers, known);
    }

    private static long countKnown(Collection<String> names, Set<String> known) {
        return names.stream().map(JsonFormat::folded).filter(known::contains).count();
    }

    private static String folded(String name) {
        return name.replaceAll("[^\\p{L}\\p{N}]", "").toLowerCase(Locale.ROOT);
    }

    /** Tells a broken first record from a broken wrapper, whose unindented objects come after commas. */
    private boolean objectsFollowOneAnother() throws IOException {
        int separate = 0;
        int listed = 0;
        try (Cursor cursor = new Cursor(input, encoding, 0)) {
            int lastVisible = cursor.skipSpace();
            boolean lineStart = false;
            for (int next; separate + listed < TELLING_LINES && (next = cursor.peek(0)) != Cursor.END; ) {
                if (lineStart && next == '{') {
                    boolean inList = lastVisible == ',' || lastVisible == '[';
                    listed += inList ? 1 : 0;
                    separate += inList ? 0 : 1;
                }
                lineStart = Cursor.isLineEnd(next);
                lastVisible = next > ' ' ? next : lastVisible;
                cursor.advance(1);
            }
        }
        return separate > 0 && separate >= listed;
    }
}
