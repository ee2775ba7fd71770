package dev.autoload.format.tabular;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The names of a table's columns, whatever their case, spacing or punctuation. */
public final class KnownNames {
    private final Set<String> keys = new HashSet<>();

    public KnownNames(List<String> names) {
        names.forEach(name -> keys.add(key(name)));
        keys.remove("");
    }

    public int size() {
        return keys.size();
    }

    public int countIn(List<String> cells) {
        if (keys.isEmpty()) {
            return 0;
        }
        Set<String> found = new HashSet<>();
        cells.forEach(cell -> found.add(key(cell)));
        found.retainAll(keys);
        return found.size();
    }

    private static String key(String name) {
        StringBuilder key = new StringBuilder(name.length());
        for (int i = 0; i < name.length(); i++) {
            if (Character.isLetterOrDigit(name.charAt(i))) {
                key.append(Character.toLowerCase(name.charAt(i)));
            }
        }
        return key.toString();
    }
}
