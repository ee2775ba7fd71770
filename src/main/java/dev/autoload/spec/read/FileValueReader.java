package dev.autoload.spec.read;

import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Suggestions;
import dev.autoload.spec.ChangeKeys;
import dev.autoload.spec.FileFormat;
import dev.autoload.spec.FileValue;
import dev.autoload.spec.MetadataKeys;
import dev.autoload.spec.SpecReport;
import dev.autoload.spec.TableKeys;
import dev.autoload.spec.setting.Origin;
import dev.autoload.spec.setting.Settings;
import dev.autoload.type.DataType;
import dev.autoload.type.NamedType;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads and checks an attribute's {@code from}. The pattern is the table's, if it has one. */
record FileValueReader(Settings metadata, @Nullable Pattern pattern, SpecReport report) {
    private static final Set<FileFormat> DOCUMENTS = Set.of(FileFormat.JSON, FileFormat.JSON_ARRAY, FileFormat.XML);

    @Nullable
    FileValue read(Settings stated, boolean isMember) {
        String name = stated.find(TableKeys.FROM).orElse(null);
        if (name == null) {
            return null;
        }
        Origin origin = stated.origin(TableKeys.FROM);
        FileValue value = new FileValue(kindOf(name), name, origin.place());
        boolean isPlain = !isMember
                && !stated.states(TableKeys.SCRIPT)
                && !stated.states(TableKeys.MEMBERS)
                && stated.find(TableKeys.ARRAY).orElse(0) == 0;
        if (!isPlain) {
            report.error(
                    origin,
                    "'from' fills a column of single values, which cannot be a member of a struct or have a script.");
        } else if (ChangeKeys.areIn(metadata)) {
            report.error(
                    ErrorCode.NOT_SUPPORTED,
                    origin,
                    "Change events keep the columns of their source. For their file's name, set 'lineage: true'.");
        } else if (value.kind() == FileValue.Kind.ENVELOPE) {
            checkPath(name, origin);
        } else if (!stated.get(TableKeys.PRIVACY).equalsIgnoreCase("NONE")) {
            report.error(
                    origin,
                    "'privacy' cannot hide " + name + ", since the audit tables show it. Remove the 'privacy'.");
        }
        return value;
    }

    private FileValue.Kind kindOf(String name) {
        return groups().contains(name)
                ? FileValue.Kind.GROUP
                : FileValue.KEYWORDS.stream()
                        .filter(kind -> kind.name().equalsIgnoreCase(name))
                        .findFirst()
                        .orElse(FileValue.Kind.ENVELOPE);
    }

    private List<String> groups() {
        return pattern == null
                ? List.of()
                : Pattern.compile("\\(\\?<(\\w+)>")
                        .matcher(pattern.pattern())
                        .results()
                        .map(group -> group.group(1))
                        .toList();
    }

    /** Only a document has an envelope, so for any other format the name is a slip. */
    private void checkPath(String name, Origin origin) {
        if (metadata.find(MetadataKeys.FORMAT)
                .filter(format -> !DOCUMENTS.contains(format))
                .isPresent()) {
            List<String> known = Stream.concat(FileValue.KEYWORDS.stream().map(Enum::name), groups().stream())
                    .toList();
            report.error(
                    origin,
                    "'from' cannot be '" + name
                            + "': it is no named group of the table's 'pattern', and only JSON and XML have an envelope."
                            + Suggestions.offer(name, known));
        }
    }

    /** Returns the type of a value that has one of its own. Autoload spells such a value, so no format applies to it. */
    static Optional<NamedType> ownTypeOf(@Nullable FileValue value) {
        return Optional.ofNullable(value).map(from -> switch (from.kind()) {
            case FILE_DATE -> NamedType.of(DataType.Scalar.DATE);
            case LOAD_TIME -> NamedType.of(DataType.Scalar.TIMESTAMP);
            case FILE_NAME, SHEET, GROUP, ENVELOPE -> null;
        });
    }
}
