package dev.autoload.infer;

import java.io.Serializable;
import java.util.List;

/**
 * All that decides the fate of a file's rows, so that equal plans give equal results. It follows the spec as this file
 * leaves it; later files of the batch may widen what is stored, but not what is accepted.
 *
 * @param columns one for each attribute that is no script
 * @param mergeKey final names
 */
public record FilePlan(List<Binding> columns, ValueRules rules, List<String> mergeKey) implements Serializable {
    public FilePlan {
        columns = List.copyOf(columns);
        mergeKey = List.copyOf(mergeKey);
    }
}
