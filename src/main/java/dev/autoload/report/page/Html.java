package dev.autoload.report.page;

import dev.autoload.report.Text;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Holds markup. Whatever else is put into it is escaped, so text from files cannot become markup by an oversight. */
final class Html {
    static final Html EMPTY = new Html("");

    private final String markup;

    private Html(String markup) {
        this.markup = markup;
    }

    /** Fills each {@code %s} of a template that is ours. */
    static Html of(String template, Object... values) {
        return new Html(template.formatted(Arrays.stream(values)
                .map(value -> value instanceof Html html ? html.markup : escaped(value.toString()))
                .toArray()));
    }

    /** Wraps markup from our own resources, unescaped. */
    static Html trusted(String markup) {
        return new Html(markup);
    }

    static Html join(Stream<Html> parts) {
        return new Html(parts.map(part -> part.markup).collect(Collectors.joining("\n")));
    }

    /** Escapes a message, and marks the commands between backquotes as code. */
    static Html sentence(String text) {
        return new Html(text.lines()
                .map(line -> escaped(line).replaceAll("`([^`]+)`", "<code>$1</code>"))
                .collect(Collectors.joining("<br>")));
    }

    private static String escaped(String text) {
        return Text.safe(text)
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;")
                .replace("'", "&#39;");
    }

    @Override
    public String toString() {
        return markup;
    }
}
