package dev.autoload.format;

/** The kinds of file that can be read. */
public enum FileFormat {
    DSV,
    POSITION,
    JSON,
    JSON_ARRAY,
    XML,
    XLSX,
    PARQUET,
    AVRO
}
