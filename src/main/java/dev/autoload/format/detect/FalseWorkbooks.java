package dev.autoload.format.detect;

import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import java.util.regex.Pattern;

/** Says what a text file really is that is named as a workbook. Many programs export such files, and Excel opens them. */
final class FalseWorkbooks {
    private static final String SAVE_AGAIN = "Open it in a spreadsheet program and save it as .xlsx.";
    private static final Pattern HTML =
            Pattern.compile("<(?:!doctype html|html|table)[\\s>]", Pattern.CASE_INSENSITIVE);

    private FalseWorkbooks() {}

    static AutoloadException refusal(String head, FileExtension name) {
        String text = head.stripLeading();
        String named = "The file is named ." + name.extension() + " but ";
        boolean isMarkup = text.startsWith("<") || text.startsWith("MIME-Version:");
        if (isMarkup && HTML.matcher(text).find() && !text.contains("<Workbook") && !text.contains(":Workbook ")) {
            return ErrorCode.FILE_UNSUPPORTED.exception(named + "is a web page (HTML). " + SAVE_AGAIN
                    + " If it is an error or sign-in page, fetch the file again.");
        }
        if (isMarkup && text.contains("urn:schemas-microsoft-com:office:spreadsheet")) {
            return ErrorCode.FILE_UNSUPPORTED.exception(
                    named + "is an Excel 2003 XML workbook (SpreadsheetML). " + SAVE_AGAIN);
        }
        if (isMarkup) {
            return ErrorCode.FILE_UNSUPPORTED.exception(
                    named + "is XML. Save it as .xlsx, or give it the extension .xml to load it as XML.");
        }
        if (isSeparatedBy(text, "\t")) {
            return ErrorCode.FILE_UNSUPPORTED.exception(
                    named + "is tab-separated text. Give it the extension .tsv, and it will be loaded.");
        }
        if (isSeparatedBy(text, ",;|")) {
            return ErrorCode.FILE_UNSUPPORTED.exception(
                    named + "is delimited text. Give it the extension .csv, and it will be loaded.");
        }
        return ErrorCode.FILE_UNREADABLE.exception(
                named + "holds something else, perhaps the text of an error. Ask for it to be sent again.");
    }

    private static boolean isSeparatedBy(String text, String separators) {
        return text.lines()
                        .filter(line -> line.chars().anyMatch(c -> separators.indexOf(c) >= 0))
                        .count()
                > 1;
    }
}
