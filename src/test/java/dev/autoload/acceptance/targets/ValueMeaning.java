package dev.autoload.acceptance.targets;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.time.OffsetDateTime;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells whether the text that a database gives back means what a file said. It shares no code with the product. */
enum ValueMeaning {
    TEXT,
    /** Given back in hex. */
    BYTES,
    NUMBER,
    FLOAT,
    DOUBLE,
    MOMENT,
    TIME,
    INTERVAL,
    JSON,
    BITS,
    HEX_DIGITS,
    IP;

    private static final ObjectMapper MAPPER = new ObjectMapper()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .enable(DeserializationFeature.FAIL_ON_READING_DUP_TREE_KEY)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
    private static final Pattern CLOCK = Pattern.compile("([+-]?)(\\d+):(\\d\\d)(?::([\\d.]+))?");
    private static final Pattern AMOUNT = Pattern.compile("(-?[\\d.]+) ?(MIN|[YMWDHS])");

    /** The source is the meaning of the file's value under its type in the spec. */
    boolean isSame(ValueMeaning source, String given, String stored) {
        try {
            return switch (this) {
                case TEXT ->
                    (source == TEXT || source == BYTES) ? given.equals(stored) : source.isSame(TEXT, given, stored);
                case BYTES -> {
                    byte[] bytes = HexFormat.of().parseHex(stored);
                    yield source == BYTES
                            ? given.equals(Base64.getEncoder().encodeToString(bytes))
                            : TEXT.isSame(source, given, new String(bytes, StandardCharsets.UTF_8));
                }
                case NUMBER -> number(given).equals(number(stored));
                case FLOAT -> NUMBER.isSame(source, given, stored) || isExactly(given, Float.parseFloat(stored));
                case DOUBLE -> NUMBER.isSame(source, given, stored) || isExactly(given, Double.parseDouble(stored));
                case MOMENT -> moment(given).isEqual(moment(stored));
                case TIME -> time(given).equals(time(stored));
                case INTERVAL -> interval(given).equals(interval(stored));
                case JSON ->
                    (source == TEXT || source == JSON)
                            ? sameJson(given, stored)
                            : TEXT.isSame(source, given, MAPPER.readTree(stored).asText());
                case BITS ->
                    given.strip().replace("true", "1").replace("false", "0").equals(stored);
                case HEX_DIGITS -> digits(given).equalsIgnoreCase(digits(stored));
                case IP -> host(given).equals(host(stored));
            };
        } catch (IllegalArgumentException | DateTimeException | JsonProcessingException meansNothing) {
            return false;
        }
    }

    private static boolean sameJson(String given, String stored) throws JsonProcessingException {
        return MAPPER.readTree(given)
                .equals(
                        (left, right) -> left.isNumber() && right.isNumber()
                                ? left.decimalValue().compareTo(right.decimalValue())
                                : left.equals(right) ? 0 : 1,
                        MAPPER.readTree(stored));
    }

    private static String number(String text) {
        String word = text.strip().toLowerCase(Locale.ROOT).replace("infinity", "inf");
        // A number does not mean its leading zeros, so a text that has them is kept as it is.
        return word.matches("nan|-?inf|-?0\\d.*")
                ? word
                : new BigDecimal(word.replace("true", "1").replace("false", "0"))
                        .stripTrailingZeros()
                        .toString();
    }

    private static boolean isExactly(String given, double stored) {
        return number(given).equals(number(new BigDecimal(stored).toString()));
    }

    private static OffsetDateTime moment(String text) {
        String dated = text.strip()
                .replaceFirst("^(\\d{4})(\\d\\d)(\\d\\d)$", "$1-$2-$3")
                .replace(' ', 'T');
        String timed = dated.contains("T") ? dated : dated + "T00:00";
        return OffsetDateTime.parse(timed.matches(".*T.*[Z+-].*") ? timed : timed + "Z");
    }

    private static List<Object> time(String text) {
        Matcher clock = CLOCK.matcher(text.strip());
        if (!clock.lookingAt()) {
            throw new IllegalArgumentException(text);
        }
        String rest = text.strip().substring(clock.end());
        int shift = (rest.equals(" PM") ? 12 : 0)
                - (rest.endsWith("M") && clock.group(2).equals("12") ? 12 : 0);
        return List.of(
                seconds(clock).add(BigDecimal.valueOf(shift * 3600L)).stripTrailingZeros(),
                rest.replaceFirst("^( .M|Z|\\+00)$|:00$", ""));
    }

    private static BigDecimal seconds(Matcher clock) {
        BigDecimal seconds = new BigDecimal(clock.group(4) == null ? "0" : clock.group(4))
                .add(BigDecimal.valueOf(Long.parseLong(clock.group(2)) * 3600 + Long.parseLong(clock.group(3)) * 60));
        return clock.group(1).equals("-") ? seconds.negate() : seconds;
    }

    /** Returns months, days and seconds. */
    private static List<BigDecimal> interval(String text) {
        Matcher clock = CLOCK.matcher(text);
        BigDecimal[] sum = {BigDecimal.ZERO, BigDecimal.ZERO, clock.find() ? seconds(clock) : BigDecimal.ZERO};
        String words = text.replaceFirst("(T.*\\d)M", "$1MIN").toUpperCase(Locale.ROOT);
        for (Matcher amount = AMOUNT.matcher(words); amount.find(); ) {
            int unit = List.of("Y", "M", "W", "D", "H", "MIN", "S").indexOf(amount.group(2));
            int part = Math.min(unit / 2, 2);
            BigDecimal factor =
                    BigDecimal.valueOf(List.of(12, 1, 7, 1, 3600, 60, 1).get(unit));
            sum[part] = sum[part].add(new BigDecimal(amount.group(1)).multiply(factor));
        }
        return List.of(sum[0].stripTrailingZeros(), sum[1].stripTrailingZeros(), sum[2].stripTrailingZeros());
    }

    private static String digits(String text) {
        return text.strip().replaceAll("[:-]", "");
    }

    private static String host(String text) {
        return text.strip().replaceFirst(text.contains(":") ? "/128$" : "/32$", "");
    }
}
