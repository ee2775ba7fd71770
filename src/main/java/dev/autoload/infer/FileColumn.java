package dev.autoload.infer;

import dev.autoload.type.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Represents a column of a file, or a member of one of its objects.
 *
 * @param position counted from 1
 * @param specName what a spec would call it
 * @param folder null for a column of the file itself
 */
record FileColumn(
        String key,
        int position,
        String specName,
        ColumnEvidence shown,
        @Nullable FolderColumn folder) {
    static List<FileColumn> allOf(Map<String, ColumnEvidence> members, boolean isXml, boolean byPosition) {
        List<FileColumn> columns = new ArrayList<>();
        members.forEach((key, shown) -> {
            int position = columns.size() + 1;
            String name = isXml ? xmlSpecName(key, members) : shown.name;
            columns.add(new FileColumn(key, position, byPosition ? "column_" + position : name, shown, null));
        });
        return columns;
    }

    String name() {
        return shown.name;
    }

    /** Returns what an alias and a message call it, which is never blank. */
    String label() {
        return specName.isBlank() ? suggestedName() : specName;
    }

    /** Returns the column's name and the aliases that an Avro file gives it, or nothing if it has no aliases. */
    List<String> statedNames() {
        List<String> aliases = shown.facts.aliases();
        return aliases.isEmpty()
                ? aliases
                : Stream.concat(Stream.of(specName), aliases.stream()).toList();
    }

    String looseKey() {
        String own = Names.looseKey(wording());
        return own.isEmpty() ? Names.looseKey(suggestedName()) : own;
    }

    String suggestedName() {
        String plain = Names.snakeCase(wording());
        // Singer's own columns are known by their underscore, which also keeps them apart from the stream's.
        return plain.isEmpty() ? "column_" + position : specName.startsWith("_sdc_") ? "_" + plain : plain;
    }

    private String wording() {
        return key.equals(ColumnEvidence.XML_TEXT) ? ColumnEvidence.TEXT_MEMBER : specName;
    }

    // An XML attribute goes by its plain name unless a child has that name too.
    private static String xmlSpecName(String key, Map<String, ColumnEvidence> members) {
        String plain = plainXmlName(key);
        boolean collides =
                members.containsKey(plain) || (key.equals(ColumnEvidence.XML_TEXT) && members.containsKey("@" + plain));
        return collides ? key : plain;
    }

    static String plainXmlName(String key) {
        return key.equals(ColumnEvidence.XML_TEXT)
                ? ColumnEvidence.TEXT_MEMBER
                : key.substring(key.startsWith("@") ? 1 : 0);
    }
}
