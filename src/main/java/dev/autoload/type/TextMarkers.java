package dev.autoload.type;

import java.nio.charset.StandardCharsets;
import java.util.Set;

/** Recognises the texts that programs write in place of a value, and the wrapper that they put around one. */
public final class TextMarkers {
    /** This is the length of the {@code ="} that opens a wrapped text. A single quotation mark closes it. */
    public static final int WRAPPER_START_LENGTH = 2;

    private static final int LONGEST_ERROR_BYTES = 20;
    private static final int DATE_LENGTH = 10;

    /** Holds what spreadsheets show for a formula that failed, in the commonest languages. */
    private static final Set<String> SPREADSHEET_ERRORS = Set.of("""
            #DIV/0! #VALUE! #REF! #NAME? #NUM! #NULL! #SPILL! #CALC! #FIELD! #ERROR!
            #NV #WERT! #BEZUG! #ZAHL! #VALEUR! #NOM? #NOMBRE! #NUL!
            #N/D #¡DIV/0! #¡VALOR! #¡REF! #¿NOMBRE? #¡NUM! #¡NULO! #VALOR! #NOME? #NÚM! #NULO! #VALORE! #RIF!
            #N/B #DEEL/0! #WAARDE! #VERW! #NAAM? #GETAL! #LEEG! #Н/Д #ДЕЛ/0! #ЗНАЧ! #ССЫЛКА! #ИМЯ? #ЧИСЛО!""".split("\\s+", -1));

    private TextMarkers() {}

    /** Returns whether the text is written as {@code ="0042"}, which keeps a spreadsheet from making a number of it. */
    public static boolean isWrappedText(byte[] bytes, int start, int end) {
        if (end - start <= WRAPPER_START_LENGTH || bytes[start] != '=' || bytes[start + 1] != '"') {
            return false;
        }
        int quote = start + WRAPPER_START_LENGTH;
        while (quote < end && bytes[quote] != '"') {
            quote++;
        }
        return quote == end - 1;
    }

    public static boolean isSpreadsheetError(byte[] bytes, int start, int end) {
        return end - start <= LONGEST_ERROR_BYTES
                && SPREADSHEET_ERRORS.contains(new String(bytes, start, end - start, StandardCharsets.UTF_8));
    }

    /** Returns whether the text is a date of zeros, as MySQL and SAP write it, with or without a time of zeros. */
    static boolean isZeroDate(byte[] bytes, int start, int end) {
        if (end - start < DATE_LENGTH || bytes[start] != '0' || bytes[start + 1] != '0') {
            return false;
        }
        int gap = bytes[start + 2] == '0' ? start + 4 : start + 2;
        if ("-/.".indexOf(bytes[gap]) < 0 || bytes[gap + 3] != bytes[gap]) {
            return false;
        }
        for (int at = start; at < end; at++) {
            boolean isTime = at >= start + DATE_LENGTH && " T:.+Z".indexOf(bytes[at]) >= 0;
            if (bytes[at] != '0' && at != gap && at != gap + 3 && !isTime) {
                return false;
            }
        }
        return true;
    }
}
