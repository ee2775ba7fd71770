package dev.autoload.benchmark;

import java.io.IOException;
import java.io.Writer;
import java.time.LocalDate;
import java.util.Random;

/** Seeded sales in three formats. Each has an {@code id} and a {@code price}, which {@link Totals} adds up. */
final class Sales {
    private static final String[] COUNTRIES = {"FR", "DE", "GB", "US", "JP", "BR", "IN", "ES", "IT", "CA"};
    private static final long FIRST_DAY = LocalDate.of(2019, 1, 1).toEpochDay();

    private final Random random = new Random(1);
    private final String[] words = new String[3_000];
    private final StringBuilder line = new StringBuilder();
    private long id;
    private long cents;

    enum Form {
        CSV("id,customer_id,quantity,price,order_date,created_at,paid,country,category,product,customer,note\n", ""),
        JSON("", ""),
        XML("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<sales>\n", "</sales>\n");

        final String opening;
        private final String closing;

        Form(String opening, String closing) {
            this.opening = opening;
            this.closing = closing;
        }
    }

    Sales() {
        for (int i = 0; i < words.length; i++) {
            StringBuilder word = new StringBuilder();
            for (int syllables = random.nextInt(2, 5); syllables > 0; syllables--) {
                word.append("bcdfglmnprstv".charAt(random.nextInt(13))).append("aeiou".charAt(random.nextInt(5)));
            }
            words[i] = i % 97 == 50 ? word + "é" : word.toString();
        }
    }

    /** Of all that was written so far. */
    Totals totals() {
        return new Totals(id, id * (id + 1) / 2, cents);
    }

    /** One whole file. Ids go on from the last one. */
    void write(Form form, long rows, Writer out) throws IOException {
        out.write(form.opening);
        for (long row = 0; row < rows; row++) {
            line.setLength(0);
            id++;
            switch (form) {
                case CSV -> csv();
                case JSON -> json();
                case XML -> xml();
            }
            out.append(line.append('\n'));
        }
        out.write(form.closing);
    }

    private void csv() {
        line.append(id + "," + random.nextInt(1, 1_000_000) + "," + random.nextInt(1, 20) + "," + price() + "," + date()
                + "," + timestamp(' ') + "," + random.nextBoolean() + "," + country() + "," + word(40) + ","
                + word(words.length) + "-" + random.nextInt(10, 100) + "," + text(2) + ",");
        String note = text(random.nextInt(3, 12));
        switch (random.nextInt(20)) {
            case 0 -> {}
            case 1 -> line.append("\"" + note + " \"\"" + text(1) + "\"\"\"");
            case 2, 3, 4 -> line.append("\"" + text(1) + ", " + note + "\"");
            default -> line.append(note);
        }
    }

    private void json() {
        line.append("{\"id\":" + id + ",\"price\":" + price() + ",\"created_at\":\"" + timestamp('T') + "Z\",\"paid\":"
                + random.nextBoolean() + ",\"customer\":{\"number\":" + random.nextInt(1, 1_000_000) + ",\"name\":\""
                + text(2) + "\",\"address\":{\"city\":\"" + word(500) + "\",\"country\":\"" + country()
                + "\"}},\"tags\":[\"" + word(40) + "\",\"" + word(40) + "\"],\"lines\":[");
        for (int left = random.nextInt(1, 4); left > 0; left--) {
            line.append("{\"product\":\"" + word(words.length) + "\",\"quantity\":" + random.nextInt(1, 20)
                    + (left > 1 ? "}," : "}"));
        }
        line.append("],\"note\":" + (random.nextInt(10) == 0 ? "null" : "\"" + text(5) + "\"") + "}");
    }

    private void xml() {
        line.append("  <sale paid=\"" + random.nextBoolean() + "\"><id>" + id + "</id><price>" + price()
                + "</price><order_date>" + date() + "</order_date><customer country=\"" + country() + "\"><name>"
                + text(2) + "</name><city>" + word(500) + "</city></customer>");
        for (int left = random.nextInt(1, 4); left > 0; left--) {
            line.append("<line><product>" + word(words.length) + "</product><quantity>" + random.nextInt(1, 20)
                    + "</quantity></line>");
        }
        line.append("<note>" + text(2) + " &amp; " + text(2) + "</note></sale>");
    }

    private String price() {
        int price = random.nextInt(50, 100_000);
        cents += price;
        return price / 100 + "." + twoDigits(price % 100);
    }

    private String date() {
        return LocalDate.ofEpochDay(FIRST_DAY + random.nextInt(2_000)).toString();
    }

    private String timestamp(char separator) {
        return date() + separator + twoDigits(random.nextInt(24)) + ":" + twoDigits(random.nextInt(60)) + ":"
                + twoDigits(random.nextInt(60));
    }

    private String country() {
        return COUNTRIES[random.nextInt(COUNTRIES.length)];
    }

    private String word(int choices) {
        return words[random.nextInt(choices)];
    }

    /** Some words are much commoner than others, as in prose. */
    private String text(int wordCount) {
        StringBuilder text = new StringBuilder(word(words.length));
        for (int i = 1; i < wordCount; i++) {
            text.append(' ').append(word(1 + random.nextInt(words.length)));
        }
        return text.toString();
    }

    private static String twoDigits(int value) {
        return value < 10 ? "0" + value : Integer.toString(value);
    }
}
