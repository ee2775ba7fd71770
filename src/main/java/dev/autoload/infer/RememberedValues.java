package dev.autoload.infer;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.function.IOFunction;
import org.jspecify.annotations.Nullable;

/** Asks each question once, since an answer costs a scan of the table. */
final class RememberedValues implements StoredValues {
    private final StoredValues table;
    private final Map<List<String>, Boolean> onlyNulls = new HashMap<>();
    private final Map<List<String>, Boolean> exact = new HashMap<>();
    private final Map<List<String>, Digits> digits = new HashMap<>();
    private final Map<List<String>, Optional<TimeUnit>> units = new HashMap<>();
    private final Map<List<String>, Set<Character>> marks = new HashMap<>();

    RememberedValues(StoredValues table) {
        this.table = table;
    }

    @Override
    public boolean holdsOnlyNulls(List<String> path) throws IOException {
        return once(onlyNulls, path, table::holdsOnlyNulls);
    }

    @Override
    public boolean longsAreExactAsDoubles(List<String> path) throws IOException {
        return once(exact, path, table::longsAreExactAsDoubles);
    }

    @Override
    public Digits mostDigits(List<String> path) throws IOException {
        return once(digits, path, table::mostDigits);
    }

    @Override
    public @Nullable TimeUnit durationUnit(List<String> path, List<String> pathInFile) throws IOException {
        return once(units, path, unused -> Optional.ofNullable(table.durationUnit(path, pathInFile)))
                .orElse(null);
    }

    @Override
    public Set<Character> provedDecimalMarks() throws IOException {
        return once(marks, List.of(), wholeTable -> table.provedDecimalMarks());
    }

    @Override
    public boolean isForeignText(String column) {
        return table.isForeignText(column);
    }

    private static <T> T once(Map<List<String>, T> answers, List<String> path, IOFunction<List<String>, T> question)
            throws IOException {
        T answer = answers.get(path);
        if (answer == null) {
            answer = question.apply(path);
            answers.put(path, answer);
        }
        return answer;
    }
}
