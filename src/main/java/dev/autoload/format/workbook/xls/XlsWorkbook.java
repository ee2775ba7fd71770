package dev.autoload.format.workbook.xls;

import dev.autoload.format.Input;
import dev.autoload.format.Limits;
import dev.autoload.format.workbook.sheet.Calculation;
import dev.autoload.format.workbook.sheet.NumberFormat;
import dev.autoload.format.workbook.sheet.Range;
import dev.autoload.format.workbook.sheet.SharedStrings;
import dev.autoload.format.workbook.sheet.Sheet;
import dev.autoload.format.workbook.sheet.SheetCell;
import dev.autoload.format.workbook.sheet.Workbook;
import dev.autoload.format.workbook.sheet.WorkbookErrors;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.function.IOSupplier;
import org.apache.poi.hssf.record.BoundSheetRecord;
import org.apache.poi.hssf.record.DateWindow1904Record;
import org.apache.poi.hssf.record.ExtendedFormatRecord;
import org.apache.poi.hssf.record.FormatRecord;
import org.apache.poi.hssf.record.RecalcIdRecord;
import org.apache.poi.hssf.record.RecordInputStream;
import org.apache.poi.hssf.record.WriteAccessRecord;
import org.apache.poi.util.LittleEndian;
import org.jspecify.annotations.Nullable;

/** A workbook of Excel 97 to 2003 (BIFF8): its sheets, and the strings and number formats that their cells refer to. */
public final class XlsWorkbook implements Workbook {
    /** LibreOffice gives "Calc" as the name of the last user, after its length and its encoding. */
    private static final String LIBREOFFICE_USER = "\4\0\0Calc";

    private static final int WORKSHEET = 0;
    private static final double LARGEST_EXACT_WHOLE = 0x1p53;

    private final CompoundFile file;
    private final Limits limits;
    private final Map<String, Integer> sheetOffsets = new LinkedHashMap<>();
    private final Map<String, SheetOutline> outlines = new HashMap<>();
    private final List<NumberFormat> styles = new ArrayList<>();
    private final SharedStrings strings = new SharedStrings();
    private boolean namesCalculationEngine;
    private boolean isByLibreOffice;
    private boolean from1904;
    private boolean isEncrypted;
    private @Nullable Records latest;

    private XlsWorkbook(CompoundFile file, Limits limits) {
        this.file = file;
        this.limits = limits;
    }

    /** The caller closes it. */
    public static Workbook open(Input input) throws IOException {
        XlsWorkbook workbook = new XlsWorkbook(new CompoundFile(input), input.limits());
        try {
            workbook.readGlobals();
            return workbook;
        } catch (IOException | RuntimeException failure) {
            workbook.close();
            throw failure;
        }
    }

    private void readGlobals() throws IOException {
        Map<Integer, NumberFormat> custom = new HashMap<>();
        List<Integer> formatIds = new ArrayList<>();
        Records records = Records.ofGlobals(file.openWorkbook());
        while (records.next()) {
            RecordInputStream in = records.content();
            switch (records.type()) {
                case BoundSheetRecord.sid -> addSheet(in);
                case DateWindow1904Record.sid -> from1904 = in.readShort() == 1;
                case ExtendedFormatRecord.sid -> formatIds.add((int) new ExtendedFormatRecord(in).getFormatIndex());
                case FormatRecord.sid -> {
                    FormatRecord format = new FormatRecord(in);
                    custom.put(format.getIndexCode(), NumberFormat.of(format.getFormatString()));
                }
                case RecalcIdRecord.sid -> namesCalculationEngine = true;
                case WriteAccessRecord.sid ->
                    isByLibreOffice =
                            new String(in.readRemainder(), StandardCharsets.ISO_8859_1).startsWith(LIBREOFFICE_USER);
                default -> {}
            }
            WorkbookErrors.checkCount(formatIds.size() + sheetOffsets.size());
        }
        isEncrypted = records.isEncrypted();
        formatIds.forEach(id -> styles.add(custom.getOrDefault(id, NumberFormat.builtIn(id))));
        strings.readFrom(new StringTable(Records.ofGlobals(file.openWorkbook()))::next);
    }

    /** Reads the record field by field, since POI's class for it does not tell a worksheet from a chart or a macro. */
    private void addSheet(RecordInputStream in) {
        byte[] offset = new byte[Integer.BYTES];
        in.readPlain(offset, 0, offset.length);
        int type = in.readUShort() >> Byte.SIZE;
        int length = in.readUByte();
        String name = (in.readByte() & 1) == 0 ? in.readCompressedUnicode(length) : in.readUnicodeLEString(length);
        if (type == WORKSHEET && sheetOffsets.put(name, LittleEndian.getInt(offset)) != null) {
            throw WorkbookErrors.damaged();
        }
    }

    @Override
    public List<String> sheetNames() {
        return List.copyOf(sheetOffsets.keySet());
    }

    @Override
    public Sheet sheet(String name) throws IOException {
        SheetOutline outline = outline(name);
        IOSupplier<CellRecords> pass = () -> new CellRecords(this, records(name), outline);
        return new XlsSheet(
                outline.isInOrder() ? pass.get()::next : new SortedCells(pass, outline.rows())::next, limits);
    }

    @Override
    public List<Range> merges(String sheet) throws IOException {
        return outline(sheet).merges();
    }

    private SheetOutline outline(String sheet) throws IOException {
        SheetOutline outline = outlines.get(sheet);
        if (outline == null) {
            outline = SheetOutline.read(records(sheet));
            outlines.put(sheet, outline);
        }
        return outline;
    }

    private Records records(String sheet) throws IOException {
        Integer offset = sheetOffsets.get(sheet);
        if (offset == null) {
            throw WorkbookErrors.damaged();
        }
        latest = Records.ofSheet(file.openWorkbook(), offset, isEncrypted);
        return latest;
    }

    SheetCell number(int column, double value, int style) {
        if (!Double.isFinite(value)) {
            return SheetCell.ofError(column, "#NUM!");
        }
        boolean isWhole = value == Math.rint(value) && Math.abs(value) <= LARGEST_EXACT_WHOLE;
        NumberFormat format = style < styles.size() ? styles.get(style) : NumberFormat.GENERAL;
        return format.cell(column, isWhole ? Long.toString((long) value) : Double.toString(value), from1904);
    }

    SharedStrings strings() {
        return strings;
    }

    @Override
    public Calculation calculation() {
        if (isByLibreOffice) {
            return Calculation.TEXT_AS_ZERO;
        }
        return namesCalculationEngine ? Calculation.DONE : Calculation.DEFERRED;
    }

    /** Excel and LibreOffice name the engine that calculated the results. Libraries have none to name. */
    boolean namesCalculationEngine() {
        return namesCalculationEngine;
    }

    boolean isByLibreOffice() {
        return isByLibreOffice;
    }

    /** The format has no checksums. Damage shows only where it breaks the chain of records. */
    @Override
    public void verify() throws IOException {
        strings.verify();
    }

    @Override
    public long storedBytesRead() {
        return latest == null ? 0 : latest.bytesRead();
    }

    @Override
    public void close() throws IOException {
        try (file) {
            strings.close();
        }
    }
}
