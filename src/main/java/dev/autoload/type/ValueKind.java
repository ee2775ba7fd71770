package dev.autoload.type;

/** Tells what the source says that a value is. Every scalar is carried as UTF-8 text, so that one parser serves all. */
public enum ValueKind {
    NULL,
    /** The source states no type, as for delimited and fixed-width fields, XML, and a spreadsheet's text. */
    TEXT,
    /** The value is {@link #TEXT} that stood in quotes, so it was not trimmed. */
    QUOTED_TEXT,
    /** The source states that it is text, as for the strings of JSON, Parquet and Avro. */
    STRING,
    /** It is in JSON's grammar with every digit kept. Typed files also give {@code NaN} and the infinities. */
    NUMBER,
    BOOLEAN,
    /** It is in ISO form. */
    DATE,
    /** It is in ISO form, with {@code Z} for an instant and no offset for a wall-clock time. */
    TIMESTAMP,
    BINARY,
    OBJECT,
    ARRAY
}
