package dev.autoload.format.tabular;

import java.util.List;
import java.util.Set;

/** Words that columns are often named with. They decide only where the types leave open whether a row is a header. */
public final class CommonNames {
    private static final Set<String> WORDS =
            Phrases.setOf("id no nr num number key code ref reference sku name title label type"
                    + " category group status description note comment date day month year week period time timestamp"
                    + " amount qty quantity count price cost value total sum balance rate score sales revenue units weight"
                    + " size age currency account customer client supplier vendor user employee product item order"
                    + " invoice payee store shop team region city country address email phone reason report owner author source"
                    + " datum betrag menge preis kunde nummer artikel nom montant prix fecha nombre importe precio");

    private CommonNames() {}

    /** Returns how many of the row's cells end in a common name, as {@code unit_price} and {@code OrderId} do. */
    public static int countIn(Row row) {
        return (int) row.cells().stream().filter(CommonNames::isName).count();
    }

    /** Returns whether every word in the row is a common name, which is not so for a value such as "Gift item". */
    static boolean fill(Row row) {
        return row.cells().stream().allMatch(cell -> includeAll(wordsOf(cell)));
    }

    static boolean includeAll(List<String> words) {
        return WORDS.containsAll(words);
    }

    static boolean isName(String cell) {
        List<String> words = wordsOf(cell);
        return !words.isEmpty()
                && words.size() <= 3
                && !cell.endsWith(":")
                && WORDS.contains(words.get(words.size() - 1));
    }

    private static List<String> wordsOf(String cell) {
        return Phrases.words(cell.replaceAll("(?<=\\p{Ll})(?=\\p{Lu})|\\(.*\\)", " "));
    }
}
