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

    private JsonFormat() {}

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
            FirstObject object = FirstObject.survey(input, cursor, statedPath);
            if (statedPath != null) {
                return comesBare(object, statedPath, options.knownColumns())
                        ? JsonLayout.bare(Shape.SEQUENCE, encoding)
                        : new JsonLayout(Shape.WRAPPER, encoding, statedPath, List.of(), options.leaveOut());
            }
            String found = JsonWrappers.find(object, options.knownColumns())
                    .map(JsonWrappers.Candidate::path)
                    .orElse(null);
            if (found == null || (object.fate() == Fate.BROKEN && objectsFollowOneAnother(input, encoding))) {
                return JsonLayout.bare(Shape.SEQUENCE, encoding);
            }
            List<String> leftOut = object.leftOutBy(found, options.leaveOut());
            return new JsonLayout(Shape.WRAPPER, encoding, found, leftOut, options.leaveOut());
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

    // A table that usually comes wrapped may be sent its records bare. Anything else has to have the member.
    private static boolean comesBare(FirstObject object, String statedPath, List<String> columns) {
        JsonOutline top = object.outline();
        boolean isQuietDay = object.fate() == Fate.ALONE
                && new Envelope("", statedPath).counts(0, top.asMember().fields())
                && RecordChoice.countKnown(top.keys(), columns) < top.keys().size();
        return top.memberTowards(statedPath).isEmpty() && !isQuietDay && JsonWrappers.isKnownRecord(top, 0, columns);
    }

    /** Tells a broken first record from a broken wrapper, whose unindented objects come after commas. */
    private static boolean objectsFollowOneAnother(Input input, TextEncoding encoding) throws IOException {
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
