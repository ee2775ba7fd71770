package dev.autoload.format.text;

import com.ibm.icu.text.UnicodeSet;
import com.ibm.icu.util.LocaleData;
import com.ibm.icu.util.ULocale;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;

/** Checks a reading in a code page against the alphabets of its languages, which ICU has from Unicode's CLDR. */
public final class Alphabets {
    private Alphabets() {}

    /** Counts the characters that are missing from the best fitting alphabet of the code page's languages. */
    public static long countForeign(String characters, Charset codePage) {
        int[] beyondAscii = characters.chars().filter(c -> c >= 0x80).toArray();
        return languagesOf(codePage).stream()
                .map(Alphabets::of)
                .mapToLong(alphabet -> Arrays.stream(beyondAscii)
                        .filter(c -> !alphabet.contains(c))
                        .count())
                .min()
                .orElseThrow();
    }

    private static UnicodeSet of(String language) {
        // CLDR spells Romanian with a comma where the code pages have a cedilla, and Turkish without the circumflex.
        String variants = language.equals("ro") ? "şţŞŢ" : language.equals("tr") ? "âîûÂÎÛ" : "";
        return LocaleData.getExemplarSet(new ULocale(language), UnicodeSet.CASE_INSENSITIVE)
                .addAll(variants);
    }

    private static List<String> languagesOf(Charset codePage) {
        return switch (codePage.name()) {
            case "windows-1252", "IBM850" -> List.of("fr", "es", "ca", "pt", "it", "de", "nb", "sv", "is", "et");
            case "windows-1250", "ISO-8859-2" -> List.of("pl", "cs", "sk", "hu", "hr", "ro");
            case "windows-1254" -> List.of("tr");
            case "windows-1256" -> List.of("ar");
            case "windows-1257" -> List.of("lt", "lv");
            case "IBM866" -> List.of("ru");
            case "windows-31j" -> List.of("ja");
            default -> throw new IllegalArgumentException("No language is listed for " + codePage);
        };
    }
}
