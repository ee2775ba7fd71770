package dev.autoload.format;

import dev.autoload.spec.CellRange;
import dev.autoload.spec.LayoutFacts;
import dev.autoload.spec.MetadataKeys;
import dev.autoload.spec.MetadataKeys.ShortRows;
import dev.autoload.spec.MetadataKeys.TotalRows;
import dev.autoload.spec.setting.Settings;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Describes what a spec tells detection.
 *
 * @param stated {@code withHeader}, {@code skipLines}, {@code recordPath}, {@code rowTag} and {@code sheet} always hold
 *     when stated; the rest as {@code detection} says
 * @param knownColumns the source names and aliases of the table's columns, which help to find the header; or none
 * @param positions the fields of a fixed-width file
 * @param skipRows data rows to drop after the header, which are counted in a notice
 */
public record ReadOptions(
        LayoutFacts stated,
        Detection detection,
        List<String> knownColumns,
        List<Position> positions,
        ShortRows shortRows,
        int skipRows,
        TotalRows totalRows,
        LeaveOut leaveOut,
        Placement placement)
        implements Serializable {
    public static final ReadOptions DETECT_ALL = stating(LayoutFacts.NONE, Detection.HEAD);

    public ReadOptions {
        knownColumns = List.copyOf(knownColumns);
        positions = List.copyOf(positions);
    }

    /** Returns the options for a file of which nothing but its layout is known. */
    public static ReadOptions stating(LayoutFacts stated, Detection detection) {
        return new ReadOptions(
                stated,
                detection,
                List.of(),
                List.of(),
                ShortRows.REJECT,
                0,
                TotalRows.REJECT,
                LeaveOut.ANY_VALUE,
                Placement.DETECTED);
    }

    /**
     * Describes what may be skipped beside the records of a JSON or XML document, other than its envelope.
     *
     * @param names members, elements and attributes, even if they are records too
     * @param anyValue whether a plain value of any other name is skipped with a warning, and not rejected
     */
    public record LeaveOut(List<String> names, boolean anyValue) implements Serializable {
        public static final LeaveOut ANY_VALUE = new LeaveOut(List.of(), true);

        public LeaveOut {
            names = List.copyOf(names);
        }

        public boolean contains(String name) {
            return names.contains(name);
        }
    }

    /**
     * Describes where a spec says that the table is. What is null is detected.
     *
     * @param rangeOrigin the file and line that state the range, for messages
     * @param headerRowsOrigin likewise for the header's rows
     */
    public record Placement(
            @Nullable CellRange range,
            String rangeOrigin,
            @Nullable Integer headerRows,
            String headerRowsOrigin) implements Serializable {
        public static final Placement DETECTED = new Placement(null, "", null, "");

        public static Placement of(Settings metadata) {
            return new Placement(
                    metadata.find(MetadataKeys.RANGE).orElse(null),
                    metadata.origin(MetadataKeys.RANGE).place(),
                    metadata.find(MetadataKeys.HEADER_ROWS).orElse(null),
                    metadata.origin(MetadataKeys.HEADER_ROWS).place());
        }

        public boolean isStated() {
            return range != null || headerRows != null;
        }
    }

    public enum Detection {
        /** The stated format, encoding, separator and quoting are obeyed. */
        OFF,
        /** The start of the file decides, and what is stated wins a tie. */
        HEAD,
        /** All of the file decides, since a reader doubted the layout. Readers then never doubt. */
        WHOLE_FILE
    }

    /** Locates a fixed-width field by character offsets from 0, both included. */
    public record Position(String name, int first, int last) implements Serializable {}

    public ReadOptions with(Detection other) {
        return new ReadOptions(
                stated, other, knownColumns, positions, shortRows, skipRows, totalRows, leaveOut, placement);
    }

    public ReadOptions with(Placement other) {
        return new ReadOptions(
                stated, detection, knownColumns, positions, shortRows, skipRows, totalRows, leaveOut, other);
    }

    public ReadOptions with(LayoutFacts layout, List<String> columns) {
        return new ReadOptions(
                layout, detection, columns, positions, shortRows, skipRows, totalRows, leaveOut, placement);
    }
}
