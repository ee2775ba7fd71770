package dev.autoload.format.csv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A table of random values, and its text in a random dialect. */
record RandomTable(List<String> columns, List<List<String>> rows, Dialect dialect, String text) {
    private static final List<String> PIECES = List.of(
            "tea",
            "Pie",
            "café",
            "Größe",
            "long enough words",
            " ",
            " ",
            ",",
            ";",
            "|",
            "\t",
            "\"",
            "'",
            "\\",
            "\n",
            "\r\n",
            "\r",
            "#",
            "42");
    private static final List<String> LINE_ENDS = List.of("\n", "\r\n", "\r");

    /** The first column is a number; with {@code quotesText}, every text stands in quotes. */
    static RandomTable of(Random random, int rowCount, boolean quotesText) {
        char quote = random.nextInt(4) == 0 ? '\'' : '"';
        Dialect dialect =
                new Dialect(pick(random, List.of(",", ";", "\t", "|")), quote, random.nextInt(3) == 0 ? '\\' : quote);
        int width = 2 + random.nextInt(7);
        List<String> columns = IntStream.range(0, width)
                .mapToObj(i -> "name " + (char) ('a' + i))
                .toList();
        String lineEnd = random.nextInt(4) == 0 ? null : pick(random, LINE_ENDS);
        List<List<String>> rows = new ArrayList<>();
        StringBuilder text = new StringBuilder(dialect.format(columns));
        for (int i = 0; i < rowCount; i++) {
            List<String> row = new ArrayList<>(List.of(String.valueOf(i)));
            text.append(lineEnd == null ? pick(random, LINE_ENDS) : lineEnd).append(i);
            for (int column = 1; column < width; column++) {
                boolean number = column % 3 == 0;
                // Without a quote inside quotes, nothing would show which escape the file uses.
                String value = number
                        ? random.nextInt(1000) + ".5"
                        : i == 0 ? "a " + quote + "b" + quote + " c" : text(random);
                row.add(value);
                text.append(dialect.separator())
                        .append(!number && quotesText ? quoted(value, dialect) : dialect.format(List.of(value)));
            }
            rows.add(row);
        }
        return new RandomTable(columns, rows, dialect, text + (random.nextBoolean() ? "\n" : ""));
    }

    private static String text(Random random) {
        return IntStream.range(0, random.nextInt(5))
                .mapToObj(i -> pick(random, PIECES))
                .collect(Collectors.joining());
    }

    private static String quoted(String value, Dialect dialect) {
        String quote = String.valueOf(dialect.quote());
        String escaped = dialect.escape() == '\\' ? value.replace("\\", "\\\\") : value;
        return quote + escaped.replace(quote, dialect.escape() + quote) + quote;
    }

    static <T> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** With a few bytes replaced, dropped or added, and perhaps cut off. */
    static byte[] damage(Random random, byte[] content) {
        StringBuilder bytes = new StringBuilder(new String(content, ISO_8859_1));
        for (int i = random.nextInt(8); i >= 0 && !bytes.isEmpty(); i--) {
            int at = random.nextInt(bytes.length());
            String noise = random.nextBoolean() ? pick(random, PIECES) : String.valueOf((char) random.nextInt(256));
            bytes.replace(at, at + random.nextInt(3), noise.repeat(random.nextInt(3)));
        }
        return bytes.substring(0, random.nextInt(5) == 0 ? random.nextInt(bytes.length() + 1) : bytes.length())
                .getBytes(ISO_8859_1);
    }
}
