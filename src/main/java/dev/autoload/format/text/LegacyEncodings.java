package dev.autoload.format.text;

import com.ibm.icu.text.CharsetDetector;
import com.ibm.icu.text.CharsetMatch;
import java.nio.charset.Charset;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.mozilla.universalchardet.UniversalDetector;

/** Tells apart the encodings that are not Unicode. */
final class LegacyEncodings {
    static final Charset WESTERN = Charset.forName("windows-1252");

    private static final char LAST_LATIN_LETTER = '\u02FF';
    private static final int LETTERS_TO_BE_SURE = 6;
    private static final int SURE_CONFIDENCE = 30;
    // What the first detector makes of Windows-1251 in capitals, and of scripts that it does not know.
    private static final Set<String> OFTEN_MISTAKEN = Set.of("KOI8-R", "MACCYRILLIC", "IBM855", "ISO-8859-5");

    private LegacyEncodings() {}

    /** The stated encoding where the bytes allow it, or another script's where the detector is sure. */
    static Optional<Charset> recognise(byte[] sample, @Nullable Charset stated) {
        Optional<Charset> allowed = Optional.ofNullable(stated).filter(charset -> isPlausible(sample, charset));
        Optional<Charset> detected = detect(sample).filter(charset -> isOtherScript(sample, charset));
        boolean statedWins = allowed.isPresent()
                && (detected.isEmpty()
                        || (isOtherScript(sample, allowed.get())
                                && TextEncoding.isSingleByte(allowed.get())
                                        == TextEncoding.isSingleByte(detected.get())));
        return statedWins ? allowed : detected;
    }

    /** Whether Windows-1252 gives whole words of accented letters, which no Western language has. */
    private static boolean looksGarbled(byte[] sample) {
        return formsWords(new String(sample, WESTERN), '\u007F', LETTERS_TO_BE_SURE);
    }

    static boolean speaksAgainstWestern(byte[] sample) {
        return looksGarbled(sample) || new String(sample, WESTERN).indexOf(0xFFFD) >= 0;
    }

    private static Optional<Charset> detect(byte[] sample) {
        UniversalDetector detector = new UniversalDetector();
        detector.handleData(sample);
        detector.dataEnd();
        String name = detector.getDetectedCharset();
        if ((name == null || OFTEN_MISTAKEN.contains(name)) && looksGarbled(sample)) {
            CharsetMatch second = new CharsetDetector().setText(sample).detect();
            name = second != null && second.getConfidence() >= SURE_CONFIDENCE ? second.getName() : name;
        }
        return Optional.ofNullable(name)
                .filter(Charset::isSupported)
                .map(known -> asWindowsWritesIt(Charset.forName(known), sample));
    }

    /** Windows adds characters to the standard sets; and lower-case Mac Cyrillic differs from its in one letter. */
    private static Charset asWindowsWritesIt(Charset detected, byte[] sample) {
        boolean clean = decodes(new String(sample, detected));
        Charset windows = Charset.forName(
                switch (detected.name()) {
                    case "Shift_JIS" -> clean ? detected.name() : "windows-31j";
                    case "EUC-KR" -> clean ? detected.name() : "x-windows-949";
                    case "x-MacCyrillic" -> "windows-1251";
                    case "ISO-8859-7" -> clean ? detected.name() : "windows-1253";
                    default -> detected.name();
                });
        return decodes(new String(sample, windows)) ? windows : detected;
    }

    private static boolean isPlausible(byte[] sample, Charset charset) {
        String text = new String(sample, charset);
        boolean latin = text.chars().noneMatch(c -> c > LAST_LATIN_LETTER && Character.isLetter(c));
        return decodes(text) && (latin || formsWords(text, LAST_LATIN_LETTER, 1));
    }

    static boolean isOtherScript(byte[] sample, Charset charset) {
        String text = new String(sample, charset);
        return decodes(text) && formsWords(text, LAST_LATIN_LETTER, LETTERS_TO_BE_SURE);
    }

    /** Allows one damaged character in a hundred. */
    private static boolean decodes(String text) {
        long damaged =
                text.chars().filter(c -> c == 0xFFFD || (c >= 0x80 && c < 0xA0)).count();
        return damaged * 100 <= text.chars().filter(c -> c >= 0x80).count();
    }

    /** An accent misread as another script stands amid ASCII letters; that script's own letters stand together. */
    private static boolean formsWords(String text, char above, int leastLetters) {
        int together = 0;
        int amidAscii = 0;
        int start = 0;
        while (start < text.length()) {
            int end = start;
            while (isLetterAbove(text, end, above)) {
                end++;
            }
            int run = end - start;
            if (run <= 2 && (isLetterAbove(text, start - 1, ' ') || isLetterAbove(text, end, ' '))) {
                amidAscii += run;
            } else if (run > 1) {
                together += run;
            }
            start = end + 1;
        }
        return together >= leastLetters && together > 3 * amidAscii;
    }

    private static boolean isLetterAbove(String text, int at, char above) {
        return at >= 0 && at < text.length() && text.charAt(at) > above && Character.isLetter(text.charAt(at));
    }
}
