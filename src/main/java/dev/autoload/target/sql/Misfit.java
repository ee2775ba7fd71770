package dev.autoload.target.sql;

/** Says that a column would refuse or change a value. It has no stack trace, since a file may cause millions. */
final class Misfit extends Exception {
    /** Takes a phrase that can follow "which" and does not quote the value. */
    Misfit(String phrase) {
        super(phrase, null, false, false);
    }

    static Misfit otherKind() {
        return new Misfit("cannot hold the value");
    }

    static void when(boolean condition, String phrase) throws Misfit {
        if (condition) {
            throw new Misfit(phrase);
        }
    }

    String sentence(SqlType column) {
        return "The database's column is " + column.text() + ", which " + getMessage() + ".";
    }
}
