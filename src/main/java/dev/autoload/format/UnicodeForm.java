package dev.autoload.format;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.Optional;

/**
 * The encoding that the first bytes of a JSON or XML text give away: by a byte order mark, or by the zeros around an
 * ASCII character.
 *
 * @param markBytes the length of the byte order mark, or 0
 */
public record UnicodeForm(Charset charset, int markBytes) {
    private static final int TELLING_BYTES = 4;

    /** Empty for UTF-8 with no mark, and for the encodings that look like it. */
    public static Optional<UnicodeForm> of(byte[] head) {
        String hex = HexFormat.of().formatHex(head, 0, Math.min(head.length, TELLING_BYTES));
        if (hex.startsWith("efbbbf")) {
            return form(StandardCharsets.UTF_8, 3);
        }
        if (hex.equals("fffe0000") || hex.equals("0000feff")) {
            return form(Charset.forName(head[0] == 0 ? "UTF-32BE" : "UTF-32LE"), 4);
        }
        if (hex.startsWith("fffe") || hex.startsWith("feff")) {
            return form(hex.startsWith("fe") ? StandardCharsets.UTF_16BE : StandardCharsets.UTF_16LE, 2);
        }
        StringBuilder zeros = new StringBuilder();
        for (int i = 0; i < hex.length() / 2; i++) {
            zeros.append(head[i] == 0 ? '0' : 'x');
        }
        return switch (zeros.toString()) {
            case "000x" -> form(Charset.forName("UTF-32BE"), 0);
            case "x000" -> form(Charset.forName("UTF-32LE"), 0);
            case "0x0x" -> form(StandardCharsets.UTF_16BE, 0);
            case "x0x0" -> form(StandardCharsets.UTF_16LE, 0);
            default -> Optional.empty();
        };
    }

    private static Optional<UnicodeForm> form(Charset charset, int markBytes) {
        return Optional.of(new UnicodeForm(charset, markBytes));
    }

    /** The head as text, good enough to tell its syntax by. */
    public static String sketch(byte[] head) {
        UnicodeForm form = of(head).orElse(new UnicodeForm(StandardCharsets.ISO_8859_1, 0));
        return new String(head, form.markBytes, head.length - form.markBytes, form.charset);
    }
}
