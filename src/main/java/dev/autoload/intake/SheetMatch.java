package dev.autoload.intake;

import dev.autoload.spec.TableId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Supplier;

/** Tells which table takes each sheet of a workbook, when sheets are renamed or come and go. No two share a table. */
public final class SheetMatch {
    /**
     * Represents a sheet of the workbook, or the one that a table took last.
     *
     * @param table for a sheet of the workbook, the one that its name points to
     * @param columns as keys that are equal for names which match. It is asked only where the names leave a doubt.
     */
    public record Sheet(String name, TableId table, Supplier<Set<String>> columns) {
        boolean isLike(Sheet other) {
            Set<String> own = columns.get();
            Set<String> theirs = other.columns.get();
            long shared = own.stream().filter(theirs::contains).count();
            return 2 * shared > own.size() + theirs.size() - shared;
        }
    }

    private final List<Sheet> sheets;
    private final List<Sheet> known;
    private final Map<String, TableId> tables = new HashMap<>();

    private SheetMatch(List<Sheet> sheets, List<Sheet> known) {
        this.sheets = sheets;
        this.known = known;
    }

    /**
     * Returns the table of each sheet, by its name.
     *
     * @param known the sheets that the tables of this workbook's feed took last
     * @param taken the tables that have their sheet already, because their spec names it
     */
    public static Map<String, TableId> of(List<Sheet> sheets, List<Sheet> known, Set<TableId> taken) {
        SheetMatch match = new SheetMatch(sheets, known);
        boolean hasSameNames = sheets.size() == known.size()
                && sheets.stream()
                        .allMatch(sheet ->
                                known.stream().anyMatch(last -> last.name().equals(sheet.name())));
        match.claim((sheet, last) -> sheet.name().equals(last.name()) && (hasSameNames || sheet.isLike(last)));
        match.claim(match::areOnlyAlike);
        match.claim((sheet, last) -> sheet.name().equals(last.name()));
        sheets.forEach(sheet -> match.nameAnew(sheet, taken));
        return match.tables;
    }

    private void claim(BiPredicate<Sheet, Sheet> belongs) {
        for (Sheet sheet : sheets) {
            for (Sheet last : known) {
                if (!tables.containsKey(sheet.name())
                        && !tables.containsValue(last.table())
                        && belongs.test(sheet, last)) {
                    tables.put(sheet.name(), last.table());
                }
            }
        }
    }

    /** Where several sheets have the same columns, as for regions, only their names tell them apart. */
    private boolean areOnlyAlike(Sheet sheet, Sheet last) {
        return sheet.isLike(last)
                && sheets.stream().filter(last::isLike).count() == 1
                && known.stream().filter(sheet::isLike).count() == 1;
    }

    private void nameAnew(Sheet sheet, Set<TableId> taken) {
        TableId table = sheet.table();
        for (int number = 2; tables.containsValue(table) || taken.contains(table); number++) {
            table = new TableId(table.domain(), sheet.table().table() + "_" + number);
        }
        tables.putIfAbsent(sheet.name(), table);
    }
}
