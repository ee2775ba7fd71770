package dev.autoload.infer;

import dev.autoload.format.Input;
import dev.autoload.landing.NameParts;
import dev.autoload.landing.Period;
import dev.autoload.problem.Words;
import dev.autoload.spec.FileFormat;
import dev.autoload.spec.LayoutFacts;
import dev.autoload.spec.MetadataKeys.NameDateOrder;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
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
 * @param path under the domain's folder
 * @param givenValues the text of each attribute that has a {@code from}, by its final name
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
        String path,
        Instant modified,
        ColumnEvidence root,
        Map<String, String> givenValues) {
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

    /** Returns the end of the period in the file's name, or else the day on which the file was written. */
    LocalDate day() {
        Period period = NameParts.of(path).period();
        // A name whose own year has two digits is in the same doubt as the values.
        return period == null || period.grain() == Period.Grain.SHORT_YEAR
                ? LocalDate.ofInstant(modified, ZoneOffset.UTC)
                : period.under(NameDateOrder.YMD).days().last();
    }

    /** Returns the command that retries the file with these options, which may be none, in backticks. */
    String retry(String options) {
        return "`autoload retry " + (options.isEmpty() ? "" : options + " ") + Words.shellWord(retryName) + "`";
    }

    boolean isXml() {
        return facts.format() == FileFormat.XML;
    }

    boolean isJson() {
        return facts.format() == FileFormat.JSON || facts.format() == FileFormat.JSON_ARRAY;
    }

    /** Returns whether the records alone say what the columns are, as in JSON and XML from no described source. */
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
