package dev.autoload.spec.setting;

import dev.autoload.spec.yaml.Mistake;
import dev.autoload.type.DataType;
import dev.autoload.type.NamedType;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

public final class BuiltInTypes {
    /** Holds the constants of {@code DateTimeFormatter} that a pattern may name. Each is a timestamp type too. */
    static final List<String> FORMATTERS = List.of(
            "BASIC_ISO_DATE",
            "ISO_LOCAL_DATE",
            "ISO_OFFSET_DATE",
            "ISO_DATE",
            "ISO_LOCAL_DATE_TIME",
            "ISO_OFFSET_DATE_TIME",
            "ISO_ZONED_DATE_TIME",
            "ISO_DATE_TIME",
            "ISO_INSTANT",
            "ISO_ORDINAL_DATE",
            "ISO_WEEK_DATE",
            "RFC_1123_DATE_TIME");

    public static final DataType.Decimal DECIMAL = new DataType.Decimal(38, 9);

    private static final Pattern SIZED_DECIMAL = Pattern.compile("decimal\\( *(\\d{1,4}) *(?:, *(\\d{1,4}) *)?\\)");
    private static final Map<String, NamedType> BY_NAME = new LinkedHashMap<>();

    static {
        Stream.of(DataType.Scalar.values()).map(NamedType::of).forEach(type -> BY_NAME.put(type.name(), type));
        declare("int", DataType.Scalar.LONG, null);
        declare("integer", DataType.Scalar.LONG, null);
        declare("decimal", DECIMAL, null);
        declare("variant", DataType.Scalar.STRING, null);
        FORMATTERS.forEach(formatter -> declare(SpecNames.folded(formatter), DataType.Scalar.TIMESTAMP, formatter));
    }

    private BuiltInTypes() {}

    private static void declare(String name, DataType primitive, @Nullable String pattern) {
        BY_NAME.put(name, new NamedType(name, primitive, pattern, null, Map.of(), true));
    }

    public static Set<String> names() {
        return Collections.unmodifiableSet(BY_NAME.keySet());
    }

    public static Optional<NamedType> find(String name) {
        Matcher sized = SIZED_DECIMAL.matcher(name);
        if (!sized.matches()) {
            return Optional.ofNullable(BY_NAME.get(name));
        }
        int precision = Integer.parseInt(sized.group(1));
        int scale = sized.group(2) == null ? 0 : Integer.parseInt(sized.group(2));
        if (precision < 1 || precision > DataType.Decimal.MAX_PRECISION || scale > precision) {
            throw new Mistake(
                    "cannot be " + name + ": a decimal has 1 to 38 digits, and no more than those after the point.");
        }
        return Optional.of(NamedType.of(new DataType.Decimal(precision, scale)));
    }
}
