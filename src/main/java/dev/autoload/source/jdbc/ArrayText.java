package dev.autoload.source.jdbc;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes apart an array as PostgreSQL prints it. */
final class ArrayText {
    private static final byte[] NULL = {'N', 'U', 'L', 'L'};

    private ArrayText() {}

    /** Throws {@link UnfitValueException} for a second dimension or bounds of its own, which a list cannot hold. */
    static List<byte @Nullable []> elements(byte[] text) {
        if (text[0] != '{' || text[1] == '{') {
            throw new UnfitValueException();
        }
        List<byte @Nullable []> elements = new ArrayList<>();
        byte[] element = new byte[text.length];
        for (int at = 1; at < text.length - 1; at++) {
            boolean isQuoted = text[at] == '"';
            int length = 0;
            if (isQuoted) {
                for (at++; text[at] != '"'; at++) {
                    element[length++] = text[text[at] == '\\' ? ++at : at];
                }
                at++;
            } else {
                while (text[at] != ',' && text[at] != '}') {
                    element[length++] = text[at++];
                }
            }
            elements.add(
                    !isQuoted && Arrays.equals(element, 0, length, NULL, 0, NULL.length)
                            ? null
                            : Arrays.copyOf(element, length));
        }
        return elements;
    }

    /** Decodes an element of a {@code bytea[]}, which is printed in hex after a prefix of two characters. */
    static byte[] binaryOf(byte[] element) {
        return HexFormat.of().parseHex(new String(element, 2, element.length - 2, StandardCharsets.ISO_8859_1));
    }
}
