package dev.autoload.format.tabular;

import dev.autoload.problem.Notice;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** A line of units, such as {@code s,°C,m/s}, between the names and the data. */
public final class Units {
    private static final Set<String> SYMBOLS =
            Phrases.setOf("s ms µs us ns sec secs min mins h hr hrs d yr m mm cm km µm um nm in ft mi"
                    + " yd g kg mg µg ug t lb lbs oz l ml dl gal k c f deg degc degf rad v mv kv a ma w kw mw gw wh kwh mwh j kj"
                    + " mj kcal n kn pa hpa kpa mpa bar mbar psi atm hz khz mhz ghz db dbm rpm mph kph kmh kt ppm ppb mol"
                    + " mmol ohm lux lx ha psu ntu bpm mmhg b kb mb gb tb px pcs pc pct stk eur usd gbp chf jpy cad aud cny"
                    + " sek nok dkk pln czk inr brl utc gmt seconds minutes hours days weeks months years meters metres"
                    + " degrees celsius kelvin percent volts units unit pieces count tonnes tons litres liters bytes"
                    + " thousands millions");

    private Units() {}

    /** Returns the header with the line of units under it, if there is one. The columns keep their names. */
    static Header skipUnder(Header header) {
        List<Row> body = header.body();
        if (header.rows().isEmpty() || body.isEmpty() || body.get(0).hasTypedCell() || !areIn(body.get(0))) {
            return header;
        }
        Row row = body.get(0);
        List<Row> below = body.subList(1, body.size());
        List<Row> data = below.stream()
                .filter(other -> other.hasTypedCell() && !Table.isSummary(other))
                .toList();
        boolean isUnits = below.stream().allMatch(Row::isBlank)
                ? isPlainlyUnits(row)
                : standsOverValues(row, ColumnKinds.of(data, header.names().size()), below);
        if (!isUnits || row.extent() > header.names().size()) {
            return header;
        }
        List<Row> rows = new ArrayList<>(header.rows());
        rows.add(row);
        List<Notice> notices = new ArrayList<>(header.notices());
        notices.add(Notice.note("Line " + row.line() + " gives the units of the columns, and was skipped."));
        return new Header(rows, header.names(), header.linesAbove(), below, notices);
    }

    /** Counts the names in the first row that has several cells, if nothing but units stands under it. Else returns 0. */
    static int namesAbove(List<Row> rows) {
        List<Row> top =
                rows.stream().dropWhile(row -> row.filled() < 2).limit(2).toList();
        boolean hasUnits = top.size() == 2
                && !top.get(0).hasTypedCell()
                && top.get(1).cells().stream().allMatch(cell -> cell.isEmpty() || isUnit(cell));
        return hasUnits ? top.get(0).filled() : 0;
    }

    /** Returns whether any of the row's cells is a unit. */
    public static boolean areIn(Row row) {
        return row.cells().stream().anyMatch(Units::isUnit);
    }

    /** Returns whether the row is nothing but units, and not just letters. This decides when no rows follow. */
    private static boolean isPlainlyUnits(Row row) {
        return row.size() > 1
                && row.cells().stream().allMatch(cell -> cell.isEmpty() || isUnit(cell))
                && row.cells().stream().anyMatch(cell -> cell.length() > 1 && !cell.matches("[A-Z]+"));
    }

    /**
     * Returns whether most typed columns have a unit here, and nowhere below. Beside a name, one unit, mere letters and
     * remarks in brackets are more likely bad values, as in "Ann,m", "Ann,A,C" and "Ann,(sick),(sick)".
     */
    private static boolean standsOverValues(Row row, ColumnKinds kinds, List<Row> below) {
        int units = 0;
        int otherTexts = 0;
        boolean hasPlainUnit = false;
        for (int column = 0; column < kinds.width(); column++) {
            boolean isUnit = isUnit(row.cell(column));
            units += isUnit && kinds.isTyped(column) ? 1 : 0;
            hasPlainUnit |= kinds.isTyped(column)
                    && isSymbol(row.cell(column))
                    && !row.cell(column).matches("[A-Za-z]");
            otherTexts += !isUnit && !kinds.isTyped(column) && row.kind(column) == CellKind.TEXT ? 1 : 0;
        }
        boolean isAlone =
                below.stream().filter(other -> other.filled() > 1).limit(1).allMatch(Row::hasTypedCell);
        return isAlone
                && units > 0
                && units * 2 >= kinds.misfits(row)
                && (otherTexts == 0 || (units > 1 && hasPlainUnit));
    }

    private static boolean isUnit(String cell) {
        if (cell.isEmpty() || cell.length() > 24 || CellKind.of(cell) != CellKind.TEXT) {
            return false;
        }
        char first = cell.charAt(0);
        char last = cell.charAt(cell.length() - 1);
        return (first == '[' && last == ']') || (first == '(' && last == ')') || isSymbol(cell);
    }

    /** Returns whether the cell is a unit's symbol, or a power, sign or date format: m/s², °C, € or yyyy-mm-dd. */
    private static boolean isSymbol(String cell) {
        // A row that was written with another separator comes as one cell, such as a;b.
        if (cell.matches("(?s).*[,;|\t].*")) {
            return false;
        }
        List<String> words = Phrases.words(cell.toLowerCase(Locale.ROOT).replaceAll("(?<=\\p{L})\\^?-?[1-3²³]", ""));
        if (words.isEmpty()) {
            return cell.matches("[(\\[]?[%‰°\\p{Sc}].*");
        }
        return words.stream().allMatch(word -> SYMBOLS.contains(word) || word.matches("per|yy(?:yy)?|dd|hh|ss|1|1000"));
    }
}
