package dev.autoload.format.xml;

import dev.autoload.format.Input;
import dev.autoload.format.Layout;
import dev.autoload.format.ReadOptions;
import dev.autoload.format.document.RecordChoice;
import dev.autoload.format.text.TextEncoding;
import dev.autoload.format.text.TextSignatures;
import dev.autoload.problem.AutoloadException;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds an XML file's encoding, and which of its elements are the records. */
public final class XmlFormat {
    private static final int HEAD_BYTES = 1024;
    private static final int ELEMENTS_TO_CHOOSE_BY = 50_000;
    private static final int ELEMENTS_TO_CHECK_BY = 1_000;
    private static final int USUAL_COMPRESSION = 10;
    private static final int SAMPLED_RECORDS = 200;
    private static final Pattern DECLARED_ENCODING =
            Pattern.compile("\\s*<\\?xml\\s[^>]*?encoding\\s*=\\s*[\"']([^\"'>]+)[\"']");

    private XmlFormat() {}

    /** A stated {@code rowTag} is an element's name, or the end of its path such as {@code orders/item}. */
    public static Layout detect(Input input, ReadOptions options) throws IOException {
        TextEncoding encoding = encodingOf(input, options);
        String rowTag = options.stated().rowTag();
        RowChoice rows;
        try (XmlSource source = new XmlSource(input, encoding)) {
            rows = rowTag == null || rowTag.replace('/', ' ').isBlank()
                    ? RowChoice.detected(
                            XmlOutline.survey(source, ELEMENTS_TO_CHOOSE_BY), mayBeWhole(input), options.knownColumns())
                    : RowChoice.stated(rowTag, XmlOutline.survey(source, ELEMENTS_TO_CHECK_BY));
        }
        try (XmlReader sample = new XmlLayout(encoding, rows, List.of(), List.of(), options.leaveOut()).open(input)) {
            int records = 0;
            while (records < SAMPLED_RECORDS && sample.next()) {
                records++;
            }
            return sample.informedLayout();
        }
    }

    /**
     * Chooses the records for the files of a new table together, by those that have the commonest root. A file that
     * cannot be read has no say.
     */
    public static RecordChoice chooseAmong(List<Input> inputs, ReadOptions options) throws IOException {
        Map<String, XmlOutline> roots = new LinkedHashMap<>();
        Map<String, Integer> files = new HashMap<>();
        boolean mayBeWhole = true;
        for (Input stored : inputs) {
            Input input = stored.heldIfSmall();
            try (XmlSource source = new XmlSource(input, encodingOf(input, options))) {
                XmlOutline root = XmlOutline.survey(source, ELEMENTS_TO_CHOOSE_BY);
                XmlOutline earlier = roots.putIfAbsent(root.name(), root);
                if (earlier != null) {
                    earlier.add(root);
                }
                files.merge(root.name(), 1, Integer::sum);
                mayBeWhole &= mayBeWhole(input);
            } catch (AutoloadException toldWhenItIsRead) {
                // The file's own survey fails it with this cause.
            }
        }
        Optional<XmlOutline> root = roots.values().stream()
                .max(Comparator.<XmlOutline>comparingInt(outline -> files.getOrDefault(outline.name(), 0))
                        .thenComparingLong(XmlOutline::weight));
        String rowTag = root.isEmpty()
                ? ""
                : RowChoice.detected(root.get(), mayBeWhole, List.of()).tag();
        return new RecordChoice(null, rowTag.isEmpty() ? null : rowTag, List.of());
    }

    private static boolean mayBeWhole(Input input) throws IOException {
        long bytes = input.location().size() * (input.isSeekable() ? 1 : USUAL_COMPRESSION);
        return bytes <= RecordChoice.LARGEST_WHOLE_DOCUMENT;
    }

    private static TextEncoding encodingOf(Input input, ReadOptions options) throws IOException {
        byte[] head = input.head(HEAD_BYTES);
        Matcher declared = DECLARED_ENCODING.matcher(TextSignatures.sketch(head));
        return TextEncoding.ofDocument(input, head, declared.lookingAt() ? declared.group(1) : null, options);
    }
}
