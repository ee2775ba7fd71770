package dev.autoload.intake;

import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.stream.Stream;

/** Numbers such as {@code 311224} are taken for counters, though they may be dates with the year at the end. */
final class SixDigitDates {
    private static final int YEARS_BACK = 15;

    private SixDigitDates() {}

    /** Returns whether the lower number is the later one, if both are recent dates. Leading zeros may be missing. */
    static boolean mayBeLater(String lower, String higher, Instant now) {
        int year = LocalDate.ofInstant(now, ZoneOffset.UTC).getYear();
        return Stream.of(true, false)
                .anyMatch(dayFirst -> dateOf(lower, dayFirst, year)
                        .flatMap(own -> dateOf(higher, dayFirst, year).filter(own::isAfter))
                        .isPresent());
    }

    private static Optional<LocalDate> dateOf(String digits, boolean dayFirst, int thisYear) {
        if (!digits.matches("\\d{5,6}")) {
            return Optional.empty();
        }
        int number = Integer.parseInt(digits);
        int year = 2000 + number % 100;
        int day = dayFirst ? number / 10_000 : number / 100 % 100;
        int month = dayFirst ? number / 100 % 100 : number / 10_000;
        boolean isRecent = year >= thisYear - YEARS_BACK && year <= thisYear + 1;
        boolean exists = month >= 1 && month <= 12 && YearMonth.of(year, month).isValidDay(day);
        return isRecent && exists ? Optional.of(LocalDate.of(year, month, day)) : Optional.empty();
    }
}
