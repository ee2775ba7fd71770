package dev.autoload.spec.yaml;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** Collects changes to a text, by offsets into the original. They must not overlap. */
public final class TextEdits {
    private record Edit(int start, int end, String replacement) {}

    private final String text;
    private final List<Edit> edits = new ArrayList<>();

    public TextEdits(String text) {
        this.text = text;
    }

    public void replace(int start, int end, String replacement) {
        if (start < end || !replacement.isEmpty()) {
            edits.add(new Edit(start, end, replacement));
        }
    }

    /** Adds lines, with the file's own line ends, under the line that holds the offset. */
    public void addLinesAfter(int offset, List<String> lines) {
        int end = lineEnd(offset);
        String lineBreak = text.contains("\r\n") ? "\r\n" : "\n";
        replace(end, end, lines.stream().map(line -> lineBreak + line).collect(Collectors.joining()));
    }

    /** Removes the line that holds the offset, which is not the first. */
    public void removeLine(int offset) {
        int start = lineStart(offset);
        replace(start - (text.startsWith("\r\n", start - 2) ? 2 : 1), lineEnd(offset), "");
    }

    /** Removes an item from a list that has others. An item of a block list goes with its lines and the comments inside it. */
    public void removeItem(YamlNode.Sequence list, YamlNode item) {
        int index = list.items().indexOf(item);
        YamlNode.Span span = item.span();
        if (list.flow()) {
            boolean isLast = index == list.items().size() - 1;
            replace(
                    isLast && index > 0 ? list.items().get(index - 1).span().end() : span.start(),
                    isLast ? span.end() : list.items().get(index + 1).span().start(),
                    "");
            return;
        }
        int dash = span.start();
        while (!before(dash).stripLeading().startsWith("-")) {
            dash = lineStart(dash) - 1;
        }
        int start = lineStart(dash);
        replace(
                start - (text.startsWith("\r\n", start - 2) ? 2 : 1),
                pastComments(span.end(), dashColumn(span.start())),
                "");
    }

    public String between(int start, int end) {
        return text.substring(start, end);
    }

    public String before(int offset) {
        return text.substring(lineStart(offset), offset);
    }

    public String after(int offset) {
        return text.substring(offset, lineEnd(offset));
    }

    /** Returns the column of the dash that leads the list item at this offset, on its line or above. */
    public int dashColumn(int offset) {
        int end = offset;
        while (!before(end).stripLeading().startsWith("-") && lineStart(end) > 0) {
            end = lineStart(end) - 1;
        }
        return Math.max(0, before(end).indexOf('-'));
    }

    /** Returns the end of this line, or of the comments under it that are indented beyond the column. */
    public int pastComments(int offset, int column) {
        int end = lineEnd(offset);
        for (int next = text.indexOf('\n', end) + 1; next > 0; next = text.indexOf('\n', end) + 1) {
            String line = after(next);
            if (!line.stripLeading().startsWith("#") || line.indexOf('#') <= column) {
                break;
            }
            end = lineEnd(next);
        }
        return end;
    }

    public String apply() {
        StringBuilder edited = new StringBuilder();
        int done = 0;
        for (Edit edit : edits.stream()
                .sorted(Comparator.comparingInt(Edit::start).thenComparingInt(Edit::end))
                .toList()) {
            edited.append(text, done, edit.start()).append(edit.replacement());
            done = edit.end();
        }
        return edited.append(text, done, text.length()).toString();
    }

    private int lineStart(int offset) {
        return text.lastIndexOf('\n', offset - 1) + 1;
    }

    private int lineEnd(int offset) {
        int end = offset;
        while (end < text.length() && text.charAt(end) != '\n' && text.charAt(end) != '\r') {
            end++;
        }
        return end;
    }
}
