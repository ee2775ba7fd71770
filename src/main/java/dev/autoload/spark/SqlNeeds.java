package dev.autoload.spark;

import dev.autoload.spec.Attribute;
import dev.autoload.spec.Privacy;
import dev.autoload.spec.TableSpec;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The part of a spec's SQL that depends on columns which change events leave out as unchanged.
 *
 * @param columns the left-out columns that the SQL depends on
 * @param scripts the attributes whose scripts depend on them, directly or through other scripts
 * @param filter the spec's filter if it depends on them, or else null
 * @param canRunAgain whether the stored columns are all that the SQL needs, so that it can run once the values are
 *     filled in
 */
public record SqlNeeds(
        List<String> columns,
        List<Attribute> scripts,
        @Nullable String filter,
        boolean canRunAgain) {
    private static final List<String> FILE_FACTS =
            List.of("sl_input_file_name", "comet_input_file_name", "input_file_name", "_metadata");

    public static SqlNeeds of(TableSpec spec, Collection<String> leftOut) {
        List<String> unknown = new ArrayList<>(leftOut);
        List<Attribute> scripts = new ArrayList<>();
        for (Attribute attribute : spec.attributes()) {
            if (mentionsAny(attribute.script(), unknown)) {
                scripts.add(attribute);
                unknown.add(attribute.finalName());
            }
        }
        String filter = mentionsAny(spec.filter(), unknown) ? spec.filter() : null;
        String sql = String.join(
                " ",
                Stream.concat(Stream.ofNullable(filter), scripts.stream().map(Attribute::script))
                        .filter(Objects::nonNull)
                        .toList());
        List<String> lost = Stream.concat(
                        FILE_FACTS.stream(),
                        spec.attributes().stream().filter(SqlNeeds::isLost).map(Attribute::finalName))
                .toList();
        List<String> needed = leftOut.stream()
                .filter(column -> mentionsAny(sql, List.of(column)))
                .toList();
        boolean canRunAgain = !mentionsAny(sql, lost) && scripts.stream().noneMatch(SqlNeeds::isLost);
        return new SqlNeeds(needed, scripts, filter, canRunAgain);
    }

    /** Tells whether the table lacks the attribute's value as SQL sees it. */
    private static boolean isLost(Attribute attribute) {
        return attribute.anyMatch(each -> each.ignore() || each.privacy() instanceof Privacy.Sql);
    }

    private static boolean mentionsAny(@Nullable String sql, List<String> columns) {
        return sql != null
                && columns.stream()
                        .anyMatch(column -> Pattern.compile("(?i)(?<!\\w)" + Pattern.quote(column) + "(?!\\w)")
                                .matcher(sql)
                                .find());
    }
}
