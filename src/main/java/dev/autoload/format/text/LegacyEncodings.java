package dev.autoload.format.text;

import java.nio.charset.Charset;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.mozilla.universalchardet.UniversalDetector;

/**
 * Guesses the encoding of text that is not Unicode. The detector knows the scripts other than Latin. It calls all
 * Latin text Windows-1252, so that answer is checked against the {@link Alphabets}.
 */
final class LegacyEncodings {
    private static final Charset WESTERN = Charset.forName("windows-1252");
    private static final Charset CYRILLIC = Charset.forName("windows-1251");
    private static final Charset ARABIC = Charset.forName("windows-1256");
    private static final List<String> OTHER_LATIN =
            List.of("windows-1250", "ISO-8859-2", "windows-1254", "windows-1257");

    /** The detector also gives these answers for text in capitals, and for scripts that it does not know. */
    private static final Set<String> OFTEN_MISTAKEN = Set.of("KOI8-R", "IBM855", "ISO-8859-5");

    private static final String NOT_LATIN = "[\\p{L}&&[^\\x00-\\u02FF]]";
    private static final Pattern NOT_LATIN_LETTER = Pattern.compile(NOT_LATIN);
    private static final Pattern NOT_LATIN_WORD = Pattern.compile(NOT_LATIN + "{2,}");
    private static final Pattern BESIDE_ASCII =
            Pattern.compile("(?<=[A-Za-z])" + NOT_LATIN + "|" + NOT_LATIN + "(?=[A-Za-z])");
    private static final Pattern SIGN_IN_WORD =
            Pattern.compile("(?<=\\p{L})[ªº\\P{L}&&[^\\p{ASCII}\\p{Z}\\p{Pi}\\p{Pf}\\p{Pd}\\u00AD´·„…•®™°]](?=\\p{L})");
    private static final Pattern ACCENTED = Pattern.compile("[\\p{L}\\uFFFD&&[^\\p{ASCII}ªºµ]]|" + SIGN_IN_WORD);

    /** Matches what Windows-1252 makes of other code pages, and what a mix of Western names hardly has. */
    private static final Pattern GARBLED =
            Pattern.compile("(?iu:[\\uFFFDšžýþð])|(?<![A-Za-z])[\\p{L}&&\\P{ASCII}]{2}|" + SIGN_IN_WORD);

    private static final int LETTERS_OF_A_SCRIPT = 6;
    private static final int LETTERS_OF_A_CODE_PAGE = 4;
    private static final int LETTERS_PER_FOREIGN_ONE = 25;

    /** @param rival another encoding that the text may be in */
    record Guess(Charset charset, boolean isSure, @Nullable Charset rival) {}

    private LegacyEncodings() {}

    /** Takes the stated encoding where the bytes allow it, unless the detector finds another script. */
    static Guess guess(byte[] sample, @Nullable Charset stated) {
        Optional<String> answer = detect(sample).filter(Charset::isSupported);
        Optional<Charset> detected = answer.map(name -> correct(Charset.forName(name), sample))
                .filter(charset -> isOtherScript(sample, charset));
        if (stated != null
                && isPlausible(sample, stated)
                && (detected.isEmpty()
                        || (isOtherScript(sample, stated)
                                && TextEncoding.isSingleByte(stated) == TextEncoding.isSingleByte(detected.get())))) {
            return new Guess(stated, true, null);
        }
        return detected.map(charset -> new Guess(charset, !OFTEN_MISTAKEN.contains(answer.orElseThrow()), null))
                .orElseGet(() -> guessLatin(sample));
    }

    private static Optional<String> detect(byte[] sample) {
        UniversalDetector detector = new UniversalDetector();
        detector.handleData(sample);
        detector.dataEnd();
        return Optional.ofNullable(detector.getDetectedCharset());
    }

    /** Returns the code page of Windows that extends the detected one, or that the detector mistakes for it. */
    private static Charset correct(Charset detected, byte[] sample) {
        boolean isClean = decodes(new String(sample, detected));
        Charset windows =
                switch (detected.name()) {
                    case "Shift_JIS" -> isClean ? detected : Charset.forName("windows-31j");
                    case "EUC-KR" -> isClean ? detected : Charset.forName("x-windows-949");
                    case "ISO-8859-7" -> isClean ? detected : Charset.forName("windows-1253");
                    case "x-MacCyrillic" -> spellsOneLanguage(sample, ARABIC) ? ARABIC : CYRILLIC;
                    case "KOI8-R" -> isCyrillicInCapitals(sample) ? CYRILLIC : detected;
                    default -> detected;
                };
        return decodes(new String(sample, windows)) ? windows : detected;
    }

    private static boolean isCyrillicInCapitals(byte[] sample) {
        byte[] lowerCase = new String(sample, CYRILLIC).toLowerCase(Locale.ROOT).getBytes(CYRILLIC);
        return detect(lowerCase)
                .filter(Set.of("WINDOWS-1251", "MACCYRILLIC")::contains)
                .isPresent();
    }

    private static Guess guessLatin(byte[] sample) {
        String western = new String(sample, WESTERN);
        if (Alphabets.countForeign(matches(ACCENTED, western), WESTERN) == 0) {
            return new Guess(WESTERN, true, null);
        }
        Charset rival = OTHER_LATIN.stream()
                .map(Charset::forName)
                .filter(codePage -> spellsOneLanguage(sample, codePage))
                .max(Comparator.comparingInt(codePage ->
                        matches(ACCENTED, new String(sample, codePage)).length()))
                .orElse(null);
        if (rival == null) {
            return new Guess(WESTERN, !GARBLED.matcher(western).find(), null);
        }
        // A few names from several Western countries can pass for Czech.
        String text = new String(sample, rival);
        long differing = IntStream.range(0, sample.length)
                .filter(at -> text.charAt(at) != western.charAt(at))
                .map(text::charAt)
                .distinct()
                .count();
        return differing >= (GARBLED.matcher(western).find() ? 2 : LETTERS_OF_A_CODE_PAGE)
                ? new Guess(rival, false, null)
                : new Guess(WESTERN, differing == 0, differing == 0 ? null : rival);
    }

    private static boolean spellsOneLanguage(byte[] sample, Charset codePage) {
        String letters = matches(ACCENTED, new String(sample, codePage));
        return Alphabets.countForeign(letters, codePage) * LETTERS_PER_FOREIGN_ONE <= letters.length();
    }

    private static boolean isPlausible(byte[] sample, Charset charset) {
        String text = new String(sample, charset);
        return decodes(text) && (!NOT_LATIN_LETTER.matcher(text).find() || formsWords(text, 1));
    }

    static boolean isOtherScript(byte[] sample, Charset charset) {
        String text = new String(sample, charset);
        return decodes(text) && formsWords(text, LETTERS_OF_A_SCRIPT);
    }

    /** Returns whether at most one in a hundred of the characters beyond ASCII is damaged. */
    private static boolean decodes(String text) {
        long damaged =
                text.chars().filter(c -> c == 0xFFFD || (c >= 0x80 && c < 0xA0)).count();
        return damaged * 100 <= text.chars().filter(c -> c >= 0x80).count();
    }

    // An accent that is misread as another script stands beside ASCII letters. That script's own letters form words.
    private static boolean formsWords(String text, int leastLetters) {
        int letters = matches(NOT_LATIN_WORD, text).length();
        return letters >= leastLetters
                && letters > 3 * matches(BESIDE_ASCII, text).length();
    }

    private static String matches(Pattern pattern, String text) {
        return pattern.matcher(text).results().map(MatchResult::group).collect(Collectors.joining());
    }
}
