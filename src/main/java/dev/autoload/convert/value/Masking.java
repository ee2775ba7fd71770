package dev.autoload.convert.value;

import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.Privacy;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Applies the kinds of privacy that need no SQL. */
final class Masking {
    private Masking() {}

    /** Turns a clear text into what is stored, or into null when that text cannot be masked this way. */
    interface Mask {
        @Nullable
        String apply(String clear);
    }

    /** Returns null when there is nothing to do here. Threads must not share the mask. */
    static @Nullable Mask of(Privacy privacy) {
        if (privacy instanceof Privacy.Digest digest) {
            return digest(digest.algorithm())::apply;
        }
        if (privacy instanceof Privacy.Hide hide) {
            return clear -> hide.replacement();
        }
        if (privacy instanceof Privacy.Initials) {
            return Masking::initials;
        }
        if (privacy instanceof Privacy.Mask mask) {
            return clear -> keepEnds(clear, mask);
        }
        if (privacy instanceof Privacy.Email email) {
            UnaryOperator<String> digest = digest(email.algorithm());
            return clear -> {
                int at = clear.contains("@") ? clear.lastIndexOf('@') : clear.length();
                return digest.apply(clear.substring(0, at)) + clear.substring(at);
            };
        }
        if (privacy instanceof Privacy.IpAddress address) {
            return clear -> zeroGroups(clear, address);
        }
        if (privacy instanceof Privacy.Approximate approximate) {
            return clear -> approximate(clear, approximate);
        }
        return privacy instanceof Privacy.RandomNumber range ? clear -> random(range) : null;
    }

    private static UnaryOperator<String> digest(String algorithm) {
        try {
            MessageDigest digest = MessageDigest.getInstance(algorithm);
            return clear -> HexFormat.of().formatHex(digest.digest(clear.getBytes(StandardCharsets.UTF_8)));
        } catch (NoSuchAlgorithmException unknown) {
            throw ErrorCode.SPEC_INVALID.exception("This Java has no digest " + algorithm + ". Use SHA256.", unknown);
        }
    }

    private static String initials(String clear) {
        return Arrays.stream(clear.split("\\s+"))
                .filter(word -> !word.isEmpty())
                .map(word -> Character.toString(word.codePointAt(0)) + ".")
                .collect(Collectors.joining());
    }

    // A value no longer than its two ends would be stored whole, so nothing of it is kept.
    private static String keepEnds(String clear, Privacy.Mask mask) {
        String middle = String.valueOf(mask.mask()).repeat(mask.count());
        if (clear.codePointCount(0, clear.length()) <= mask.keepLeft() + mask.keepRight()) {
            return middle;
        }
        return clear.substring(0, clear.offsetByCodePoints(0, mask.keepLeft()))
                + middle
                + clear.substring(clear.offsetByCodePoints(clear.length(), -mask.keepRight()));
    }

    private static @Nullable String zeroGroups(String clear, Privacy.IpAddress address) {
        String separator = address.version() == 4 ? "." : ":";
        String[] groups = clear.split(Pattern.quote(separator), -1);
        if (address.version() == 4 ? groups.length != 4 : groups.length < 3) {
            return null;
        }
        Arrays.fill(groups, Math.max(0, groups.length - address.zeroedGroups()), groups.length, "0");
        return String.join(separator, groups);
    }

    private static @Nullable String approximate(String clear, Privacy.Approximate approximate) {
        try {
            double share =
                    approximate.percent() / 100.0 * ThreadLocalRandom.current().nextDouble(-1, 1);
            return number(Double.parseDouble(clear) * (1 + share), approximate.whole());
        } catch (NumberFormatException notANumber) {
            return null;
        }
    }

    private static String random(Privacy.RandomNumber range) {
        ThreadLocalRandom random = ThreadLocalRandom.current();
        return range.whole()
                ? Long.toString(random.nextLong(range.least(), range.bound()))
                : number(random.nextDouble((double) range.least(), (double) range.bound()), false);
    }

    private static String number(double value, boolean whole) {
        BigDecimal number = BigDecimal.valueOf(value);
        return (whole ? number.setScale(0, RoundingMode.DOWN) : number).toPlainString();
    }
}
