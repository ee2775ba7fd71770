package dev.autoload.intake;

import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Words;
import dev.autoload.spec.MaxShrink;
import dev.autoload.spec.TableId;
import dev.autoload.spec.WriteStrategy.Type;

final class Reasons {
    static final String EMPTY = "It has no bytes, so the table stays as it is.";
    static final String DUPLICATE = "A duplicate of a file that is loaded already: skipped, and archived.";
    static final String OVERWRITES = "It is the newest snapshot, and replaces all rows.";
    static final String LATE_OVERWRITE = "It replaces the rows of all earlier files, and later ones stay.";
    static final String RESENT = "Sent again with other bytes, so its rows replace those of the earlier file.";
    static final String LATE = "It belongs before files that are loaded, and those still win.";

    private static final String OWN_NAME = "If it adds rows, give it a date or a number of its own";

    private Reasons() {}

    static String inTurn(Type strategy) {
        return strategy == Type.APPEND ? "It adds its rows." : "It is the last in order, and is merged into the table.";
    }

    static String sameBytes(FileFacts loaded) {
        return "It has the same bytes as " + loaded.name() + ", which is loaded already: skipped, and archived.";
    }

    static String higherVersion(FileFacts loaded) {
        return "The higher version " + loaded.name() + " came first: archived as superseded.";
    }

    static String newerSnapshot(FileFacts loaded) {
        return "The newer snapshot " + loaded.name() + " is loaded: archived as superseded.";
    }

    static String olderByTime(FileFacts loaded) {
        return "It was written over a day before the loaded " + loaded.name()
                + ": archived as superseded. To load it all the same, `touch` a copy of it in incoming.";
    }

    static Hold landedTogether(FileFacts other) {
        return inDoubt(
                "It landed together with " + other.name() + ", and one would replace the other.",
                "If this is the right one",
                OWN_NAME);
    }

    static Hold undated(FileFacts first, Type strategy) {
        return inDoubt(
                "Its name does not say where it belongs among the table's files, such as " + first.name() + ".",
                switch (strategy) {
                    case OVERWRITE, SYNC -> "If it is to replace all of their rows";
                    case APPEND -> "If it is to add its rows";
                    default -> "If it is to be merged all the same";
                },
                "If it is one of them, name it as they are");
    }

    static Hold otherSnapshot(FileFacts loaded) {
        return inDoubt(
                "It would replace all rows of " + loaded.name() + ", which has another name and feeds the same table.",
                "If it is that file's successor",
                "If it is for a table of its own, rename it");
    }

    static Hold maybeOlder(FileFacts loaded) {
        return inDoubt(
                "It seems older than " + loaded.name() + ", whose rows it would replace.",
                "If it is the newer one",
                "If the file that comes last is always the newest, set `fileOrder: TIME`");
    }

    static Hold behindExport(FileFacts export) {
        return inDoubt(
                "Its date lies before the full export " + export.name() + ", which may hold its rows already.",
                "If its rows are to be added",
                "");
    }

    static Hold resent(FileFacts earlier) {
        return new Hold(
                ErrorCode.FILE_RESENT,
                earlier.name() + " was loaded before, with other bytes.",
                "If this one corrects it (for good, `onResend: REPLACE`)",
                OWN_NAME + ", or set `onResend: APPEND`");
    }

    static Hold resentArchive(FileFacts member, int members) {
        return new Hold(
                ErrorCode.FILE_RESENT,
                member.path() + " was loaded before, with other members or bytes.",
                "If this one is to replace all " + members + " of those members (for good, `onResend: REPLACE`)",
                OWN_NAME + ", or set `onResend: APPEND`");
    }

    static Hold piece(FileFacts other) {
        return inDoubt(
                "It seems to be a part of one snapshot with " + other.name() + ", and would replace that file's rows.",
                "If it is the whole table",
                "If the parts belong together, send them in one zip, or set a `writeStrategy` that adds rows");
    }

    static Hold counterOrDate(FileFacts loaded) {
        return inDoubt(
                "By its number it comes before " + loaded.name() + ", but after it if the numbers are dates.",
                "If they count the files",
                "If they are dates, set `fileOrder: TIME`");
    }

    static Hold exposes(TableId inferred, String column, TableId other) {
        return inDoubt(
                "The new table " + inferred + " would store '" + column + "' in the clear, which " + other
                        + " keeps private.",
                "If it need not be private here",
                "Or give the file the name of " + other + "'s files, or write a spec with `privacy` for " + inferred);
    }

    static Hold resentWithoutLineage(FileFacts earlier) {
        return new Hold(
                ErrorCode.FILE_RESENT,
                earlier.name() + " was loaded before, with other bytes, and without `lineage: true` its rows cannot be"
                        + " told from the others.",
                "If this one corrects it, to load the table anew from the archive",
                OWN_NAME + ", or set `onResend: APPEND`");
    }

    static Hold memberGone(FileFacts earlier) {
        return new Hold(
                ErrorCode.FILE_SHRINKS_TABLE,
                "It was sent again with nothing for this table, which has rows from " + earlier.name() + ".",
                "If those rows are to go",
                "");
    }

    static Hold dayOrMonth() {
        return inDoubt(
                "No name of the table's files shows yet which number is the day, and that decides what this file does.",
                "If the files have come in the order of their dates",
                "Or set `nameDateOrder` to DMY, MDY or YMD in the spec");
    }

    static Hold sameDatedRows(FileFacts twin) {
        return inDoubt(
                "It has the same bytes as " + twin.name() + ", dates and all, so it may be that file under a new name.",
                "If its rows are to be added again (for good, `onResend: APPEND`)",
                "");
    }

    static Hold overlaps(FileFacts other, TableId table) {
        return repeats("It shares days with " + other.name() + ", so both may hold the same rows.", other, table);
    }

    static Hold rerun(FileFacts other, TableId table) {
        return repeats(
                "The rows that were compared are mostly the same as those of " + other.name()
                        + ", so it may be that export run again.",
                other,
                table);
    }

    private static Hold repeats(String doubt, FileFacts other, TableId table) {
        return inDoubt(
                doubt,
                "If its rows are others (for good, `onResend: APPEND`)",
                "If it takes that file's place, run `autoload unload " + Words.shellWord(table.toString()) + " "
                        + Words.shellWord(other.name()) + "`");
    }

    static Hold shrinks(long before, long after, MaxShrink limit) {
        return new Hold(
                ErrorCode.FILE_SHRINKS_TABLE,
                "It would replace " + Words.count(before, "row") + " with " + Words.count(after, "row")
                        + (after == 0 ? "" : ", which is past maxShrink (" + limit + ")") + ".",
                "If that is right (for good, `maxShrink: none`)",
                "");
    }

    static Hold cutOff(long before, long after) {
        return new Hold(
                ErrorCode.FILE_SHRINKS_TABLE,
                "It seems cut off: it ends in mid-line, unlike the file before it, and would replace %s with %s."
                        .formatted(Words.count(before, "row"), Words.count(after, "row")),
                "If it is whole (for good, `maxShrink: none`)",
                "");
    }

    private static Hold inDoubt(String doubt, String ifForced, String otherwise) {
        return new Hold(ErrorCode.FILE_IN_DOUBT, doubt, ifForced, otherwise);
    }
}
