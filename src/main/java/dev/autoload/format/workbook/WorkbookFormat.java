package dev.autoload.format.workbook;

import dev.autoload.format.Input;
import dev.autoload.format.Layout;
import dev.autoload.format.ReadOptions;
import dev.autoload.format.ReadOptions.Detection;
import dev.autoload.format.tabular.Table;
import dev.autoload.format.workbook.sheet.Workbook;
import dev.autoload.format.workbook.sheet.WorkbookErrors;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Notice;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Detects the layout of .xlsx, .xls and .ods workbooks, which are read as streams. The input must be seekable. */
public final class WorkbookFormat {
    private static final byte[] COMPOUND_FILE_MARK = {(byte) 0xD0, (byte) 0xCF, 0x11, (byte) 0xE0};

    private WorkbookFormat() {}

    /** Returns whether a file starts as the container of .xls workbooks, and of .xlsx ones with a password, does. */
    public static boolean isCompoundFile(byte[] head) {
        return Arrays.equals(Arrays.copyOf(head, COMPOUND_FILE_MARK.length), COMPOUND_FILE_MARK);
    }

    /**
     * Returns the sheets that hold a value, in order.
     *
     * @throws AutoloadException when the file is not a sound workbook
     */
    public static List<String> sheets(Input input) throws IOException {
        return WorkbookErrors.reading(() -> {
            try (Workbook workbook = Workbooks.open(input)) {
                return workbook.filledSheets();
            }
        });
    }

    /**
     * Returns the layout of the stated sheet, or else of the first that holds a value.
     *
     * @throws AutoloadException when the file is not a sound workbook, lacks that sheet, or is past a limit
     */
    public static Layout detect(Input input, ReadOptions options) throws IOException {
        return WorkbookErrors.reading(() -> {
            try (Workbook workbook = Workbooks.open(input)) {
                return detect(workbook, input, options);
            }
        });
    }

    private static Layout detect(Workbook workbook, Input input, ReadOptions options) throws IOException {
        String stated = options.stated().sheet();
        List<String> names = stated == null ? workbook.filledSheets() : List.of(sheetNamed(workbook, stated));
        String name = names.isEmpty() ? anySheet(workbook) : names.get(0);
        TableFinder.Found found = new TableFinder(workbook, name, options).find();
        List<Notice> notices = new ArrayList<>(found.header().notices());
        if (names.size() > 1) {
            notices.add(Notice.warning("Only the sheet '" + name + "' was read, and not "
                    + quoted(names.subList(1, names.size())) + ". Set `sheet` to read another."));
        }
        Table table = Table.of(found.header(), found.width(), input.limits(), options);
        boolean chosenByName = stated != null || names.size() > 1;
        boolean guessedColumns = options.detection() == Detection.HEAD;
        return new SheetLayout(
                name, chosenByName, found.structure(), found.firstColumn(), table, guessedColumns, Set.of(), notices);
    }

    private static String anySheet(Workbook workbook) throws IOException {
        return workbook.sheetNames().stream().findFirst().orElseThrow(WorkbookErrors::damaged);
    }

    private static String sheetNamed(Workbook workbook, String stated) throws IOException {
        List<String> names = workbook.sheetNames();
        return Stream.concat(
                        names.stream().filter(stated::equals), names.stream().filter(stated::equalsIgnoreCase))
                .findFirst()
                .orElseThrow(
                        () -> ErrorCode.FILE_WRONG_TABLE.exception("The workbook has no sheet '" + stated + "'; it has "
                                + quoted(names) + ". Rename the sheet, or change `sheet` in the table's metadata."));
    }

    private static String quoted(List<String> names) {
        return "'" + String.join("', '", names) + "'";
    }
}
