package dev.autoload.spec;

/** Lists the values of the {@code format} key, with Starlake's synonyms folded in. */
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
