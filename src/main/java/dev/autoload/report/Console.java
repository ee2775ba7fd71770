package dev.autoload.report;

import dev.autoload.problem.Notice;
import java.io.PrintWriter;

/**
 * Prints results on {@code out}, and progress and warnings on {@code err}. Whatever comes from a file or its name goes
 * through {@link Text#safe} before it is printed for a person.
 *
 * @param columns the terminal's width
 */
public record Console(
        PrintWriter out, PrintWriter err, Screen outScreen, Screen errScreen, int columns, boolean quiet) {
    /** Says whether a stream goes to a terminal, and whether that shows colour. */
    public enum Screen {
        NONE,
        PLAIN,
        COLOUR;

        public String paint(Style style, String text) {
            return this == COLOUR && !text.isEmpty() ? "\033[" + style.code + "m" + text + "\033[0m" : text;
        }
    }

    public enum Style {
        PLAIN("0"),
        BOLD("1"),
        DIM("2"),
        RED("31"),
        GREEN("32"),
        YELLOW("33");

        private final String code;

        Style(String code) {
            this.code = code;
        }
    }

    public Console quietened() {
        return new Console(out, err, outScreen, errScreen, columns, true);
    }

    public void print(String line) {
        out.println(Text.safe(line));
    }

    public void print(Style style, String line) {
        out.println(outScreen.paint(style, Text.safe(line)));
    }

    /** Notes are left out under {@code --quiet}; warnings never are. */
    public void tell(Notice notice) {
        if (notice.level() == Notice.Level.WARNING) {
            labelled(Style.YELLOW, "warning", notice.message());
        } else if (!quiet) {
            labelled(Style.DIM, "note", notice.message());
        }
    }

    public void error(String message) {
        labelled(Style.RED, "error", message);
    }

    private void labelled(Style style, String label, String message) {
        out.flush();
        String lead = errScreen.paint(style, label + ":") + " ";
        for (String line : message.lines().toList()) {
            err.println(lead + Text.safe(line));
            lead = "  ";
        }
        err.flush();
    }
}
