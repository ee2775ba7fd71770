package dev.autoload.acceptance.targets;

import java.io.IOException;
import java.util.List;

abstract class PostgresColumnTypes extends ColumnTypesContract {
    @Override
    List<String> setUp() {
        return List.of(
                "CREATE EXTENSION IF NOT EXISTS citext",
                "CREATE TYPE shop.choice AS ENUM ('5', '1', 'x', 'it''s', '😀')",
                "CREATE TYPE shop.text AS ENUM ('a')",
                "CREATE TYPE shop.pair AS (a int, b int)",
                "CREATE DOMAIN shop.price AS numeric(5,2)",
                "CREATE DOMAIN shop.net_price AS shop.price",
                "CREATE DOMAIN shop.clock AS time(0)",
                "CREATE DOMAIN shop.place AS point");
    }

    @Override
    String checkedTypes() {
        return """
                TEXT | x | text | character varying | varchar(3) | character | char(3) | bpchar(2) | name | "char" | citext
                TEXT | x | shop.choice
                TEXT | a | shop.text
                BYTES | é | bytea
                NUMBER | 1 | boolean | smallint | integer | bigint
                NUMBER | 1.25 | numeric | numeric(5,2) | money | shop.price | shop.net_price
                NUMBER | 1200 | numeric(3,-2)
                NUMBER | 0.00001 | numeric(2,5)
                FLOAT | 0.1 | real
                DOUBLE | 0.1 | double precision
                MOMENT | 2024-01-02 | date | timestamp without time zone | timestamp with time zone | timestamp(0) | timestamptz(2)
                TIME | 10:00 | time without time zone | time(0) | time(2) | shop.clock
                TIME | 10:00:00+02 | time with time zone | timetz(0)
                INTERVAL | 2 years | interval | interval(0) | interval year | interval year to month | interval day
                INTERVAL | 1 day | interval hour | interval day to minute | interval minute to second(1)
                JSON | {"a":1.50} | json | jsonb
                BITS | 1 | bit | bit varying | varbit(3)
                BITS | 00000101 | bit(8)
                HEX_DIGITS | 123E4567E89B12D3A456426655440000 | uuid
                HEX_DIGITS | 08:00:2b:01:02:03 | macaddr
                HEX_DIGITS | 08-00-2B-01-02-03-04-05 | macaddr8
                IP | 2001:db8::/32 | inet | cidr
                """;
    }

    @Override
    String reading(String type, ValueMeaning meaning) {
        if (meaning == ValueMeaning.BYTES) {
            return "encode(%s, 'hex')";
        }
        return type.equals("money") ? "%s::numeric::text" : "%s::text";
    }

    @Override
    List<String> refusedTypes() {
        return List.of("""
                xml jsonpath tsvector tsquery gtsvector point line lseg box path polygon circle int4range int8range numrange
                daterange tsrange tstzrange int4multirange int8multirange nummultirange datemultirange tsmultirange
                tstzmultirange oid oidvector int2vector tid xid xid8 cid aclitem refcursor regclass regcollation regconfig
                regdictionary regnamespace regoper regoperator regproc regprocedure regrole regtype pg_lsn pg_snapshot
                txid_snapshot pg_node_tree pg_ndistinct pg_dependencies pg_mcv_list pg_brin_bloom_summary
                pg_brin_minmax_multi_summary point[] shop.pair shop.pair[] shop.place""".split("\\s+", -1));
    }

    @Override
    List<String> catalog() throws IOException {
        return sql("""
                SELECT format_type(oid, NULL) FROM pg_type WHERE typnamespace = 'pg_catalog'::regnamespace
                  AND typtype NOT IN ('c', 'p') AND oid NOT IN (SELECT typarray FROM pg_type)
                """);
    }

    @Override
    List<Nesting> nestings() {
        return List.of(Nesting.NONE, Nesting.LIST);
    }
}
