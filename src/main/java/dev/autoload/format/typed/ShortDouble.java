package dev.autoload.format.typed;

/** Turns doubles of few digits, such as prices, into the decimals that {@link Double#toString} spells. */
public final class ShortDouble {
    private static final double[] POWERS = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6};

    private ShortDouble() {}

    /** Counts its fraction digits, of which one is always written, or returns -1 for a double that is not short. */
    public static int scaleOf(double value) {
        double size = Math.abs(value);
        // Outside of this range Java writes an exponent.
        boolean isPlain = (size >= 1e-3 && size < 1e7) || Double.doubleToRawLongBits(value) == 0;
        for (int scale = 1; isPlain && scale < POWERS.length; scale++) {
            if (Math.rint(value * POWERS[scale]) / POWERS[scale] == value) {
                return scale;
            }
        }
        return -1;
    }

    public static long unscaled(double value, int scale) {
        return (long) Math.rint(value * POWERS[scale]);
    }
}
