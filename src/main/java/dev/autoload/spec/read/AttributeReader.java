package dev.autoload.spec.read;

import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.ApplicationKeys;
import dev.autoload.spec.Attribute;
import dev.autoload.spec.Attribute.Position;
import dev.autoload.spec.BlockReader;
import dev.autoload.spec.FileFormat;
import dev.autoload.spec.FileValue;
import dev.autoload.spec.MetadataKeys;
import dev.autoload.spec.Privacy;
import dev.autoload.spec.SpecReport;
import dev.autoload.spec.TableKeys;
import dev.autoload.spec.setting.Origin;
import dev.autoload.spec.setting.Setting;
import dev.autoload.spec.setting.Settings;
import dev.autoload.spec.setting.SpecNames;
import dev.autoload.spec.yaml.YamlNode;
import dev.autoload.type.DataType;
import dev.autoload.type.NamedType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads and checks a table's attributes.
 *
 * @param allOrigins gets the place of each attribute that is read
 */
record AttributeReader(
        ProjectContext context,
        Settings metadata,
        FileValueReader fileValues,
        BlockReader reader,
        SpecReport report,
        Map<Attribute, Origin> allOrigins) {
    /** Stands in for a type that was reported as unknown. */
    static final NamedType UNKNOWN_TYPE = new NamedType("", DataType.Scalar.STRING, null, null, Map.of(), false);

    /** Keeps an attribute that has a mistake as far as it can, so that one mistake causes no others. */
    List<Attribute> read(List<YamlNode> blocks, boolean nested) {
        List<Attribute> attributes = new ArrayList<>();
        Map<String, Integer> lineByName = new HashMap<>();
        List<Origin> origins = new ArrayList<>();
        for (YamlNode block : blocks) {
            Settings stated = reader.read(TableKeys.ATTRIBUTE, block);
            Origin origin = reader.origin(block);
            if (!stated.states(TableKeys.SOURCE_NAME)) {
                if (block instanceof YamlNode.Mapping || block.isNull()) {
                    report.error(
                            origin,
                            "An attribute needs a name. Put quotes around one that YAML would take for nothing, such as \"null\".");
                }
                continue;
            }
            Attribute attribute = attribute(stated, origin, fileValues.read(stated, nested));
            allOrigins.put(attribute, origin);
            Integer earlier = lineByName.putIfAbsent(SpecNames.folded(attribute.finalName()), origin.line());
            if (earlier != null) {
                report.error(
                        origin,
                        "The column '" + attribute.finalName() + "' is already on line " + earlier
                                + ". Remove one of the two, or give it a 'rename'.");
            }
            if (nested && (attribute.script() != null || attribute.privacy() instanceof Privacy.Sql)) {
                report.error(
                        ErrorCode.NOT_SUPPORTED,
                        origin,
                        "A member of a struct cannot have a script or SQL privacy. Compute it in a column of its own.");
            }
            attributes.add(attribute);
            origins.add(origin);
        }
        warnOfShadowedAliases(attributes, origins);
        return attributes;
    }

    // A file's column goes to the attribute of its very name first.
    private void warnOfShadowedAliases(List<Attribute> attributes, List<Origin> origins) {
        Map<String, Integer> indexByName = new HashMap<>();
        for (int i = 0; i < attributes.size(); i++) {
            if (attributes.get(i).isInSource()) {
                indexByName.putIfAbsent(attributes.get(i).name(), i);
            }
        }
        for (int i = 0; i < attributes.size(); i++) {
            for (String alias : attributes.get(i).aliases()) {
                int owner = indexByName.getOrDefault(alias, i);
                if (owner != i) {
                    report.warn(
                            origins.get(i),
                            "The alias '" + alias + "' has no effect, since the attribute on line "
                                    + origins.get(owner).line()
                                    + " has that name and takes the column. Remove one of the two.");
                }
            }
        }
    }

    private Attribute attribute(Settings stated, Origin origin, @Nullable FileValue from) {
        String name = stated.get(TableKeys.SOURCE_NAME);
        Optional<NamedType> ownType = FileValueReader.ownTypeOf(from);
        NamedType type =
                ownType.map(own -> typeOfFileValue(stated, origin, own)).orElseGet(() -> type(stated, origin));
        int arrayDepth = stated.find(TableKeys.ARRAY).orElse(0);
        String script = stated.find(TableKeys.SCRIPT)
                .map(sql -> sql.replaceFirst("(?i)^\\s*SQL:", "").strip())
                .orElse(null);
        DataType primitive = type == null ? null : type.primitive();
        Privacy privacy = privacy(stated, primitive);
        if (script != null) {
            report.sql(stated.origin(TableKeys.SCRIPT), "script", script);
        }
        if (privacy instanceof Privacy.Sql sql) {
            report.sql(stated.origin(TableKeys.PRIVACY), "privacy", sql.expression());
        }
        // Whoever gives a provisional column another type has decided it.
        boolean provisional = stated.get(TableKeys.PROVISIONAL)
                && type != null
                && primitive == DataType.Scalar.STRING
                && type.pattern() == null;
        return new Attribute(
                name,
                finalName(stated, origin),
                type,
                type == null ? read(stated.get(TableKeys.MEMBERS), true) : List.of(),
                arrayDepth,
                script == null && stated.get(TableKeys.REQUIRED),
                defaultValue(stated, arrayDepth > 0 ? null : type),
                stated.get(TableKeys.TRIM),
                position(stated, origin),
                script,
                stated.get(TableKeys.IGNORE),
                privacy,
                ownType.isPresent() ? null : format(stated, type),
                stated.find(TableKeys.FIRST_YEAR).orElse(null),
                decimalMark(stated, primitive),
                stated.get(TableKeys.PADDED),
                stated.find(TableKeys.DURATION_UNIT).orElse(null),
                stated.get(TableKeys.NULL_VALUES),
                stated.get(TableKeys.ALIASES),
                provisional,
                stated.find(TableKeys.ATTRIBUTE_COMMENT).orElse(null),
                stated.get(TableKeys.ATTRIBUTE_TAGS),
                unit(stated, primitive),
                from);
    }

    /** Catches a default that is plainly of another kind. One that only the reader can judge rejects its rows there. */
    private @Nullable String defaultValue(Settings stated, @Nullable NamedType scalarType) {
        String value = stated.find(TableKeys.DEFAULT).orElse(null);
        if (value == null || value.isEmpty()) {
            return scalarType != null && scalarType.primitive() == DataType.Scalar.STRING ? value : null;
        }
        if (scalarType == null) {
            report.error(stated.origin(TableKeys.DEFAULT), "A struct or an array cannot have a 'default'. Remove it.");
        } else if ((scalarType.primitive().isNumeric() || scalarType.primitive().isTemporal())
                && !value.matches("(?s).*\\d.*|NaN|-?Infinity")) {
            report.error(
                    stated.origin(TableKeys.DEFAULT),
                    "The default '" + value + "' is not a value of the type " + scalarType.name()
                            + ". To compute one, use a 'script'.");
        }
        return value;
    }

    private String finalName(Settings stated, Origin origin) {
        String name = stated.find(TableKeys.FINAL_NAME).orElse(stated.get(TableKeys.SOURCE_NAME));
        if (!SpecNames.isStorable(name) && !stated.get(TableKeys.IGNORE)) {
            boolean renamed = stated.states(TableKeys.FINAL_NAME);
            report.error(
                    renamed ? stated.origin(TableKeys.FINAL_NAME) : origin,
                    "A table cannot store a column named '" + name
                            + "': a name cannot be empty, or hold a space or one of ,;{}()=. "
                            + (renamed ? "Write" : "Add") + " 'rename: " + SpecNames.tidy(name) + "'.");
        }
        return name;
    }

    private @Nullable NamedType type(Settings stated, Origin origin) {
        boolean hasMembers = !stated.get(TableKeys.MEMBERS).isEmpty();
        String name = stated.find(TableKeys.TYPE).orElse(hasMembers ? TypeCatalog.STRUCT : stated.get(TableKeys.TYPE));
        if (name.equalsIgnoreCase(TypeCatalog.STRUCT)) {
            if (!hasMembers) {
                report.error(origin, "A struct needs 'attributes'. To keep it as JSON text, write 'type: string'.");
            }
            return null;
        }
        if (hasMembers) {
            report.warn(
                    stated.origin(TableKeys.MEMBERS),
                    "These attributes have no effect, since the type is " + name
                            + ". Remove them, or write 'type: struct'.");
        }
        TypeCatalog types = context.types();
        return report.attempt(stated.origin(TableKeys.TYPE), "'type'", () -> types.get(name))
                .orElse(UNKNOWN_TYPE);
    }

    /** A project's own type of this name may have a pattern, which is meant for its files. */
    private @Nullable NamedType typeOfFileValue(Settings stated, Origin origin, NamedType own) {
        NamedType type = stated.states(TableKeys.TYPE) ? type(stated, origin) : own;
        return type != null && type.primitive().isTemporal() ? NamedType.of(type.primitive()) : type;
    }

    private @Nullable String unit(Settings stated, @Nullable DataType primitive) {
        String unit = stated.find(TableKeys.UNIT).map(String::strip).orElse(null);
        if (unit != null && (primitive == null || !primitive.isNumeric())) {
            warnOfNoEffect(stated, TableKeys.UNIT, "a number");
            return null;
        }
        return unit;
    }

    private @Nullable String format(Settings stated, @Nullable NamedType type) {
        if (type == null || !type.primitive().isTemporal()) {
            warnOfNoEffect(stated, TableKeys.FORMAT, "a date or a timestamp");
            warnOfNoEffect(stated, TableKeys.FIRST_YEAR, "a date or a timestamp");
            return null;
        }
        Setting<String> forAll =
                type.primitive() == DataType.Scalar.DATE ? MetadataKeys.DATE_FORMAT : MetadataKeys.TIMESTAMP_FORMAT;
        return stated.find(TableKeys.FORMAT)
                .or(() -> metadata.find(forAll)
                        .filter(format -> type.name().equals(type.primitive().toString())))
                .orElse(null);
    }

    private @Nullable Character decimalMark(Settings stated, @Nullable DataType primitive) {
        if (primitive == null || !primitive.isNumeric()) {
            warnOfNoEffect(stated, TableKeys.DECIMAL_MARK, "a number");
            warnOfNoEffect(stated, TableKeys.PADDED, "a number");
            return null;
        }
        return stated.find(TableKeys.DECIMAL_MARK).map(mark -> mark.charAt(0)).orElse(null);
    }

    private void warnOfNoEffect(Settings stated, Setting<?> key, String kind) {
        if (stated.states(key) && report.problem().isEmpty()) {
            report.warn(
                    stated.origin(key),
                    "'" + key + "' has no effect, since the attribute is not " + kind
                            + ". Remove it, or change the type.");
        }
    }

    private @Nullable Position position(Settings stated, Origin origin) {
        Optional<Integer> first = stated.find(TableKeys.FIRST);
        Optional<Integer> last = stated.find(TableKeys.LAST);
        if (first.isPresent() && last.isPresent() && first.get() <= last.get()) {
            return new Position(first.get(), last.get());
        }
        if (stated.statesBlockOf(TableKeys.FIRST)) {
            report.error(
                    stated.origin(first.isPresent() ? TableKeys.FIRST : TableKeys.LAST),
                    "'position' needs 'first', and a 'last' that is not before it.");
        } else if (metadata.get(MetadataKeys.FORMAT) == FileFormat.POSITION
                && !stated.states(TableKeys.SCRIPT)
                && !stated.states(TableKeys.FROM)
                && !stated.states(TableKeys.DEFAULT)) {
            report.error(
                    origin,
                    "An attribute of a fixed-width file needs its place, such as 'position: {first: 0, last: 9}'.");
        }
        return null;
    }

    private Privacy privacy(Settings stated, @Nullable DataType primitive) {
        Map<String, String> options = context.application().get(ApplicationKeys.PRIVACY_OPTIONS);
        return report.parse(stated, TableKeys.PRIVACY, text -> PrivacyReader.read(text, options, primitive))
                .orElse(Privacy.NONE);
    }
}
