package dev.autoload.infer;

import dev.autoload.format.FieldFacts;
import dev.autoload.format.Layout;
import dev.autoload.spec.Attribute;
import dev.autoload.spec.FileFormat;
import dev.autoload.spec.FlatColumns;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Holds all that decides the fate of a file's rows, so that equal plans give equal results. It follows the spec as this
 * file leaves it; later files of the batch may widen what is stored, but not what is accepted.
 *
 * @param columns one for each attribute that is no script
 * @param mergeKey final names
 */
public record FilePlan(List<Binding> columns, ValueRules rules, List<String> mergeKey) implements Serializable {
    public FilePlan {
        columns = List.copyOf(columns);
        mergeKey = List.copyOf(mergeKey);
    }

    /** Returns the plan for only the attributes that hold the key. */
    public FilePlan ofKey() {
        return new FilePlan(
                columns.stream()
                        .filter(column -> FlatColumns.of(List.of(column.attribute()), rules.nested()).stream()
                                .anyMatch(flat -> mergeKey.contains(flat.finalName())))
                        .toList(),
                rules,
                mergeKey);
    }

    /** Returns the layout whose readers give durations in their column's unit, and raw texts with its decimal mark. */
    public Layout applyTo(Layout layout) {
        if (layout.facts().format() == FileFormat.XLSX && !layout.columns().isEmpty()) {
            return layout.withDecimalCommaIn(columns.stream()
                    .filter(column -> column.mark() == ',')
                    .flatMap(column -> Stream.ofNullable(column.key()))
                    .map(position -> Integer.parseInt(position) - 1)
                    .collect(Collectors.toSet()));
        }
        if (layout.fieldFacts().isEmpty()) {
            return layout;
        }
        Map<List<String>, TimeUnit> units = new HashMap<>();
        collectUnits(columns, List.of(), units);
        return layout.withDurationsIn(units);
    }

    private static void collectUnits(List<Binding> members, List<String> parent, Map<List<String>, TimeUnit> units) {
        for (Binding member : members) {
            if (member.key() != null) {
                List<String> path = FieldFacts.pathOf(parent, member.key());
                Attribute.DurationUnit unit = member.attribute().durationUnit();
                if (unit != null) {
                    units.put(path, unit.toTimeUnit());
                }
                collectUnits(member.members(), path, units);
            }
        }
    }
}
