package dev.autoload.spec;

import dev.autoload.problem.Suggestions;
import dev.autoload.spec.setting.ValueParsers;
import dev.autoload.spec.yaml.Mistake;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates a condition of an adaptive write strategy. It knows the part of Scala that such conditions use: numbers,
 * texts, comparisons, arithmetic, {@code && || !}, {@code group}, facts about the file and today, and a few methods of
 * texts.
 */
public final class FileCondition {
    record Facts(@Nullable Pattern pattern, String fileName, long sizeBytes, LocalDate modified, LocalDate today) {}

    private static final Pattern TOKEN = Pattern.compile(
            "\\s*(\"(?:[^\"\\\\]|\\\\.)*+\"|'[^']*'|\\d+(?:\\.\\d+)?L?|[A-Za-z_]\\w*|&&|\\|\\||[=!<>]=|[-+*/%<>!().])");
    /** Lists the binary operators, loosest first. */
    private static final List<Set<String>> LEVELS = List.of(
            Set.of("||"),
            Set.of("&&"),
            Set.of("==", "!="),
            Set.of("<", "<=", ">", ">="),
            Set.of("+", "-"),
            Set.of("*", "/", "%"));

    /** A term is evaluated only when asked, so that {@code &&} and {@code ||} guard what follows them. */
    private interface Term extends Supplier<Object> {}

    private final Deque<String> tokens = new ArrayDeque<>();
    private final Facts facts;
    private final boolean rehearsal;

    private FileCondition(String text, Facts facts, boolean rehearsal) {
        this.facts = facts;
        this.rehearsal = rehearsal;
        Matcher token = TOKEN.matcher(text);
        for (int at = 0; !text.substring(at).isBlank(); at = token.end()) {
            if (!token.region(at, text.length()).lookingAt()) {
                throw new Mistake("cannot be read from '" + text.substring(at).strip() + "' on.");
            }
            tokens.add(token.group(1));
        }
    }

    static boolean holds(String condition, Facts facts) {
        return new FileCondition(condition, facts, false).evaluate();
    }

    /** Throws the {@link Mistake} that any file would meet, by trying every part on a made-up file. */
    public static void check(String condition, @Nullable Pattern pattern) {
        boolean unused = new FileCondition(condition, new Facts(pattern, "", 1, LocalDate.EPOCH, LocalDate.EPOCH), true)
                .evaluate();
    }

    private boolean evaluate() {
        Term whole = binary(0);
        if (!tokens.isEmpty()) {
            throw new Mistake("has an unexpected '" + tokens.peek() + "'.");
        }
        return truth(whole.get());
    }

    private Term binary(int level) {
        if (level == LEVELS.size()) {
            return unary();
        }
        Term result = binary(level + 1);
        while (!tokens.isEmpty() && LEVELS.get(level).contains(tokens.peek())) {
            String operator = tokens.remove();
            Term left = result;
            Term right = binary(level + 1);
            result = () -> apply(operator, left.get(), right);
        }
        return result;
    }

    private Object apply(String operator, Object left, Term rightTerm) {
        if (operator.equals("&&") || operator.equals("||")) {
            boolean decided = truth(left) == operator.equals("||");
            return decided && !rehearsal ? left : truth(rightTerm.get());
        }
        Object right = rightTerm.get();
        return switch (operator) {
            case "==" -> compare(left, right) == 0;
            case "!=" -> compare(left, right) != 0;
            case "<" -> compare(left, right) < 0;
            case "<=" -> compare(left, right) <= 0;
            case ">" -> compare(left, right) > 0;
            case ">=" -> compare(left, right) >= 0;
            case "+" -> number(left).add(number(right));
            case "-" -> number(left).subtract(number(right));
            case "*" -> number(left).multiply(number(right));
            case "/" -> number(left).divideToIntegralValue(divisor(right));
            default -> number(left).remainder(divisor(right));
        };
    }

    private BigDecimal divisor(Object value) {
        if (number(value).signum() == 0 && !rehearsal) {
            throw new Mistake("divides by zero.");
        }
        return rehearsal ? BigDecimal.ONE : number(value);
    }

    private Term unary() {
        if (take("!")) {
            Term operand = unary();
            return () -> !truth(operand.get());
        }
        if (take("-")) {
            Term operand = unary();
            return () -> number(operand.get()).negate();
        }
        Term result = primary();
        while (take(".")) {
            Term target = result;
            String method = next();
            Term argument = argument();
            result = () ->
                    call(as(String.class, "text", target.get()), method, as(String.class, "text", argument.get()));
        }
        return result;
    }

    private Term primary() {
        if ("(".equals(tokens.peek())) {
            return argument();
        }
        String token = next();
        if (token.equals("group")) {
            Term which = argument();
            return () -> group(which.get());
        }
        Object value =
                switch (token.charAt(0)) {
                    case '"', '\'' -> token.substring(1, token.length() - 1).replaceAll("\\\\([\"\\\\])", "$1");
                    default ->
                        Character.isDigit(token.charAt(0)) ? new BigDecimal(token.replace("L", "")) : fact(token);
                };
        return () -> value;
    }

    private Term argument() {
        if (!take("(") || take(")")) {
            return () -> "";
        }
        Term inner = binary(0);
        if (!take(")")) {
            throw new Mistake("lacks a closing parenthesis.");
        }
        return inner;
    }

    private Object fact(String name) {
        Map<String, Object> known =
                new TreeMap<>(Map.of("true", true, "false", false, "fileSize", BigDecimal.valueOf(facts.sizeBytes())));
        List<String> units = List.of("B", "Ko", "Mo", "Go", "To");
        for (int step = 0; step < units.size(); step++) {
            known.put("fileSize" + units.get(step), BigDecimal.valueOf(facts.sizeBytes() >> (10 * step)));
        }
        addDay(known, "is", "dayOfWeek", facts.today());
        addDay(known, "isFile", "fileDayOfWeek", facts.modified());
        Object value = known.get(name);
        if (value == null) {
            throw new Mistake("uses '" + name + "', which is not known." + Suggestions.offer(name, known.keySet()));
        }
        return value;
    }

    private static void addDay(Map<String, Object> known, String prefix, String weekday, LocalDate day) {
        known.put(prefix + "FirstDayOfMonth", day.getDayOfMonth() == 1);
        known.put(prefix + "LastDayOfMonth", day.getDayOfMonth() == day.lengthOfMonth());
        known.put(weekday, BigDecimal.valueOf(day.getDayOfWeek().getValue()));
    }

    private String group(Object which) {
        Pattern pattern = facts.pattern();
        if (pattern == null) {
            throw new Mistake("uses group, and the table has no pattern.");
        }
        // The empty alternative lets a rehearsal ask for the pattern's groups without a file that matches it.
        Matcher name = (rehearsal ? Pattern.compile("|" + pattern.pattern()) : pattern).matcher(facts.fileName());
        String lastPart = facts.fileName().substring(facts.fileName().lastIndexOf('/') + 1);
        if (!name.matches() && !name.reset(lastPart).matches()) {
            throw new Mistake("uses group, and the name does not match the table's pattern.");
        }
        try {
            String value = which instanceof String label
                    ? name.group(label)
                    : name.group(number(which).intValue());
            return Objects.toString(value, "");
        } catch (IllegalArgumentException | IndexOutOfBoundsException absent) {
            throw new Mistake("uses the group '" + which + "', which the table's pattern does not have.");
        }
    }

    private Object call(String text, String name, String argument) {
        Map<String, Term> methods = new LinkedHashMap<>();
        methods.put("toInt", () -> wholeNumber(rehearsal ? "1" : text));
        methods.put("toLong", () -> wholeNumber(rehearsal ? "1" : text));
        methods.put("toLowerCase", () -> text.toLowerCase(Locale.ROOT));
        methods.put("toUpperCase", () -> text.toUpperCase(Locale.ROOT));
        methods.put("length", () -> BigDecimal.valueOf(text.length()));
        methods.put("isEmpty", text::isEmpty);
        methods.put("nonEmpty", () -> !text.isEmpty());
        methods.put("equals", () -> text.equals(argument));
        methods.put("equalsIgnoreCase", () -> text.equalsIgnoreCase(argument));
        methods.put("startsWith", () -> text.startsWith(argument));
        methods.put("endsWith", () -> text.endsWith(argument));
        methods.put("contains", () -> text.contains(argument));
        methods.put("matches", () -> ValueParsers.regex(argument).matcher(text).matches());
        Term method = methods.get(name);
        if (method == null) {
            throw new Mistake("calls '" + name + "', which is not known." + Suggestions.offer(name, methods.keySet()));
        }
        return method.get();
    }

    private static BigDecimal wholeNumber(String text) {
        if (!text.matches("[-+]?\\d+")) {
            throw new Mistake("takes '" + text + "' for a number.");
        }
        return new BigDecimal(text);
    }

    private static int compare(Object left, Object right) {
        if (left instanceof String text) {
            return text.compareTo(as(String.class, "text in quotes", right));
        }
        return left instanceof Boolean flag
                ? flag.compareTo(truth(right))
                : number(left).compareTo(number(right));
    }

    private static boolean truth(Object value) {
        return as(Boolean.class, "a comparison", value);
    }

    private static BigDecimal number(Object value) {
        return as(BigDecimal.class, "a number", value);
    }

    private static <T> T as(Class<T> kind, String wanted, Object value) {
        if (!kind.isInstance(value)) {
            String found = value instanceof Boolean ? "a comparison" : "a number";
            throw new Mistake("has " + (value instanceof String ? "text" : found) + " where " + wanted + " is needed.");
        }
        return kind.cast(value);
    }

    private boolean take(String token) {
        return token.equals(tokens.peek()) && tokens.remove().equals(token);
    }

    private String next() {
        if (tokens.isEmpty()) {
            throw new Mistake("ends too early.");
        }
        return tokens.remove();
    }
}
