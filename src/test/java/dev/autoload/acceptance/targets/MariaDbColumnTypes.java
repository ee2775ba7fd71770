package dev.autoload.acceptance.targets;

import java.io.IOException;
import java.util.List;

abstract class MariaDbColumnTypes extends ColumnTypesContract {
    @Override
    String checkedTypes() throws IOException {
        List<String> everyCharacterSet = sql("SELECT CONCAT('varchar(2) character set ', character_set_name)"
                + " FROM information_schema.character_sets WHERE character_set_name <> 'binary'");
        return """
                TEXT | x | char | char(3) | varchar(3) | tinytext | text | mediumtext | longtext | varchar(9) compressed
                TEXT | x | tinytext character set utf8mb4 | tinytext character set utf16 | longtext character set utf8mb4
                TEXT | it's | enum('5','1','x','it''s','a\\\\b',' unsigned')
                TEXT | a,x | set('a','5','x')
                BYTES | abc | binary(3) | varbinary(3) | tinyblob | blob | mediumblob | longblob
                NUMBER | 1 | boolean | tinyint | smallint | mediumint | int | bigint | bit | bit(8) | bit(64) | decimal
                NUMBER | 255 | tinyint unsigned | smallint unsigned | mediumint unsigned | int(5) zerofill | bigint unsigned
                NUMBER | 1.25 | decimal(5,2) | decimal(65,30) | decimal(5,2) unsigned | float | float(10,2) | float(12,6)
                NUMBER | 1.25 | float unsigned | double(10,2) | double(30,3)
                NUMBER | 1901 | year
                DOUBLE | 0.1 | double | double unsigned
                MOMENT | 2024-01-02 | date | datetime | datetime(2) | datetime(6) | timestamp null | timestamp(6) null
                TIME | -01:30:00 | time | time(2) | time(6)
                JSON | {"a":1.50} | json
                HEX_DIGITS | 123E4567E89B12D3A456426655440000 | uuid
                IP | 1.2.3.4 | inet4
                IP | ::1 | inet6
                TEXT | x |\s""" + String.join(" | ", everyCharacterSet);
    }

    @Override
    String reading(String type, ValueMeaning meaning) {
        if (meaning == ValueMeaning.BYTES) {
            return "HEX(%s)";
        }
        return type.matches("bit.*|.*zerofill") ? "%s + 0" : "CONVERT(%s USING utf8mb4)";
    }

    @Override
    List<String> refusedTypes() {
        return List.of(
                "year(2)",
                "geometry",
                "point",
                "linestring",
                "polygon",
                "multipoint",
                "multilinestring",
                "multipolygon",
                "geometrycollection");
    }

    /** MariaDB lists only the types that come as plugins. The built-in ones above are from its manual. */
    @Override
    List<String> catalog() throws IOException {
        return sql("SELECT plugin_name FROM information_schema.plugins WHERE plugin_type = 'DATA TYPE'");
    }

    @Override
    List<Nesting> nestings() {
        return List.of(Nesting.NONE);
    }
}
