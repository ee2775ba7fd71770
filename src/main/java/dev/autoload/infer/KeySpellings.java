package dev.autoload.infer;

import dev.autoload.type.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Joins the keys of JSON or XML records that differ only in case or spacing, such as {@code userName} and
 * {@code UserName}. They stay apart when one object has both, or when the spec has a column for each.
 *
 * @param members what each column has shown, under the spelling that stands for it
 * @param otherKeys the other spellings, for each column that has some
 */
record KeySpellings(Map<String, ColumnEvidence> members, Map<String, List<String>> otherKeys) {
    static KeySpellings of(ColumnEvidence parent, List<TableColumn> targets, FileEvidence file) {
        KeySpellings joined =
                new KeySpellings(new LinkedHashMap<>(parent.membersAndText(file.isXml())), new HashMap<>());
        if (file.isFreeForm()) {
            Map<String, List<String>> groups = new HashMap<>();
            for (String key : parent.members.keySet()) {
                groups.computeIfAbsent(groupOf(key), unused -> new ArrayList<>())
                        .add(key);
            }
            groups.values().stream()
                    .filter(keys -> keys.size() > 1)
                    .forEach(keys -> joined.join(keys, parent, targets));
        }
        return joined;
    }

    /** Returns a text that is equal for the spellings of one key. An XML attribute is never an element's spelling. */
    static String groupOf(String key) {
        String loose = Names.looseKey(key);
        return loose.isEmpty() ? " " + key : key.startsWith("@") ? "@" + loose : loose;
    }

    private void join(List<String> keys, ColumnEvidence parent, List<TableColumn> targets) {
        long columns = targets.stream()
                .filter(target -> keys.stream().anyMatch(key -> isNamed(target, key)))
                .count();
        if (columns > 1 || keys.stream().anyMatch(key -> parent.member(key, key).metOtherSpelling)) {
            return;
        }
        String main = keys.stream()
                .filter(key -> targets.stream().anyMatch(target -> isNamed(target, key)))
                .findFirst()
                .orElse(keys.get(0));
        List<String> others = keys.stream().filter(key -> !key.equals(main)).toList();
        others.forEach(key -> members.merge(main, members.remove(key), ColumnEvidence::with));
        otherKeys.put(main, others);
    }

    private static boolean isNamed(TableColumn target, String key) {
        return Stream.concat(Stream.of(target.name()), target.aliases().stream())
                .anyMatch(name -> key.equals(name) || key.equals("@" + name));
    }
}
