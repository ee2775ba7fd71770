package dev.autoload.spec.setting;

import dev.autoload.spec.yaml.Mistake;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

public final class SpecNames {
    public static final List<String> LINEAGE_COLUMNS = List.of("_file", "_batch_id");

    private static final Pattern UNSAFE_IN_FOLDER = Pattern.compile("^[.\\s]|\\s$|[/\\\\\\p{Cc}]");
    private static final Pattern UNSTORABLE = Pattern.compile("[ ,;{}()=\\p{Cc}]");

    private SpecNames() {}

    public static boolean isFolder(String name) {
        return !name.isEmpty() && !UNSAFE_IN_FOLDER.matcher(name).find();
    }

    public static String folder(String name) {
        if (!isFolder(name)) {
            throw new Mistake(
                    "names a folder, so it cannot start with a dot or hold a slash, a control character or outer spaces. Try '"
                            + tidy(name) + "'.");
        }
        return name;
    }

    /** Returns whether a Delta table without column mapping can have a column of this name. */
    public static boolean isStorable(String column) {
        return !column.isEmpty() && !UNSTORABLE.matcher(column).find();
    }

    /** Returns a valid name to suggest in place of one that is not. */
    public static String tidy(String name) {
        String tidy = name.toLowerCase(Locale.ROOT)
                .replaceAll("[^\\p{L}\\p{N}]+", "_")
                .replaceAll("^_|_$", "");
        return tidy.isEmpty() ? "unnamed" : tidy;
    }

    public static String folded(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}
