package dev.autoload.spec.read;

import dev.autoload.spec.yaml.Mistake;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses a call such as {@code range('price', 0, null)}. Arguments are quoted texts, words or numbers. */
record FunctionCall(String name, List<Argument> arguments) {
    record Argument(String text, boolean quoted) {
        boolean isNull() {
            return !quoted && (text.equalsIgnoreCase("null") || text.equalsIgnoreCase("none"));
        }
    }

    private static final Pattern NAME = Pattern.compile("\\s*([A-Za-z_][\\w.]*)\\s*");
    private static final Pattern ARGUMENT = Pattern.compile(
            "(?s)\\s*(?:'((?:[^'\\\\]|\\\\.|'')*+)'|\"((?:[^\"\\\\]|\\\\.)*+)\"|([^\\s,'\"()\\[\\]]+))\\s*(,|$)");

    static Optional<String> nameIn(String text) {
        Matcher name = NAME.matcher(text);
        return name.lookingAt() ? Optional.of(name.group(1)) : Optional.empty();
    }

    static FunctionCall parse(String text) {
        Matcher name = NAME.matcher(text);
        String rest = name.lookingAt() ? text.substring(name.end()).strip() : "?";
        if (!rest.isEmpty() && !(rest.startsWith("(") && rest.endsWith(")"))) {
            throw new Mistake("must be a name and its arguments in parentheses, not '" + text + "'.");
        }
        String list = rest.isEmpty() ? "" : rest.substring(1, rest.length() - 1).strip();
        List<Argument> arguments = new ArrayList<>();
        Matcher argument = ARGUMENT.matcher(list);
        for (int at = 0; at < list.length(); at = argument.end()) {
            if (!argument.region(at, list.length()).lookingAt()) {
                throw new Mistake("cannot be read from " + list.substring(at).strip()
                        + " on. Put each text in quotes, with commas between them.");
            }
            String quoted = argument.group(1) != null ? argument.group(1).replace("''", "'") : argument.group(2);
            arguments.add(
                    quoted == null
                            ? new Argument(argument.group(3), false)
                            : new Argument(quoted.replaceAll("\\\\(['\"\\\\])", "$1"), true));
        }
        return new FunctionCall(name.group(1), List.copyOf(arguments));
    }

    /** Throws a {@link Mistake} that shows the right form, unless there are this many arguments. */
    void expect(int least, int most, String form) {
        if (arguments.size() < least || arguments.size() > most) {
            throw new Mistake("must have the form " + form + ".");
        }
    }

    String text(int index) {
        return arguments.get(index).text();
    }

    List<String> textsFrom(int index) {
        return arguments.stream().skip(index).map(Argument::text).toList();
    }

    long wholeNumber(int index, long least, long most) {
        String text = text(index);
        if (!text.matches("-?\\d{1,18}") || Long.parseLong(text) < least || Long.parseLong(text) > most) {
            throw new Mistake("has '" + text + "' where " + name + " takes a whole number from " + least
                    + (most == Long.MAX_VALUE ? "." : " to " + most + "."));
        }
        return Long.parseLong(text);
    }
}
