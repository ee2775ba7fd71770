package dev.autoload.format.detect;

import dev.autoload.format.Input;
import dev.autoload.format.Layout;
import dev.autoload.format.ReadOptions;
import dev.autoload.format.avro.AvroFormat;
import dev.autoload.format.csv.DelimitedFormat;
import dev.autoload.format.csv.ExpectedTable;
import dev.autoload.format.json.JsonFormat;
import dev.autoload.format.parquet.ParquetFormat;
import dev.autoload.format.position.PositionFormat;
import dev.autoload.format.text.TextSignatures;
import dev.autoload.format.workbook.WorkbookFormat;
import dev.autoload.format.xml.XmlFormat;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.FileFormat;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Finds out what kind of file an input is, and has that format detect its layout. */
public final class Formats {
    private static final int HEAD_BYTES = 16 << 10;
    private static final int LONG_HEAD_BYTES = 4 << 20;

    private Formats() {}

    /** Returns whether the extension, in any case and compression aside, is that of a format or of a container. */
    public static boolean supports(String fileName) {
        return Extensions.formatOf(FileExtension.of(fileName).extension()) != null || Containers.isContainer(fileName);
    }

    public static boolean isEmpty(Input input) throws IOException {
        return input.head(1).length == 0;
    }

    /**
     * Returns the sheets that hold a value, of a file that is named as a workbook.
     *
     * @throws AutoloadException when it is no sound workbook, saying what it is instead
     */
    public static List<String> sheets(Input input) throws IOException {
        FileExtension name = FileExtension.of(input.name());
        byte[] head = input.head(HEAD_BYTES);
        if (Signatures.binaryFormat(head, name).isEmpty()) {
            throw FalseWorkbooks.refusal(TextSignatures.sketch(head), name);
        }
        return WorkbookFormat.sheets(input);
    }

    /** The content decides; the stated format, or else the extension, settles what the content leaves open. */
    public static Layout detect(Input input, ReadOptions options) throws IOException {
        Layout expected = ExpectedTable.layoutOf(input, options);
        if (expected != null) {
            return expected;
        }
        FileFormat stated = options.stated().format();
        if (stated != null && options.detection() == ReadOptions.Detection.OFF) {
            return layout(stated, input, options);
        }
        FileExtension name = FileExtension.of(input.name());
        byte[] head = input.head(HEAD_BYTES);
        Optional<FileFormat> binary = Signatures.binaryFormat(head, name);
        if (binary.isPresent()) {
            return layout(binary.get(), input, options);
        }
        if (stated == FileFormat.POSITION) {
            return layout(stated, input, options);
        }
        FileFormat named = Extensions.formatOf(name.extension());
        FileFormat found = TextSyntax.of(TextSignatures.sketch(head), stated == null ? named : stated);
        if (found != FileFormat.DSV || named == null || named == FileFormat.DSV) {
            return layout(found, input, options);
        }
        // One long and broken first line can fill the head.
        String more = TextSignatures.sketch(input.head(LONG_HEAD_BYTES));
        boolean asNamed = more.isBlank()
                ? named == FileFormat.JSON
                : stated != FileFormat.DSV && TextSyntax.of(more, named) == named;
        return asNamed ? layout(named, input, options) : misnamedTable(input, options, named);
    }

    // Any text at all reads as a table of one column, so it takes more than that to overrule the name.
    private static Layout misnamedTable(Input input, ReadOptions options, FileFormat named) throws IOException {
        Layout table = layout(FileFormat.DSV, input, options);
        if (table.columns().size() > 1 || options.stated().format() == FileFormat.DSV) {
            return table;
        }
        if (named == FileFormat.JSON || named == FileFormat.XML) {
            return layout(named, input, options);
        }
        throw ErrorCode.FILE_UNREADABLE.exception(
                "The file is named ." + FileExtension.of(input.name()).extension()
                        + " but holds something else, perhaps the text of an error. Ask for it to be sent again.");
    }

    private static Layout layout(FileFormat format, Input input, ReadOptions options) throws IOException {
        if (Extensions.needsSeeking(format) && !input.isSeekable()) {
            boolean isWorkbook = format == FileFormat.XLSX;
            throw Signatures.unsupported(
                    "a compressed " + (isWorkbook ? "workbook" : ".parquet file") + " under another name",
                    "Decompress it, or put " + (isWorkbook ? ".xlsx, .xls or .ods" : ".parquet")
                            + " before the compression's extension.");
        }
        if (format != FileFormat.XLSX && options.placement().range() != null) {
            boolean hasLines = format == FileFormat.DSV || format == FileFormat.POSITION;
            throw ErrorCode.SPEC_INVALID.exception(options.placement().rangeOrigin()
                    + ": `range` is for the sheets of workbooks, and this file is none. Remove it"
                    + (hasLines ? ", and set `skipLines` to pass over lines above the table." : "."));
        }
        return switch (format) {
            case DSV -> DelimitedFormat.detect(input, options);
            case POSITION -> PositionFormat.detect(input, options);
            case JSON, JSON_ARRAY -> JsonFormat.detect(input, options);
            case XML -> XmlFormat.detect(input, options);
            case XLSX -> WorkbookFormat.detect(input, options);
            case PARQUET -> ParquetFormat.detect(input, options);
            case AVRO -> AvroFormat.detect(input, options);
        };
    }
}
