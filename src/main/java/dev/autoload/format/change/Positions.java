package dev.autoload.format.change;

import java.util.regex.Pattern;

/** Takes apart the positions that {@link LogPosition} spells: a place in the log, a space, and a key for the file's name. */
public final class Positions {
    /** Stands for the place of an event that states none. */
    public static final String UNKNOWN = "-";

    /** Fills the part of a binlog place where release 0.1.0 stored the row's number. */
    public static final String NO_ROW = "a0";

    /** Matches a place in a binlog, with all but the row's number in its group. */
    private static final Pattern BINLOG_PLACE = Pattern.compile("^([a-y]\\d+[a-y]\\d+)[a-y]\\d+(?= )");

    /** Matches the first number of a place in PostgreSQL's stream. */
    public static final Pattern POSTGRES_LEAD = Pattern.compile("^[a-y]\\d+(?=1[a-y])");

    private Positions() {}

    public static String placeOf(String position) {
        int space = position.indexOf(' ');
        return space < 0 ? position : position.substring(0, space);
    }

    /** Returns the position's place in the log, or else the whole position, so that the file's name is the place. */
    public static String placeElseWhole(String position) {
        return hasPlace(position) ? placeOf(position) : position;
    }

    public static String withoutRowNumber(String binlogPosition) {
        return BINLOG_PLACE.matcher(binlogPosition).replaceFirst("$1" + NO_ROW);
    }

    public static String fileKeyOf(String position) {
        return position.substring(position.indexOf(' ') + 1);
    }

    public static boolean hasPlace(String position) {
        return !position.isEmpty() && !position.startsWith(UNKNOWN);
    }

    /** Returns whether both positions are of one event of the log, whichever commit each says came before it. */
    public static boolean haveSamePlace(String one, String other) {
        return hasPlace(one)
                && placeOf(one)
                        .substring(postgresLead(one).length())
                        .equals(placeOf(other).substring(postgresLead(other).length()));
    }

    /** Returns the first number of a place in PostgreSQL's log (number, phase, number), or else an empty text. */
    public static String postgresLead(String position) {
        String place = placeOf(position);
        int phase = endOfNumber(place, 0);
        boolean isPostgres = phase > 0
                && phase < place.length()
                && Character.isDigit(place.charAt(phase))
                && endOfNumber(place, phase + 1) == place.length();
        return isPostgres ? place.substring(0, phase) : "";
    }

    private static int endOfNumber(String place, int start) {
        return start < place.length() && place.charAt(start) >= 'a' ? start + 2 + place.charAt(start) - 'a' : -1;
    }
}
