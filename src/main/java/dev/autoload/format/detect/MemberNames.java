package dev.autoload.format.detect;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Optional;

/** Decodes the names in a zip that does not say which code page they are in. */
final class MemberNames {
    private MemberNames() {}

    static Optional<String> asUtf8(byte[] name) {
        return strictly(name, StandardCharsets.UTF_8);
    }

    /** UTF-8 where it is valid, else the old code page in which the name reads most like words. */
    static String decode(byte[] name) {
        return asUtf8(name).orElseGet(() -> {
            String best = new String(name, Charset.forName("IBM850"));
            for (String codePage : new String[] {"windows-1252", "IBM866", "windows-31j"}) {
                String other = strictly(name, Charset.forName(codePage)).orElse(best);
                best = oddities(other) < oddities(best) ? other : best;
            }
            return best;
        });
    }

    private static Optional<String> strictly(byte[] name, Charset charset) {
        try {
            return Optional.of(
                    charset.newDecoder().decode(ByteBuffer.wrap(name)).toString());
        } catch (CharacterCodingException otherEncoding) {
            return Optional.empty();
        }
    }

    // Symbols, a change of script or a capital within a word, and runs of accents are signs of the wrong code page.
    private static int oddities(String name) {
        int count = 0;
        char previous = ' ';
        for (int i = 0; i < name.length(); previous = name.charAt(i++)) {
            char c = name.charAt(i);
            if (c > 0x7F && (!Character.isLetter(c) || c >= 0xFF61)) {
                count += 2;
            } else if ((c > 0x7F || previous > 0x7F) && Character.isLetter(c) && Character.isLetter(previous)) {
                boolean accents = c > 0x7F && previous > 0x7F && isLatin(c);
                boolean capital = Character.isLowerCase(previous) && Character.isUpperCase(c);
                count += isLatin(c) != isLatin(previous) || capital ? 2 : accents ? 1 : 0;
            }
        }
        return count;
    }

    private static boolean isLatin(char c) {
        return Character.UnicodeScript.of(c) == Character.UnicodeScript.LATIN;
    }
}
