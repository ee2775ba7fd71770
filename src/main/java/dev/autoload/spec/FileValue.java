package dev.autoload.spec;

import java.io.Serializable;
import java.util.List;

/**
 * What an attribute's {@code from} names: a value that is the same for all rows of a file.
 *
 * @param name as the spec has it
 * @param place the file and line that state it
 */
public record FileValue(Kind kind, String name, String place) implements Serializable {
    public enum Kind {
        FILE_DATE,
        FILE_NAME,
        SHEET,
        LOAD_TIME,
        /** It is a named group of the table's pattern. */
        GROUP,
        /** It is a path to a value that stands beside the records of a document. */
        ENVELOPE
    }

    public static final List<Kind> KEYWORDS = List.of(Kind.FILE_DATE, Kind.FILE_NAME, Kind.SHEET, Kind.LOAD_TIME);

    /** Returns the steps of a path into the envelope. */
    public List<String> path() {
        return List.of(name.replaceFirst("^\\$?[./]", "").split("[./]"));
    }
}
