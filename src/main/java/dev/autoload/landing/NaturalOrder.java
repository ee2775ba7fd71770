package dev.autoload.landing;

import java.math.BigInteger;

/** The order in which people count: {@code part2} comes before {@code part10}. */
public final class NaturalOrder {
    private NaturalOrder() {}

    public static int compare(String left, String right) {
        int i = 0;
        int j = 0;
        while (i < left.length() && j < right.length()) {
            int leftEnd = digitsEnd(left, i);
            int rightEnd = digitsEnd(right, j);
            boolean numbers = leftEnd > i && rightEnd > j;
            int order = numbers
                    ? new BigInteger(left.substring(i, leftEnd)).compareTo(new BigInteger(right.substring(j, rightEnd)))
                    : Character.compare(left.charAt(i), right.charAt(j));
            if (order != 0) {
                return order;
            }
            i = numbers ? leftEnd : i + 1;
            j = numbers ? rightEnd : j + 1;
        }
        return Integer.compare(left.length() - i, right.length() - j);
    }

    private static int digitsEnd(String text, int start) {
        int end = start;
        while (end < text.length() && text.charAt(end) >= '0' && text.charAt(end) <= '9') {
            end++;
        }
        return end;
    }
}
