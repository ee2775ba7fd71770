package dev.autoload.source.log;

import dev.autoload.source.jdbc.SourceSql;
import java.nio.charset.Charset;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Turns the text in the binlog, which is in its column's character set, into UTF-8. */
final class BinlogCharsets {
    private static final Set<String> UTF_8 = Set.of("utf8", "utf8mb3", "utf8mb4");
    private static final Map<String, String> MULTI_BYTE = Map.ofEntries(
            Map.entry("ucs2", "UTF-16BE"),
            Map.entry("utf16", "UTF-16BE"),
            Map.entry("utf16le", "UTF-16LE"),
            Map.entry("utf32", "UTF-32BE"),
            Map.entry("gbk", "GBK"),
            Map.entry("gb2312", "GB2312"),
            Map.entry("cp932", "windows-31j"),
            Map.entry("euckr", "x-windows-949"));
    private static final int BYTE_VALUES = 256;

    private BinlogCharsets() {}

    static boolean canDecode(Connection connection, String charset) throws SQLException {
        String width = "SELECT maxlen FROM information_schema.character_sets WHERE character_set_name = ?";
        return UTF_8.contains(charset)
                || MULTI_BYTE.containsKey(charset)
                || SourceSql.texts(connection, width, charset).contains("1");
    }

    /** The server itself is asked what the bytes of a single-byte set mean, since Java's tables differ from its own. */
    static UnaryOperator<byte[]> decoder(Connection connection, String charset) throws SQLException {
        if (UTF_8.contains(charset)) {
            return UnaryOperator.identity();
        }
        String javaName = MULTI_BYTE.get(charset);
        if (javaName != null) {
            Charset known = Charset.forName(javaName);
            return value -> TextConverter.utf8(new String(value, known));
        }
        String characters = SourceSql.text(
                connection,
                IntStream.range(0, BYTE_VALUES)
                        .mapToObj(b -> "CONVERT(_" + charset + " x'"
                                + HexFormat.of().toHexDigits((byte) b) + "' USING utf8mb4)")
                        .collect(Collectors.joining(", ", "SELECT CONCAT(", ")")));
        return value -> {
            char[] text = new char[value.length];
            for (int i = 0; i < text.length; i++) {
                text[i] = characters.charAt(value[i] & 0xFF);
            }
            return TextConverter.utf8(new String(text));
        };
    }
}
