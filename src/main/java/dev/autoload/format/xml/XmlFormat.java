package dev.autoload.format.xml;

import dev.autoload.format.DocumentEncoding;
import dev.autoload.format.Input;
import dev.autoload.format.Layout;
import dev.autoload.format.ReadOptions;
import dev.autoload.format.Split;
import java.io.IOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds an XML file's encoding, and which of its elements are the records. */
public final class XmlFormat {
    private static final int HEAD_BYTES = 1024;
    private static final int ELEMENTS_TO_CHOOSE_BY = 50_000;
    private static final int ELEMENTS_TO_CHECK_BY = 1_000;
    private static final int SAMPLED_RECORDS = 200;
    private static final Pattern DECLARED_ENCODING =
            Pattern.compile("\\s*<\\?xml\\s[^>]*?encoding\\s*=\\s*[\"']([^\"'>]+)[\"']");

    private XmlFormat() {}

    /** A stated {@code rowTag} is an element's name, or the end of its path such as {@code orders/item}. */
    public static Layout detect(Input input, ReadOptions options) throws IOException {
        byte[] head = input.head(HEAD_BYTES);
        Matcher declared = DECLARED_ENCODING.matcher(DocumentEncoding.sketch(head));
        DocumentEncoding encoding =
                DocumentEncoding.detect(input, head, declared.lookingAt() ? declared.group(1) : null, options);
        String rowTag = options.stated().rowTag();
        RowChoice rows;
        try (XmlSource source = new XmlSource(input, encoding)) {
            rows = rowTag == null || rowTag.replace('/', ' ').isBlank()
                    ? RowChoice.detected(Outline.survey(source, ELEMENTS_TO_CHOOSE_BY))
                    : RowChoice.stated(rowTag, Outline.survey(source, ELEMENTS_TO_CHECK_BY));
        }
        try (XmlReader sample = new XmlLayout(encoding, rows, List.of(), List.of()).open(input, Split.WHOLE_FILE)) {
            int records = 0;
            while (records < SAMPLED_RECORDS && sample.next()) {
                records++;
            }
            return sample.informedLayout();
        }
    }
}
