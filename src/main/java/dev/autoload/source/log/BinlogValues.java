package dev.autoload.source.log;

import static dev.autoload.source.log.TextConverter.ofText;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.autoload.source.jdbc.CatalogColumn;
import dev.autoload.source.jdbc.SourceDatabase;
import dev.autoload.source.jdbc.SourceSql;
import dev.autoload.source.jdbc.TablePlan;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.IntToLongFunction;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Makes a table's values in the binlog those that a query gives. The binlog states no signs, charsets or labels. */
final class BinlogValues {
    private static final Pattern TYPE = Pattern.compile("(\\w+)(?:\\((\\d+)[,)])?.*", Pattern.DOTALL);
    private static final Pattern LABEL = Pattern.compile("'((?:[^']|'')*+)'");
    private static final Map<String, Integer> BITS =
            Map.of("tinyint", 8, "smallint", 16, "mediumint", 24, "int", 32, "bigint", 64);

    private static final int DOUBLE_DIGITS = 15;

    private final Connection connection;
    private final SourceDatabase database;
    private final TablePlan table;
    private final Map<String, String> charsets;

    BinlogValues(Connection connection, SourceDatabase database, TablePlan table) throws SQLException {
        this.connection = connection;
        this.database = database;
        this.table = table;
        this.charsets = charsetsOf(connection, table);
    }

    /** Returns the character set of each column whose text is in the binlog. */
    static Map<String, String> charsetsOf(Connection connection, TablePlan table) throws SQLException {
        return SourceSql.map(
                connection,
                """
                SELECT column_name, character_set_name FROM information_schema.columns
                WHERE table_schema = ? AND table_name = ? AND character_set_name IS NOT NULL AND data_type NOT IN ('enum', 'set')""",
                row -> Map.entry(row.getString(1), row.getString(2)),
                table.table().schema(),
                table.table().name());
    }

    UnaryOperator<byte[]> decoder(TablePlan.Column selected) throws SQLException {
        CatalogColumn column = selected.source();
        Matcher type = TYPE.matcher(column.typeName());
        String kind = type.matches() ? type.group(1) : "";
        int size = kind.isEmpty() || type.group(2) == null ? 0 : Integer.parseInt(type.group(2));
        String charset = charsets.get(column.name());
        if (charset != null) {
            return BinlogCharsets.decoder(connection, charset);
        }
        if (kind.equals("float") || kind.equals("double")) {
            // Java's spelling does for a number that keeps its type. A query reads a float as a double.
            return selected.type() == column.type()
                    ? UnaryOperator.identity()
                    : ofText(text ->
                            floatText(kind.equals("float") ? Float.parseFloat(text) : Double.parseDouble(text)));
        }
        if (column.typeName().matches("\\w+[(\\d,)]* unsigned.*")) {
            Integer bits = BITS.get(kind);
            UnaryOperator<byte[]> number = bits == null
                    ? UnaryOperator.identity()
                    : ofText(text -> Long.toUnsignedString(Long.parseLong(text) & (-1L >>> (Long.SIZE - bits))));
            return column.typeName().contains(" zerofill") ? zeroFilled(number, size) : number;
        }
        // The zero bytes at the end of a value of fixed length are not logged.
        return switch (kind) {
            case "binary" -> value -> Arrays.copyOf(value, size);
            case "uuid" -> value -> TextConverter.utf8(uuid(ByteBuffer.wrap(Arrays.copyOf(value, 16))));
            case "inet4" -> value -> TextConverter.utf8(inet4(Arrays.copyOf(value, 4)));
            case "inet6" -> value -> TextConverter.utf8(inet6(Arrays.copyOf(value, 16)));
            case "bit" -> ofText(text -> "0".repeat(Math.max(size - text.length(), 0)) + text);
            case "time", "datetime", "timestamp" ->
                value -> Arrays.copyOf(value, Math.max(value.length - (size == 0 ? 7 : 6 - size), 0));
            case "enum" -> enumOf(labels(column, place -> place + 1L));
            case "set" -> setOf(labels(column, place -> 1L << place));
            default -> UnaryOperator.identity();
        };
    }

    /** A query pads it to the declared width, which for a decimal is that of its digits and its point. */
    private static UnaryOperator<byte[]> zeroFilled(UnaryOperator<byte[]> number, int digits) {
        UnaryOperator<byte[]> fill = ofText(text ->
                "0".repeat(Math.max(digits - text.replace(".", "").length(), 0)) + text);
        return value -> fill.apply(number.apply(value));
    }

    /** Spells a floating-point number as MariaDB does: with the fewest digits, and an exponent only outside a range. */
    static String floatText(double value) {
        BigDecimal number = new BigDecimal(NumberOutput.toString(value, true)).stripTrailingZeros();
        int exponent = number.precision() - number.scale() - 1;
        return exponent >= -DOUBLE_DIGITS && (exponent < DOUBLE_DIGITS || number.scale() > 0)
                ? number.toPlainString()
                : number.movePointLeft(exponent).stripTrailingZeros().toPlainString() + "e" + exponent;
    }

    private static UnaryOperator<byte[]> enumOf(List<String> labels) {
        return ofText(number -> number.equals("0") ? "" : labels.get(Integer.parseInt(number) - 1));
    }

    private static UnaryOperator<byte[]> setOf(List<String> labels) {
        return ofText(number -> BitSet.valueOf(new long[] {Long.parseLong(number)}).stream()
                .mapToObj(labels::get)
                .collect(Collectors.joining(",")));
    }

    /** The catalog escapes some characters and shows others as question marks. The server is asked for those labels. */
    private List<String> labels(CatalogColumn column, IntToLongFunction numberAt) throws SQLException {
        List<String> labels = new ArrayList<>();
        for (Matcher label = LABEL.matcher(column.typeName()); label.find(); ) {
            String text = label.group(1).replace("''", "'");
            if (text.contains("?") || text.contains("\\")) {
                text = SourceSql.text(
                        connection,
                        "BEGIN NOT ATOMIC DECLARE label TYPE OF " + database.nameOf(table.table()) + "."
                                + database.quote(column.name()) + " DEFAULT "
                                + Long.toUnsignedString(numberAt.applyAsLong(labels.size()))
                                + "; SELECT label; END");
            }
            labels.add(text);
        }
        return labels;
    }

    private static String uuid(ByteBuffer bytes) {
        return new UUID(bytes.getLong(), bytes.getLong()).toString();
    }

    private static String inet4(byte[] bytes) {
        return IntStream.range(bytes.length - 4, bytes.length)
                .mapToObj(i -> Integer.toString(bytes[i] & 0xFF))
                .collect(Collectors.joining("."));
    }

    /** The first longest run of zeros is left out, even a single one, and an IPv4 address inside it has dots. */
    private static String inet6(byte[] bytes) {
        ByteBuffer buffer = ByteBuffer.wrap(bytes);
        List<String> groups = IntStream.range(0, 8)
                .mapToObj(i -> Integer.toHexString(buffer.getChar(2 * i)))
                .toList();
        int start = 0;
        int length = 0;
        int run = 0;
        for (int i = 0; i < groups.size(); i++) {
            run = groups.get(i).equals("0") ? run + 1 : 0;
            if (run > length) {
                length = run;
                start = i + 1 - run;
            }
        }
        if (start == 0 && (length == 6 || (length == 5 && groups.get(5).equals("ffff")))) {
            return (length == 6 ? "::" : "::ffff:") + inet4(bytes);
        }
        return length == 0
                ? String.join(":", groups)
                : String.join(":", groups.subList(0, start)) + "::"
                        + String.join(":", groups.subList(start + length, groups.size()));
    }
}
