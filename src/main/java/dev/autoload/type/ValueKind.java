package dev.autoload.type;

/** What the source says that a value is. Every scalar is carried as UTF-8 text, so that one parser serves all. */
public enum ValueKind {
    NULL,
    /** Text whose type the source does not state: delimited and fixed-width fields, XML, a spreadsheet's text. */
    TEXT,
    /** Like {@link #TEXT}, and it stood in quotes, so it was not trimmed. */
    QUOTED_TEXT,
    /** Text that the source states to be text: JSON, Parquet and Avro strings. */
    STRING,
    /** In JSON's grammar, every digit kept; from typed files also {@code NaN}, {@code Infinity}, {@code -Infinity}. */
    NUMBER,
    /** {@code true} or {@code false}. */
    BOOLEAN,
    /** In ISO form. */
    DATE,
    /** In ISO form, with {@code Z} for an instant and no offset for a wall-clock time. */
    TIMESTAMP,
    /** The bytes themselves. */
    BINARY,
    OBJECT,
    ARRAY
}
