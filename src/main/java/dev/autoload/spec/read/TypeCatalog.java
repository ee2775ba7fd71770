package dev.autoload.spec.read;

import dev.autoload.io.FileInfo;
import dev.autoload.io.Location;
import dev.autoload.problem.Suggestions;
import dev.autoload.spec.BlockReader;
import dev.autoload.spec.SpecReport;
import dev.autoload.spec.setting.BuiltInTypes;
import dev.autoload.spec.setting.Origin;
import dev.autoload.spec.setting.Section;
import dev.autoload.spec.setting.Setting;
import dev.autoload.spec.setting.Settings;
import dev.autoload.spec.setting.SpecNames;
import dev.autoload.spec.setting.ValueParsers;
import dev.autoload.spec.setting.ValueType;
import dev.autoload.spec.yaml.Mistake;
import dev.autoload.spec.yaml.YamlNode;
import dev.autoload.type.DataType;
import dev.autoload.type.NamedType;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Holds the project's named types, over the built-in ones. */
public final class TypeCatalog {
    public static final String STRUCT = "struct";

    public static final Section SECTION = new Section("a type");
    private static final Setting<String> NAME =
            SECTION.text("name", "Required. A built-in name replaces that type, which `builtin.<name>` still reaches.");
    private static final Setting<String> PRIMITIVE = SECTION.add(
            "primitiveType",
            ValueType.word(List.of(
                    "string",
                    "long",
                    "int",
                    "short",
                    "byte",
                    "double",
                    "float",
                    "decimal",
                    "boolean",
                    "date",
                    "timestamp",
                    "binary",
                    "variant",
                    STRUCT)),
            "string",
            "What is stored. Here `int` has 32 bits.");
    private static final Setting<String> PATTERN = SECTION.text(
            "pattern",
            "A regex for the whole value; for a boolean two, around `<-TF->`; for a date or timestamp what the attribute key `format` takes. Unused for doubles.");
    private static final Setting<String> ZONE = SECTION.text(
            "zone",
            "For a timestamp its time zone; for a date or double a locale such as `fr_FR`; for a decimal `precision,scale`.");
    private static final Setting<Map<String, String>> DDL_MAPPING =
            SECTION.map("ddlMapping", "The column type to create, by engine, such as `postgres: NUMERIC(12,2)`.");
    private static final Setting<String> SAMPLE = SECTION.text("sample", "A value that the regex should match.");

    static {
        SECTION.text("comment", "Free text.");
    }

    private static final String BUILT_IN_PREFIX = "builtin.";
    private static final Map<String, String> SQL_NAMES = Map.ofEntries(
            Map.entry("bigint", "long"),
            Map.entry("smallint", "short"),
            Map.entry("varchar", "string"),
            Map.entry("text", "string"),
            Map.entry("datetime", "timestamp"),
            Map.entry("numeric", "decimal"),
            Map.entry("number", "double"),
            Map.entry("real", "double"),
            Map.entry("json", "variant"));

    private final Map<String, NamedType> own = new LinkedHashMap<>();

    private TypeCatalog() {}

    static TypeCatalog read(Location root, Location folder, SpecReport report) {
        TypeCatalog catalog = new TypeCatalog();
        List<String> fileNames = List.of("default" + SpecFile.EXTENSION, "types" + SpecFile.EXTENSION);
        for (String fileName : fileNames) {
            SpecFile file = SpecFile.read(folder.resolve(fileName), root, null, report);
            BlockReader reader = new BlockReader(file.path(), report);
            Set<String> seen = new HashSet<>();
            file.body(report, "types")
                    .flatMap(body -> report.attempt(reader.origin(body), "'types'", () -> ValueType.items(body)))
                    .ifPresent(blocks -> blocks.forEach(block -> catalog.add(block, reader, seen)));
        }
        for (FileInfo file : SpecFile.list(folder, root, report)) {
            if (file.name().endsWith(".yml") && !fileNames.contains(file.name())) {
                report.warn(
                        Origin.file(SpecFile.pathOf(file.location(), root), 1),
                        "This file is not read. Move its types into " + fileNames.get(1) + ".");
            }
        }
        return catalog;
    }

    private void add(YamlNode block, BlockReader reader, Set<String> seenInFile) {
        SpecReport report = reader.report();
        Settings stated = reader.read(SECTION, block);
        String name = stated.find(NAME).orElse(null);
        if (name == null) {
            report.error(reader.origin(block), "A type needs a name.");
            return;
        }
        if (!seenInFile.add(name)) {
            report.warn(
                    stated.origin(NAME),
                    "The type '" + name
                            + "' is declared twice in this file, and this one counts. Remove one of the two.");
        }
        String primitiveName = stated.get(PRIMITIVE);
        if (primitiveName.equals(STRUCT)) {
            return;
        }
        DataType primitive =
                switch (primitiveName) {
                    case "variant" -> DataType.Scalar.STRING;
                    case "decimal" ->
                        report.parse(stated, ZONE, TypeCatalog::decimal).orElse(BuiltInTypes.DECIMAL);
                    default -> DataType.Scalar.valueOf(primitiveName.toUpperCase(Locale.ROOT));
                };
        String zone = primitive instanceof DataType.Decimal
                ? null
                : report.parse(stated, ZONE, text -> zone(text, primitive)).orElse(null);
        Map<String, String> ddlMapping = new LinkedHashMap<>();
        stated.get(DDL_MAPPING).forEach((engine, column) -> ddlMapping.put(SpecNames.folded(engine), column));
        own.put(name, new NamedType(name, primitive, pattern(stated, report).orElse(null), zone, ddlMapping, false));
    }

    private static Optional<String> pattern(Settings stated, SpecReport report) {
        String primitive = stated.get(PRIMITIVE);
        // Starlake restates `string` with ".+", which there lets any text pass.
        boolean takesAll =
                primitive.equals("string") && stated.find(PATTERN).orElse("").matches("\\.[+*]");
        return takesAll || Set.of("double", "float", "variant", "binary").contains(primitive)
                ? Optional.empty()
                : report.parse(stated, PATTERN, pattern -> checked(pattern, stated, report));
    }

    private static String checked(String pattern, Settings stated, SpecReport report) {
        switch (stated.get(PRIMITIVE)) {
            case "date", "timestamp" -> ValueParsers.timePattern(pattern);
            case "boolean" -> {
                String[] sides = pattern.split("<-TF->", -1);
                if (sides.length != 2) {
                    throw new Mistake("of a boolean must be a regex for true, then <-TF->, then a regex for false.");
                }
                Arrays.stream(sides).forEach(ValueParsers::regex);
            }
            default -> {
                Pattern regex = Pattern.compile(ValueParsers.regex(pattern).pattern(), Pattern.DOTALL);
                stated.find(SAMPLE)
                        .filter(sample -> !regex.matcher(sample).matches())
                        .ifPresent(sample -> report.warn(
                                stated.origin(SAMPLE),
                                "The sample does not match the type's pattern. Correct one of the two."));
            }
        }
        return pattern;
    }

    private static DataType decimal(String size) {
        return BuiltInTypes.find("decimal(" + size + ")")
                .orElseThrow(() -> ValueParsers.expected("a decimal's precision and scale, such as 12,2", size))
                .primitive();
    }

    private static String zone(String text, DataType primitive) {
        if (primitive == DataType.Scalar.TIMESTAMP) {
            return ValueParsers.zone(text).getId();
        }
        if (primitive != DataType.Scalar.STRING && !text.matches("[a-zA-Z]{2,3}([_-]\\w{2,8})*")) {
            throw ValueParsers.expected("a locale, such as fr_FR", text);
        }
        return text;
    }

    /** Throws a {@link Mistake} when there is no such type. */
    public NamedType get(String name) {
        String folded = SpecNames.folded(name);
        return Optional.ofNullable(own.getOrDefault(name, own.get(folded)))
                .or(() -> BuiltInTypes.find(
                        folded.startsWith(BUILT_IN_PREFIX) ? folded.substring(BUILT_IN_PREFIX.length()) : folded))
                .orElseThrow(() -> unknown(name));
    }

    private Mistake unknown(String name) {
        List<String> names = Stream.of(BuiltInTypes.names(), own.keySet(), Set.of(STRUCT))
                .flatMap(Set::stream)
                .toList();
        String meant = SQL_NAMES.getOrDefault(SpecNames.folded(name).replaceFirst("\\(.*", ""), name);
        String advice = Suggestions.offer(meant, names, " Use a built-in type, or declare it in types/types.sl.yml.");
        return new Mistake("cannot be '" + name + "'." + advice);
    }

    /** Returns a name of the type that takes every spelling, though the project may have narrowed the usual one. */
    public String nameOf(DataType primitive) {
        String name = NamedType.nameOf(primitive);
        NamedType replaced = own.get(name);
        boolean narrowed = replaced != null
                && (!replaced.primitive().equals(primitive) || replaced.pattern() != null || replaced.zone() != null);
        return narrowed ? BUILT_IN_PREFIX + name : name;
    }
}
