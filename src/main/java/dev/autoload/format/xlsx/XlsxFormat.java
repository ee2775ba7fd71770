package dev.autoload.format.xlsx;

import dev.autoload.format.Input;
import dev.autoload.format.Layout;
import dev.autoload.format.ReadOptions;
import dev.autoload.format.ReadOptions.Detection;
import dev.autoload.format.tabular.Table;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Notice;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.xml.stream.XMLStreamException;

/** Detects the layout of Excel workbooks, which are read as streams. The input must be seekable. */
public final class XlsxFormat {
    private XlsxFormat() {}

    /**
     * Returns the sheets that hold a value, in order.
     *
     * @throws AutoloadException when the file is not a sound workbook
     */
    public static List<String> sheets(Input input) throws IOException {
        CompoundFile.refuse(input, input.head(Integer.BYTES));
        return WorkbookZip.reading(() -> {
            try (Workbook workbook = Workbook.open(input)) {
                return filledSheets(workbook);
            }
        });
    }

    /**
     * Returns the layout of the stated sheet, or else of the first that holds a value.
     *
     * @throws AutoloadException when the file is not a sound workbook, lacks that sheet, or is past a limit
     */
    public static Layout detect(Input input, ReadOptions options) throws IOException {
        return WorkbookZip.reading(() -> {
            try (Workbook workbook = Workbook.open(input)) {
                return detect(workbook, input, options);
            }
        });
    }

    private static List<String> filledSheets(Workbook workbook) throws IOException, XMLStreamException {
        List<String> filled = new ArrayList<>();
        for (String name : workbook.sheetNames()) {
            if (workbook.sheet(name).next() != null) {
                filled.add(name);
            }
        }
        return filled;
    }

    private static Layout detect(Workbook workbook, Input input, ReadOptions options)
            throws IOException, XMLStreamException {
        String stated = options.stated().sheet();
        List<String> names = stated == null ? filledSheets(workbook) : List.of(sheetNamed(workbook, stated));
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
        return new XlsxLayout(
                name, chosenByName, found.structure(), found.firstColumn(), table, guessedColumns, Set.of(), notices);
    }

    private static String anySheet(Workbook workbook) {
        return workbook.sheetNames().stream().findFirst().orElseThrow(() -> WorkbookZip.damaged(null));
    }

    private static String sheetNamed(Workbook workbook, String stated) {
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
