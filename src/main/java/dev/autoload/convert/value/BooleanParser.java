package dev.autoload.convert.value;

import dev.autoload.infer.NullTexts;
import dev.autoload.parquet.OutputCell;
import dev.autoload.type.NamedType;
import dev.autoload.type.ScannedValue;
import dev.autoload.type.Trait;
import dev.autoload.type.ValueKind;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the usual words for true and false, or those of a named type. */
final class BooleanParser implements ScalarParser {
    private static final List<String> YES = List.of("1", "t", "y", "yes");
    private static final List<String> NO = List.of("0", "f", "n", "no");

    private final NamedType type;
    private final List<Matcher> trueThenFalse;

    BooleanParser(NamedType type) {
        this.type = type;
        this.trueThenFalse = Stream.ofNullable(type.pattern())
                .flatMap(pattern -> Arrays.stream(pattern.split("<-TF->", 2)))
                .map(regex -> Pattern.compile(regex, Pattern.DOTALL).matcher(""))
                .toList();
    }

    @Override
    public @Nullable Misfit write(
            ValueKind kind, byte[] bytes, int from, int to, ScannedValue scanned, OutputCell cell) {
        if (scanned.has(Trait.BOOLEAN) && (trueThenFalse.isEmpty() || kind == ValueKind.BOOLEAN)) {
            cell.writeBoolean(scanned.truth());
            return null;
        }
        int start = NullTexts.afterSpaces(bytes, from, to);
        int end = NullTexts.beforeSpaces(bytes, start, to);
        boolean yes = says(true, bytes, start, end);
        if (!yes && !says(false, bytes, start, end)) {
            return trueThenFalse.isEmpty() ? Misfit.wrongType("is neither true nor false") : Misfit.of(type);
        }
        cell.writeBoolean(yes);
        return null;
    }

    private boolean says(boolean truth, byte[] bytes, int start, int end) {
        if (!trueThenFalse.isEmpty()) {
            return ScalarParser.matches(trueThenFalse.get(truth ? 0 : 1), ScalarParser.text(bytes, start, end));
        }
        for (String word : truth ? YES : NO) {
            if (ScannedValue.is(word, bytes, start, end)) {
                return true;
            }
        }
        return false;
    }
}
