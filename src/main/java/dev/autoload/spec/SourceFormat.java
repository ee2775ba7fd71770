package dev.autoload.spec;

/** The values of the {@code format} key, with Starlake's synonyms folded in. */
public enum SourceFormat {
    DSV,
    POSITION,
    JSON,
    JSON_ARRAY,
    XML,
    XLSX,
    PARQUET,
    AVRO
}
