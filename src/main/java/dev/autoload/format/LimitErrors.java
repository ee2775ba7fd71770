package dev.autoload.format;

import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;

/** The refusals of a record that is past one of the {@link Limits}. */
public final class LimitErrors {
    private LimitErrors() {}

    public static AutoloadException recordTooLarge(long line, Limits limits) {
        return refusal(line, "is larger than " + limits.maxRecordBytes() + " bytes", "maxRecordBytes");
    }

    /** A workbook keeps its texts apart from its rows, so there is no line to name. */
    public static AutoloadException cellTooLarge(Limits limits) {
        return refusal("A cell is larger than " + limits.maxRecordBytes() + " bytes", "maxRecordBytes");
    }

    public static AutoloadException tooDeep(long line, Limits limits) {
        return refusal(line, "is nested more than " + limits.maxDepth() + " deep", "maxDepth");
    }

    public static AutoloadException tooManyColumns(long line, Limits limits) {
        return refusal(line, "brings more than " + limits.maxColumns() + " columns", "maxColumns");
    }

    private static AutoloadException refusal(long line, String what, String setting) {
        return refusal("The record at line " + line + " " + what, setting);
    }

    private static AutoloadException refusal(String fact, String setting) {
        return new AutoloadException(
                ErrorCode.FILE_LIMIT_EXCEEDED, fact + ". If that is as it should be, raise `" + setting + "`.");
    }
}
