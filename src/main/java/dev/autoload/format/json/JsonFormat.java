package dev.autoload.format.json;

import dev.autoload.format.Input;
import dev.autoload.format.Layout;
import dev.autoload.format.ReadOptions;
import dev.autoload.format.document.Envelope;
import dev.autoload.format.document.RecordChoice;
import dev.autoload.format.json.FirstObject.Fate;
import dev.autoload.format.json.JsonLayout.Shape;
import dev.autoload.format.text.TextEncoding;
import dev.autoload.format.text.TextSignatures;
import dev.autoload.problem.AutoloadException;
import dev.autoload.spec.FileFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds how a JSON file holds its records: one after another, in an array, or in an array inside a wrapper. */
public final class JsonFormat {
    private static final int HEAD_BYTES = 8 << 10;
    private static final int TELLING_LINES = 100;

    private final Input input;
    private final ReadOptions options;
    private final TextEncoding encoding;

    private JsonFormat(Input input, ReadOptions options, TextEncoding encoding) {
        this.input = input;
        this.options = options;
        this.encoding = encoding;
    }

    /** A {@code recordPath} that is stated as empty says that there is no wrapper. */
    public static Layout detect(Input input, ReadOptions options) throws IOException {
        byte[] head = input.head(HEAD_BYTES);
        TextEncoding encoding = TextEncoding.ofDocument(input, head, null, options);
        String statedPath = options.stated().recordPath();
        boolean unwrapped = "".equals(statedPath);
        boolean sequenceStated = unwrapped
                && options.stated().format() == FileFormat.JSON
                && options.detection() == ReadOptions.Detection.OFF;
        try (JsonCursor cursor = new JsonCursor(input, encoding, 0)) {
            int first = cursor.skipComments();
            if (first == '[' && !sequenceStated && !isStrayFirstLine(TextSignatures.sketch(head))) {
                return JsonLayout.bare(Shape.ARRAY, encoding);
            }
            if (first != '{' || unwrapped) {
                return JsonLayout.bare(Shape.SEQUENCE, encoding);
            }
            JsonFormat format = new JsonFormat(input, options, encoding);
            FirstObject object = FirstObject.survey(input, cursor, statedPath);
            if (statedPath != null) {
                return format.comesBare(object, statedPath)
                        ? JsonLayout.bare(Shape.SEQUENCE, encoding)
                        : new JsonLayout(Shape.WRAPPER, encoding, statedPath, List.of(), options.leaveOut());
            }
            return format.wrapperPath(object)
                    .map(found -> new JsonLayout(
                            Shape.WRAPPER,
                            encoding,
                            found,
                            object.leftOutBy(found, options.leaveOut()),
                            options.leaveOut()))
                    .orElse(JsonLayout.bare(Shape.SEQUENCE, encoding));
        }
    }

    /** Chooses the records for the files of a new table together. A file that cannot be read has no say. */
    public static RecordChoice chooseAmong(List<Input> inputs, ReadOptions options) throws IOException {
        List<FirstObject> objects = new ArrayList<>();
        for (Input stored : inputs) {
            Input input = stored.heldIfSmall();
            try (JsonCursor cursor =
                    new JsonCursor(input, TextEncoding.ofDocument(input, input.head(HEAD_BYTES), null, options), 0)) {
                if (cursor.skipComments() == '{') {
                    Optional.of(FirstObject.survey(input, cursor, null))
                            .filter(object -> object.fate() != Fate.BROKEN)
                            .ifPresent(objects::add);
                }
            } catch (AutoloadException toldWhenItIsRead) {
                continue;
            }
            // JSON lines and huge lists leave no doubt.
            if (objects.size() == 1
                    && (objects.get(0).startsJsonLines() || objects.get(0).fate() == Fate.UNFINISHED)) {
                break;
            }
        }
        return objects.isEmpty() ? new RecordChoice(null, null, List.of()) : JsonWrappers.among(objects);
    }

    /** Returns whether JSON lines start with a bad one such as {@code [INFO] export started}. */
    private static boolean isStrayFirstLine(String head) {
        List<String> lines = head.lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty() && "#/`".indexOf(line.charAt(0)) < 0)
                .limit(2)
                .toList();
        if (lines.size() < 2 || !lines.get(1).startsWith("{")) {
            return false;
        }
        String inside = lines.get(0).substring(1).strip();
        return inside.endsWith("]") || !(inside.isEmpty() || inside.startsWith("{") || inside.endsWith(","));
    }

    private Optional<String> wrapperPath(FirstObject object) throws IOException {
        Optional<String> path =
                JsonWrappers.find(object, options.knownColumns()).map(JsonWrappers.Candidate::path);
        return path.isPresent() && object.fate() == Fate.BROKEN && objectsFollowOneAnother() ? Optional.empty() : path;
    }

    // A table that usually comes wrapped may be sent its records bare. Anything else has to have the member.
    private boolean comesBare(FirstObject object, String statedPath) {
        JsonOutline top = object.outline();
        boolean isQuietDay = object.fate() == Fate.ALONE
                && new Envelope("", statedPath).counts(0, top.asMember().fields())
                && RecordChoice.countKnown(top.keys(), options.knownColumns())
                        < top.keys().size();
        return top.memberTowards(statedPath).isEmpty()
                && !isQuietDay
                && JsonWrappers.isKnownRecord(top, List.of(), options.knownColumns());
    }

    /** Tells a broken first record from a broken wrapper, whose unindented objects come after commas. */
    private boolean objectsFollowOneAnother() throws IOException {
        int separate = 0;
        int listed = 0;
        try (JsonCursor cursor = new JsonCursor(input, encoding, 0)) {
            int lastVisible = cursor.skipComments();
            boolean lineStart = false;
            for (int next; separate + listed < TELLING_LINES && (next = cursor.peek(0)) != JsonCursor.END; ) {
                if (lineStart && next == '{') {
                    boolean inList = lastVisible == ',' || lastVisible == '[';
                    listed += inList ? 1 : 0;
                    separate += inList ? 0 : 1;
                }
                lineStart = JsonCursor.isLineEnd(next);
                lastVisible = next > ' ' ? next : lastVisible;
                cursor.advance(1);
            }
        }
        return separate > 0 && separate >= listed;
    }
}
