package dev.autoload.acceptance.targets;

import java.io.IOException;
import java.util.List;

abstract class DuckDbColumnTypes extends ColumnTypesContract {
    @Override
    List<String> setUp() {
        return List.of(
                "CREATE TYPE choice AS ENUM ('5', '1', 'x', 'it''s', 'a,x', '😀')",
                "CREATE TYPE price AS DECIMAL(5,2)");
    }

    @Override
    String checkedTypes() {
        return """
                TEXT | a,x | varchar | varchar(1) | enum('a,x', ')') | choice
                BYTES | \\x41 | blob
                NUMBER | 1 | boolean | tinyint | smallint | integer | bigint | hugeint | bignum
                NUMBER | 255 | utinyint | usmallint | uinteger | ubigint | uhugeint
                NUMBER | 1.25 | decimal | decimal(4,2) | decimal(38,20) | price
                FLOAT | 0.1 | float
                DOUBLE | 0.1 | double
                MOMENT | 2024-01-02 | date | timestamp | timestamp with time zone | timestamp_s | timestamp_ms | timestamp_ns
                TIME | 10:00:00.75 | time | time_ns
                TIME | 10:00:00+02 | time with time zone
                INTERVAL | PT1H30M | interval
                JSON | {"a":1.50} | json
                BITS | 00000101 | bit
                HEX_DIGITS | 123E4567E89B12D3A456426655440000 | uuid
                """;
    }

    @Override
    String reading(String type, ValueMeaning meaning) {
        return meaning == ValueMeaning.BYTES ? "hex(%s)" : "CAST(%s AS VARCHAR)";
    }

    @Override
    List<String> refusedTypes() {
        return List.of(
                "map(varchar, int)",
                "union(a int, b varchar)",
                "geometry",
                "struct(a map(int, int))",
                "map(int, int)[]");
    }

    /** Lists, arrays and structs are the nestings, and no column in a file of the default format can have the others. */
    @Override
    List<String> catalog() throws IOException {
        return sql("SELECT DISTINCT logical_type FROM duckdb_types()"
                + " WHERE logical_type NOT IN ('LIST', 'ARRAY', 'STRUCT', 'NULL', 'TYPE', 'VARIANT')");
    }

    @Override
    List<Nesting> nestings() {
        return List.of(
                Nesting.NONE,
                Nesting.LIST,
                new Nesting(
                        "STRUCT(other INT, \"M\" %s[1])",
                        "type: struct, attributes: [{name: m, %s, array: true}]", "{\"m\":[%s]}", "%s.m[1]"));
    }
}
