package dev.autoload.landing;

import java.util.List;
import java.util.Locale;

/** The months as file names spell them: in English, also cut short, and in six other European languages. */
public final class MonthNames {
    private static final List<String> BY_MONTH = List.of(
            "january jan januar janvier enero janeiro gennaio januari",
            "february feb februar février fevrier febrero fevereiro febbraio februari",
            "march mar märz maerz mars marzo março marco maart",
            "april apr avril abril aprile",
            "may mai mayo maio maggio mei",
            "june jun juni juin junio junho giugno",
            "july jul juli juillet julio julho luglio",
            "august aug août aout agosto augustus",
            "september sep sept septembre septiembre setembro settembre",
            "october oct oktober octobre octubre outubro ottobre",
            "november nov novembre noviembre novembro",
            "december dec dezember décembre decembre diciembre dezembro dicembre");

    public static final String ANY = String.join("|", BY_MONTH).replace(' ', '|');

    private MonthNames() {}

    /** Returns the month's number from 1, or 0 when the word is no month. */
    static int numberOf(String name) {
        String word = " " + name.toLowerCase(Locale.ROOT) + " ";
        int month = BY_MONTH.size();
        while (month > 0 && !(" " + BY_MONTH.get(month - 1) + " ").contains(word)) {
            month--;
        }
        return month;
    }
}
