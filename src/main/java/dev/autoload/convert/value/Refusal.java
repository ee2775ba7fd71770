package dev.autoload.convert.value;

import dev.autoload.problem.ErrorCode;
import java.nio.charset.StandardCharsets;

/** Ends the conversion of one row. It has no stack trace, since a file may cause millions. */
public final class Refusal extends Exception {
    private static final int LONGEST_QUOTE = 40;

    public final ErrorCode code;
    public final String column;
    public final String reason;

    public Refusal(ErrorCode code, String column, String reason) {
        super(reason, null, false, false);
        this.code = code;
        this.column = column;
        this.reason = reason;
    }

    /** Returns the value as the subject of a sentence, shortened. */
    static String quote(byte[] bytes, int start, int end) {
        String text = new String(bytes, start, Math.min(end - start, LONGEST_QUOTE * 8), StandardCharsets.UTF_8);
        boolean cut = text.codePointCount(0, text.length()) > LONGEST_QUOTE;
        String shown = cut ? text.substring(0, text.offsetByCodePoints(0, LONGEST_QUOTE)) + "..." : text;
        return "'" + shown.replaceAll("\\p{Cc}", " ") + "'";
    }
}
