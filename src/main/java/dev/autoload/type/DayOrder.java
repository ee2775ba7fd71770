package dev.autoload.type;

/** Tells which comes first in a date such as {@code 03/04/2024}. */
public enum DayOrder {
    DAY_FIRST("dd/MM/yyyy", "the day"),
    MONTH_FIRST("MM/dd/yyyy", "the month"),
    /** This order applies only where the year has two digits, as in {@code 24/03/15}. */
    YEAR_FIRST("yy/MM/dd", "the year");

    private final String pattern;
    private final String first;

    DayOrder(String pattern, String first) {
        this.pattern = pattern;
        this.first = first;
    }

    public String pattern() {
        return pattern;
    }

    public String inWords() {
        return first + " comes first";
    }
}
