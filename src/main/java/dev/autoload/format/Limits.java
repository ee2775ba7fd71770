package dev.autoload.format;

import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.MetadataKeys;
import dev.autoload.spec.setting.Settings;
import java.io.Serializable;

/** Bounds that keep a hostile or broken file from exhausting memory or disk. Each is the metadata key of its name. */
public record Limits(long maxRecordBytes, int maxColumns, int maxDepth, int maxExpansion) implements Serializable {
    public static final Limits DEFAULT = new Limits(64L << 20, 10_000, 100, 1_000);

    /** {@code maxExpansion} applies only to what expands beyond this. */
    private static final long FREE_EXPANSION_BYTES = 1L << 30;

    public static Limits of(Settings settings) {
        return new Limits(
                settings.get(MetadataKeys.MAX_RECORD_BYTES),
                settings.get(MetadataKeys.MAX_COLUMNS),
                settings.get(MetadataKeys.MAX_DEPTH),
                settings.get(MetadataKeys.MAX_EXPANSION));
    }

    /** Fails the file if so few stored bytes have given so much content. */
    public void checkExpansion(long contentBytes, long storedBytes) {
        if (contentBytes > FREE_EXPANSION_BYTES && contentBytes > (double) storedBytes * maxExpansion) {
            throw ErrorCode.FILE_LIMIT_EXCEEDED.exception("The file expands to over 1 GB and more than " + maxExpansion
                    + " times its size. If you trust it, raise `maxExpansion`.");
        }
    }

    public AutoloadException recordTooLarge(long line) {
        return tooLarge("The record at line " + line);
    }

    public AutoloadException tooLarge(String what) {
        return exceeded(what + " is larger than " + maxRecordBytes + " bytes", "maxRecordBytes");
    }

    public AutoloadException tooDeep(long line) {
        return exceeded("The record at line " + line + " is nested more than " + maxDepth + " deep", "maxDepth");
    }

    public AutoloadException tooManyColumns(long line) {
        return exceeded("The record at line " + line + " brings more than " + maxColumns + " columns", "maxColumns");
    }

    public static AutoloadException exceeded(String fact, String setting) {
        return ErrorCode.FILE_LIMIT_EXCEEDED.exception(fact + ". If that is as it should be, raise `" + setting + "`.");
    }
}
