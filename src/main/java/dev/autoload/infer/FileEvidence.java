package dev.autoload.infer;

import dev.autoload.format.Input;
import dev.autoload.spec.FileFormat;
import dev.autoload.spec.LayoutFacts;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Holds what one file of a batch has shown.
 *
 * @param index in the batch
 * @param tabular whether its records have fields by position
 * @param ownKey the key that a delivery or change events merge by, as their source names its columns
 * @param selfDescribed whether it is such a file
 * @param retryName how {@code autoload retry} is to be told of it
 */
public record FileEvidence(
        int index,
        Input input,
        LayoutFacts facts,
        boolean tabular,
        List<String> ownKey,
        boolean selfDescribed,
        List<FolderColumn> folders,
        Standing standing,
        String retryName,
        FileDate date,
        ColumnEvidence root) {
    /** Only a new file can be held. */
    public enum Standing {
        NEW,
        FORCED,
        /** It is read again for a rebuild, or corrects a file that is loaded. */
        LOADED_BEFORE
    }

    /** Returns the final names of the plan's columns that the header, a record or a folder gives. */
    public Set<String> presentColumns(FilePlan plan) {
        Set<String> keys = root.membersAndText(isXml()).keySet();
        return plan.columns().stream()
                .filter(column -> keys.contains(column.key()) || column.folderValue() != null)
                .map(column -> column.attribute().finalName())
                .collect(Collectors.toSet());
    }

    boolean isXml() {
        return facts.format() == FileFormat.XML;
    }

    boolean isJson() {
        return facts.format() == FileFormat.JSON || facts.format() == FileFormat.JSON_ARRAY;
    }

    /**
     * Returns whether the file's records alone say what its columns are, as those of JSON and XML from no described
     * source do.
     */
    boolean isFreeForm() {
        return (isXml() || isJson()) && !selfDescribed;
    }

    /** Fixed-width fields take their names from the spec, so they do not go by position. */
    boolean goesByPosition() {
        return tabular && Boolean.FALSE.equals(facts.withHeader()) && facts.format() != FileFormat.POSITION;
    }

    /** Such files mostly come from places that write a decimal comma. */
    boolean usesSemicolons() {
        return ";".equals(facts.separator());
    }
}
