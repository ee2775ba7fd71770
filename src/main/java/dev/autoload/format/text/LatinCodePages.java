package dev.autoload.format.text;

import java.nio.charset.Charset;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Tells Central European, Turkish and Baltic code pages from Windows-1252. Any bytes are text in all of them, so one is
 * suspected only where it spells a single language's letters and Windows-1252 does not.
 */
final class LatinCodePages {
    /** Unless it is {@code sure}, Western names from several countries could look the same. */
    record Suspect(Charset charset, boolean sure, int letters) {}

    private record Language(String letters, List<String> charsets) {}

    private static final List<String> CENTRAL = List.of("windows-1250", "ISO-8859-2");
    private static final List<String> BALTIC = List.of("windows-1257");
    private static final List<Language> LANGUAGES = List.of(
            new Language("ąćęłńóśźż", CENTRAL), // Polish
            new Language("áäčďéěíĺľňóôŕřšťúůýž", CENTRAL), // Czech and Slovak
            new Language("áéíóöőúüű", CENTRAL), // Hungarian
            new Language("čćđšž", CENTRAL), // Croatian and Slovene
            new Language("ăâîşţ", CENTRAL), // Romanian
            new Language("âçğıİîöşûü", List.of("windows-1254")), // Turkish
            new Language("ąčęėįšųūž", BALTIC), // Lithuanian
            new Language("āčēģīķļņšūž", BALTIC)); // Latvian
    private static final List<String> WESTERN_ALPHABETS = List.of(
            "àâæçéèêëîïôœùûüÿ",
            "àáçèéíïñòóúü",
            "àáâãçéêíóôõúü",
            "àèéìíîòóùú",
            "äöüßé",
            "åæøéäöü",
            "áæðéíóöøúýþ",
            "äõöüšž");

    private static final int LETTERS_PER_FOREIGN_ONE = 25;
    private static final int TELLING_LETTERS = 4;
    private static final String RARE_IN_THE_WEST = "šžýðþ";

    private LatinCodePages() {}

    static Optional<Suspect> suspect(byte[] sample) {
        String western = new String(sample, LegacyEncodings.WESTERN);
        if (WESTERN_ALPHABETS.stream().anyMatch(alphabet -> isWrittenIn(alphabet, western))) {
            return Optional.empty();
        }
        return LANGUAGES.stream()
                .flatMap(language -> language.charsets().stream()
                        .flatMap(name -> judge(sample, western, language.letters(), Charset.forName(name)).stream()))
                .max(Comparator.comparingInt(Suspect::letters));
    }

    private static boolean isWrittenIn(String alphabet, String text) {
        for (int at = 0; at < text.length(); at++) {
            if (isPartOfWord(text, at) && !has(alphabet, text.charAt(at))) {
                return false;
            }
        }
        return true;
    }

    /** Both texts have a character for each byte, so their positions agree. */
    private static Optional<Suspect> judge(byte[] sample, String western, String alphabet, Charset charset) {
        String text = new String(sample, charset);
        Set<Character> differing = new HashSet<>();
        int letters = 0;
        int foreign = 0;
        boolean odd = false;
        for (int at = 0; at < text.length(); at++) {
            char own = text.charAt(at);
            char other = western.charAt(at);
            if (has(alphabet, own) && (isLetter(text, at - 1) || isLetter(text, at + 1))) {
                letters++;
                odd |= has(RARE_IN_THE_WEST, other) || (isPartOfWord(western, at) && !isLetter(western, at));
                if (own != other) {
                    differing.add(Character.toLowerCase(own));
                }
            } else if (isPartOfWord(text, at) && !has(alphabet, own)) {
                foreign++;
            }
        }
        if (differing.isEmpty() || foreign * LETTERS_PER_FOREIGN_ONE > letters) {
            return Optional.empty();
        }
        return Optional.of(new Suspect(charset, differing.size() >= (odd ? 2 : TELLING_LETTERS), letters));
    }

    /** Beyond ASCII: a letter, an undefined byte, or a sign that has no business between two letters. */
    private static boolean isPartOfWord(String text, int at) {
        char c = text.charAt(at);
        boolean punctuation = "\u00A0\u00AD´·‘’“”„«»–—…•®™°".indexOf(c) >= 0;
        return c >= 0x80
                && (isLetter(text, at)
                        || c == 0xFFFD
                        || (!punctuation && isLetter(text, at - 1) && isLetter(text, at + 1)));
    }

    // The ordinal signs and the micro sign count as letters in Unicode.
    private static boolean isLetter(String text, int at) {
        return at >= 0 && at < text.length() && Character.isLetter(text.charAt(at)) && !has("ªºµ", text.charAt(at));
    }

    private static boolean has(String alphabet, char letter) {
        return alphabet.indexOf(letter) >= 0 || alphabet.indexOf(Character.toLowerCase(letter)) >= 0;
    }
}
