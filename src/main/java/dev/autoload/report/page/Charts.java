package dev.autoload.report.page;

import dev.autoload.problem.Words;
import dev.autoload.report.Text;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Draws bar charts as inline SVG, coloured by the style sheet. */
record Charts(Timeline timeline) {
    private static final int WIDTH = 520;
    private static final int LEFT = 44;
    private static final int TOP = 10;
    private static final int BASE = 150;
    private static final int MOST_LABELS = 6;
    private static final int SPARK_WIDTH = 150;
    private static final int SPARK_HEIGHT = 22;

    Html bars(String title, String style, long[] values) {
        long gridStep = gridStep(Arrays.stream(values).max().orElse(0));
        long lines = Math.max(1, (Arrays.stream(values).max().orElse(0) + gridStep - 1) / gridStep);
        double scale = (double) (BASE - TOP) / (double) (lines * gridStep);
        double slot = (double) (WIDTH - LEFT - 8) / values.length;
        List<Html> parts = new ArrayList<>();
        for (long line = 0; line <= lines; line++) {
            String y = number(BASE - (double) (line * gridStep) * scale);
            parts.add(Html.of(
                    "<line x1='%s' x2='%s' y1='%s' y2='%s'/><text x='%s' y='%s' dy='4' text-anchor='end'>%s</text>",
                    LEFT, WIDTH, y, y, LEFT - 8, y, abbreviated(line * gridStep)));
        }
        int labelStep = (values.length + MOST_LABELS - 1) / MOST_LABELS;
        for (int i = 0; i < values.length; i++) {
            double middle = LEFT + slot * (i + 0.5);
            parts.add(bar(i, values[i], middle, Math.min(slot * 0.7, 36), BASE, scale));
            if ((values.length - 1 - i) % labelStep == 0) {
                parts.add(Html.of(
                        "<text x='%s' y='%s' text-anchor='middle'>%s</text>",
                        number(middle), BASE + 18, timeline.label(i)));
            }
        }
        return Html.of(
                "<svg class='chart %s' viewBox='0 0 %s %s' role='img' aria-label='%s'>%s</svg>",
                style, WIDTH + 8, BASE + 24, title, Html.join(parts.stream()));
    }

    Html sparkline(long[] values) {
        double scale = (double) SPARK_HEIGHT
                / (double) Math.max(1, Arrays.stream(values).max().orElse(0));
        double slot = (double) SPARK_WIDTH / values.length;
        return Html.of(
                "<svg class='spark loaded' width='%s' height='%s' role='img' aria-label='Rows per %s'>%s</svg>",
                SPARK_WIDTH,
                SPARK_HEIGHT,
                timeline.unit(),
                Html.join(IntStream.range(0, values.length)
                        .mapToObj(i ->
                                bar(i, values[i], slot * (i + 0.5), Math.min(slot * 0.7, 10), SPARK_HEIGHT, scale))));
    }

    private Html bar(int index, long value, double middle, double width, int base, double scale) {
        if (value == 0) {
            return Html.EMPTY;
        }
        double height = Math.max((double) value * scale, 1.5);
        return Html.of(
                "<rect x='%s' y='%s' width='%s' height='%s' rx='1.5'><title>%s: %s</title></rect>",
                number(middle - width / 2),
                number(base - height),
                number(width),
                number(height),
                timeline.label(index),
                Words.count(value, "row"));
    }

    /** Returns 1, 2 or 5 times a power of ten, so that at most four steps reach the value. */
    private static long gridStep(long greatest) {
        for (long power = 1; ; power *= 10) {
            for (int factor : new int[] {1, 2, 5}) {
                if (power * factor * 4 >= greatest) {
                    return power * factor;
                }
            }
        }
    }

    private static String abbreviated(long value) {
        int thousands = Math.min((Long.toString(value).length() - 1) / 3, 3);
        return thousands == 0
                ? Text.count(value)
                : BigDecimal.valueOf(value, thousands * 3).stripTrailingZeros().toPlainString()
                        + "kMB".charAt(thousands - 1);
    }

    private static String number(double value) {
        return String.format(Locale.ROOT, "%.1f", value);
    }
}
