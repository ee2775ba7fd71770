package dev.autoload.spec;

import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells the secrets among properties, by their names and by their place in a URL or in SQL. */
public final class Secrets {
    public static final String MASK = "********";

    private static final String WORDS =
            "password|passwd|pwd|passphrase|secret|token|credentials?(?![._-]?provider)|(?:api|access|private|account|json)[._-]?key";
    private static final Pattern NAME = Pattern.compile("(?i)" + WORDS);
    private static final List<Pattern> EMBEDDED = List.of(
            Pattern.compile("//[^/:@\\s]*:([^\\s]+)@"),
            Pattern.compile("(?i)(?:" + WORDS + ")\\w*\\s*=?\\s*'([^']+)'"),
            Pattern.compile("(?i)(?:" + WORDS + ")\\w*=([^&;'\\s]+)"));

    private Secrets() {}

    public static Set<String> in(Map<String, String> properties) {
        Set<String> secrets = new LinkedHashSet<>();
        properties.forEach((name, value) -> {
            if (NAME.matcher(name).find() && !value.matches("(?i)\\s*|true|false")) {
                secrets.add(value);
            }
            EMBEDDED.forEach(place -> place.matcher(value).results().forEach(found -> secrets.add(found.group(1))));
        });
        return Collections.unmodifiableSet(secrets);
    }

    public static String redact(String text, Set<String> secrets) {
        String redacted = text;
        // The longest first, or one that holds another would show in part.
        for (String secret : secrets.stream()
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList()) {
            redacted = redacted.replace(secret, MASK);
        }
        return redacted;
    }
}
