package dev.autoload.format.tabular;

/** The running sum of each column. Those of a stretch of rows are the difference from a copy made at its start. */
final class Sums {
    /** This is well above what adding doubles loses, and too little for a match by chance. */
    private static final double RELATIVE_ERROR = 1e-12;

    /** Rounding explains no more than this share of a total, so small numbers must be exact. */
    private static final double MOST_ROUNDING = 0.002;

    private final double[] withPoint;
    private final double[] withComma;
    private final double[] magnitudes;
    private final int[] decimals;
    private long rows;

    Sums(int width) {
        withPoint = new double[width];
        withComma = new double[width];
        magnitudes = new double[width];
        decimals = new int[width];
    }

    int width() {
        return withPoint.length;
    }

    long rows() {
        return rows;
    }

    void add(Row row) {
        change(row, 1);
    }

    void subtract(Row row) {
        change(row, -1);
    }

    private void change(Row row, int sign) {
        rows += sign;
        for (int column = 0; column < Math.min(width(), row.extent()); column++) {
            Amount amount = Amount.of(row.cell(column));
            if (amount != null) {
                withPoint[column] += sign * amount.withPoint();
                withComma[column] += sign * amount.withComma();
                magnitudes[column] += Math.min(Math.abs(amount.withPoint()), Math.abs(amount.withComma()));
                decimals[column] = Math.max(decimals[column], amount.decimals());
            }
        }
    }

    /** Returns a copy of the sums so far, which marks the start of a later stretch of rows. */
    Sums copy() {
        Sums copy = new Sums(width());
        copyTo(copy);
        return copy;
    }

    void copyTo(Sums start) {
        System.arraycopy(withPoint, 0, start.withPoint, 0, width());
        System.arraycopy(withComma, 0, start.withComma, 0, width());
        start.rows = rows;
    }

    /** Returns whether the amount is the column's sum since the start, but for what rounding each row loses. */
    boolean isSum(Amount amount, int column, Sums start) {
        double rounding = 0;
        if (decimals[column] > 0) {
            double ofRows = Math.sqrt((double) (rows - start.rows)) * Math.pow(10, -decimals[column]);
            double ofTotal = amount.decimals() < decimals[column] ? Math.pow(10, -amount.decimals()) / 2 : 0;
            rounding = Math.min(Math.max(ofRows, ofTotal), Math.abs(amount.withPoint()) * MOST_ROUNDING);
        }
        return isShare(amount, column, start, 1, rounding + magnitudes[column] * RELATIVE_ERROR);
    }

    /** Returns whether the amount is the column's mean since the start, to its last digit. */
    boolean isMean(Amount amount, int column, Sums start) {
        double rounding = amount.decimals() == 0 ? 0 : Math.pow(10, -amount.decimals());
        return rows > start.rows && isShare(amount, column, start, rows - start.rows, rounding);
    }

    /** Returns whether the column numbers the rows from 1, and the amount is the next number. */
    boolean isNextNumber(Amount amount, int column) {
        return rows > 1 && amount.isBetween(rows + 1, rows + 1) && withPoint[column] * 2 == rows * (rows + 1.0);
    }

    private boolean isShare(Amount amount, int column, Sums start, long parts, double tolerance) {
        return Math.abs((withPoint[column] - start.withPoint[column]) / parts - amount.withPoint()) <= tolerance
                || Math.abs((withComma[column] - start.withComma[column]) / parts - amount.withComma()) <= tolerance;
    }
}
