package dev.autoload.spec.write;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import com.github.difflib.patch.Patch;
import java.util.List;
import java.util.stream.Collectors;

/** Shows how a spec would change. */
public final class TextDiff {
    private static final int CONTEXT_LINES = 3;

    private TextDiff() {}

    /** Returns a unified diff whose every line ends in a line break, or an empty one when the texts are equal. */
    public static String unified(String fileName, String before, String after) {
        List<String> original = before.lines().toList();
        String oldName = before.isEmpty() ? "/dev/null" : fileName;
        Patch<String> patch = DiffUtils.diff(original, after.lines().toList());
        return UnifiedDiffUtils.generateUnifiedDiff(oldName, fileName, original, patch, CONTEXT_LINES).stream()
                .map(line -> line + "\n")
                .collect(Collectors.joining());
    }
}
