package dev.autoload.spec.read;

import dev.autoload.problem.Suggestions;
import dev.autoload.spec.Privacy;
import dev.autoload.spec.setting.SpecNames;
import dev.autoload.spec.setting.ValueParsers;
import dev.autoload.spec.yaml.Mistake;
import dev.autoload.type.DataType;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the {@code privacy} of an attribute. Whatever is not understood is a mistake, never a clear value. */
final class PrivacyReader {
    private static final List<String> NAMES = List.of(
            "NONE",
            "MD5",
            "SHA1",
            "SHA256",
            "SHA512",
            "HIDE",
            "HIDE10X",
            "INITIALS",
            "APPROXLONG20",
            "Mask",
            "Email",
            "IPv4",
            "IPv6",
            "ApproxLong",
            "ApproxDouble",
            "RandomInt",
            "RandomLong",
            "RandomDouble");
    private static final Map<String, String> DIGESTS =
            Map.of("md5", "MD5", "sha1", "SHA-1", "sha256", "SHA-256", "sha512", "SHA-512");
    private static final int MOST_REPEATS = 1_000;

    private PrivacyReader() {}

    /**
     * @param options the application's further names
     * @param primitive of the column; null for a struct
     */
    static Privacy read(String text, Map<String, String> options, @Nullable DataType primitive) {
        String transform = options.entrySet().stream()
                .filter(option -> option.getKey().equalsIgnoreCase(text.strip()))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(text)
                .strip();
        Privacy privacy = transform.regionMatches(true, 0, "SQL:", 0, 4)
                ? sql(transform.substring(4).strip())
                : named(FunctionCall.parse(transform), options.keySet());
        if (privacy instanceof Privacy.None || privacy instanceof Privacy.Sql) {
            return privacy;
        }
        if (primitive == null) {
            throw new Mistake("cannot be set on a struct. Set it on the members.");
        }
        boolean givesLetters = privacy instanceof Privacy.Digest
                || privacy instanceof Privacy.Initials
                || privacy instanceof Privacy.Email
                || privacy instanceof Privacy.IpAddress;
        if (givesLetters && primitive != DataType.Scalar.STRING) {
            throw new Mistake(
                    "gives text, which a column of type " + primitive + " cannot store. Write 'type: string'.");
        }
        return privacy;
    }

    private static Privacy sql(String expression) {
        if (expression.isEmpty()) {
            throw new Mistake("needs an expression after SQL:.");
        }
        return new Privacy.Sql(expression);
    }

    private static Privacy named(FunctionCall call, Set<String> optionNames) {
        String name = SpecNames.folded(call.name().substring(call.name().lastIndexOf('.') + 1));
        return switch (name) {
            case "none", "no" -> plain(call, Privacy.NONE);
            case "md5", "sha1", "sha256", "sha512" -> plain(call, new Privacy.Digest(digest(name)));
            case "initials" -> plain(call, new Privacy.Initials());
            case "hide10x" -> plain(call, new Privacy.Hide("X".repeat(10)));
            case "approxlong20" -> plain(call, new Privacy.Approximate(20, true));
            case "hide" -> {
                call.expect(0, 2, "Hide(\"*\", count)");
                int count = call.arguments().size() == 2 ? count(call, 1, MOST_REPEATS) : 1;
                yield new Privacy.Hide(
                        call.arguments().isEmpty() ? "" : call.text(0).repeat(count));
            }
            case "mask" -> {
                call.expect(4, 4, "Mask('*', count, left, right)");
                if (call.text(0).length() != 1) {
                    throw new Mistake("must give Mask one character to mask with.");
                }
                yield new Privacy.Mask(
                        call.text(0).charAt(0),
                        count(call, 1, MOST_REPEATS),
                        count(call, 2, MOST_REPEATS),
                        count(call, 3, MOST_REPEATS));
            }
            case "email" -> {
                call.expect(0, 1, "Email(\"MD5\")");
                yield new Privacy.Email(digest(call.arguments().isEmpty() ? "md5" : call.text(0)));
            }
            case "ipv4" -> new Privacy.IpAddress(4, onlyCount(call, "groups", 4));
            case "ipv6" -> new Privacy.IpAddress(6, onlyCount(call, "groups", 8));
            case "approxlong", "approxdouble" ->
                new Privacy.Approximate(onlyCount(call, "percent", 100), name.equals("approxlong"));
            case "randomint" -> random(call, Integer.MAX_VALUE, true);
            case "randomlong" -> random(call, Long.MAX_VALUE, true);
            case "randomdouble" -> random(call, 1, false);
            default -> {
                List<String> known =
                        Stream.concat(NAMES.stream(), optionNames.stream()).toList();
                throw new Mistake("cannot be '" + call.name() + "'."
                        + Suggestions.offer(name, known, " Use MD5, SHA256, HIDE, or SQL: and an expression."));
            }
        };
    }

    private static Privacy plain(FunctionCall call, Privacy privacy) {
        call.expect(0, 0, call.name() + ", with no arguments");
        return privacy;
    }

    private static String digest(String name) {
        return ValueParsers.choice(name.replace("-", ""), new TreeMap<>(DIGESTS));
    }

    private static int count(FunctionCall call, int index, int most) {
        return (int) call.wholeNumber(index, 0, most);
    }

    private static int onlyCount(FunctionCall call, String meaning, int most) {
        call.expect(1, 1, call.name() + "(" + meaning + ")");
        return (int) call.wholeNumber(0, 1, most);
    }

    private static Privacy random(FunctionCall call, long defaultBound, boolean whole) {
        if (call.arguments().isEmpty()) {
            return new Privacy.RandomNumber(0, defaultBound, whole);
        }
        call.expect(2, 2, call.name() + "(least, bound)");
        long least = call.wholeNumber(0, -Long.MAX_VALUE, Long.MAX_VALUE);
        return new Privacy.RandomNumber(least, call.wholeNumber(1, least + 1, Long.MAX_VALUE), whole);
    }
}
