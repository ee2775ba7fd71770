package dev.autoload.format.workbook;

import static dev.autoload.format.workbook.PoiWorkbooks.sheet;
import static dev.autoload.format.workbook.PoiWorkbooks.written;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.autoload.format.Input;
import dev.autoload.format.Limits;
import dev.autoload.format.ReadOptions;
import dev.autoload.format.tabular.Reading;
import dev.autoload.format.tabular.Spec;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.poi.hssf.record.BOFRecord;
import org.apache.poi.hssf.record.BoundSheetRecord;
import org.apache.poi.hssf.record.EOFRecord;
import org.apache.poi.hssf.record.FormulaRecord;
import org.apache.poi.hssf.record.NumberRecord;
import org.apache.poi.hssf.record.RecordBase;
import org.apache.poi.hssf.record.crypto.Biff8EncryptionKey;
import org.apache.poi.hssf.usermodel.HSSFFormulaEvaluator;
import org.apache.poi.hssf.usermodel.HSSFRichTextString;
import org.apache.poi.poifs.crypt.Decryptor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class XlsTest {
    @TempDir
    Path folder;

    private Reading read(byte[] file) throws IOException {
        return read(file, ReadOptions.DETECT_ALL);
    }

    private Reading read(byte[] file, ReadOptions options) throws IOException {
        return Reading.of(WorkbookFormat::detect, Reading.input(folder, file), options);
    }

    @Test
    void readsLongAndRichTextsAcrossRecords() throws IOException {
        List<String> texts = IntStream.range(0, 3_000)
                .mapToObj(row -> (row % 3 == 0 ? "Жук" : "café").repeat(row % 500 == 0 ? 5_000 : 3) + row)
                .toList();
        byte[] file = written(book -> {
            var sheet = sheet(book, "S", "id|text");
            for (int row = 0; row < texts.size(); row++) {
                HSSFRichTextString text = new HSSFRichTextString(texts.get(row));
                text.applyFont(1, 2 + row % 3, (short) 1);
                PoiWorkbooks.cell(sheet, row + 1, 0).setCellValue(row);
                PoiWorkbooks.cell(sheet, row + 1, 1).setCellValue(text);
            }
        });

        assertThat(read(file).rows()).extracting(row -> row.get(1)).isEqualTo(texts);
    }

    @ParameterizedTest
    @ValueSource(strings = {"=A2*B2", "=MAX(A2:B2)", "=A2&\"x\"", "=S!A2"})
    void aFormulaThatPoiDidNotCalculateFailsTheFile(String formula) throws IOException {
        byte[] file = written(book -> sheet(book, "S", "qty|price|total\n2|3.5|" + formula));

        assertThatThrownBy(() -> read(file)).hasMessageContaining("The formula in C2 was never calculated");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            =IF(A2>3,"big",IF(A2>1,"some",""))| true
            =UPPER(A2)&"x"                    | true
            =IF(A2>3,"big",0)                 | false
            =LEN("a"&A2)-2                    | false
            """)
    void aZeroIsNoResultOfAFormulaThatGivesText(String formula, boolean givesText) throws IOException {
        byte[] file = written(book -> {
            var sheet = sheet(book, "S", "qty|twice|size\n2|=A2*2|" + formula);
            PoiWorkbooks.cell(sheet, 1, 1).setCellValue(4);
        });

        if (givesText) {
            assertThatThrownBy(() -> read(file)).hasMessageContaining("The formula in C2 was never calculated");
        } else {
            assertThat(read(file).joinedRows()).containsExactly("2|4|0");
        }
    }

    @Test
    void aLookupThatLibreOfficeSavedAsZeroFailsTheFileEvenAmongNumbers() throws IOException {
        byte[] zeros = lookupsByLibreOffice(0);
        assertThatThrownBy(() -> read(zeros)).hasMessageContaining("The formula in C2 was never calculated");

        byte[] mixed = lookupsByLibreOffice(5);
        assertThatThrownBy(() -> read(mixed)).hasMessageContaining("The formula in C2 was never calculated");
    }

    private static byte[] lookupsByLibreOffice(int secondResult) throws IOException {
        return written(book -> {
            book.getInternalWorkbook().getWriteAccess().setUsername("Calc");
            var sheet = sheet(book, "S", "id|twice|found\n1|=A2*2|=VLOOKUP(A2,X1:Y9,2)\n2|=A3*2|=VLOOKUP(A3,X1:Y9,2)");
            PoiWorkbooks.cell(sheet, 1, 1).setCellValue(2);
            PoiWorkbooks.cell(sheet, 2, 1).setCellValue(4);
            PoiWorkbooks.cell(sheet, 2, 2).setCellValue(secondResult);
        });
    }

    @Test
    void aCalculatedZeroLoads() throws IOException {
        byte[] file = written(book -> {
            sheet(book, "S", "qty|price|total\n0|3.5|=A2*B2\n4|0|=A3*B3");
            HSSFFormulaEvaluator.evaluateAllFormulaCells(book);
        });

        assertThat(read(file).joinedRows()).containsExactly("0|3.5|0", "4|0|0");
    }

    @Test
    void theEmptyTextThatXlwtStoresIsNoResult() throws IOException {
        FormulaRecord formula = new FormulaRecord();
        formula.setColumn((short) 1);
        formula.setCachedResultTypeEmptyString();
        byte[] file = ofRecords(List.of(number(0, 0, 1), formula, number(1, 0, 2)));

        assertThatThrownBy(() -> read(file)).hasMessageContaining("The formula in B1 was never calculated");
    }

    @Test
    void sortsCellsThatAreStoredColumnByColumn() throws IOException {
        List<RecordBase> cells = new ArrayList<>();
        for (int column : new int[] {1, 0}) {
            for (int row = 0; row < 5_000; row++) {
                cells.add(number(row, column, row + column * 0.5));
            }
        }

        assertThat(read(ofRecords(cells)).joinedRows())
                .isEqualTo(IntStream.range(0, 5_000)
                        .mapToObj(row -> row + "|" + row + ".5")
                        .toList());
    }

    @Test
    void theNumbersThatAChartKeepsAreNoCells() throws IOException {
        BOFRecord chart = BOFRecord.createSheetBOF();
        chart.setType(BOFRecord.TYPE_CHART);
        byte[] file = ofRecords(List.of(number(0, 0, 1), chart, number(0, 0, 99), EOFRecord.instance, number(1, 0, 2)));

        assertThat(read(file).joinedRows()).containsExactly("1", "2");
    }

    @Test
    void aPasswordIsNamedButMereProtectionLoads() throws IOException {
        byte[] locked = encrypted("secret");
        assertThatThrownBy(() -> read(locked)).hasMessageContaining("encrypted with a password");

        assertThat(read(encrypted(Decryptor.DEFAULT_PASSWORD), Spec.stating(spec -> spec.sheet = "B"))
                        .joinedRows())
                .containsExactly("2|nut");
    }

    private static byte[] encrypted(String password) throws IOException {
        Biff8EncryptionKey.setCurrentUserPassword(password);
        try {
            return written(book -> {
                sheet(book, "A", "id|name\n1|bolt");
                sheet(book, "B", "id|name\n2|nut");
            });
        } finally {
            Biff8EncryptionKey.setCurrentUserPassword(null);
        }
    }

    @Test
    void aCutOrWipedFileNeverLoadsInPart() throws IOException {
        byte[] file = written(book -> sheet(book, "S", "id|name\n" + "1|bolt\n".repeat(500)));
        for (int length = 8; length < file.length - 1_024; length += 397) {
            byte[] cut = Arrays.copyOf(file, length);
            assertThatThrownBy(() -> read(cut)).hasMessageContaining("damaged or cut off");
        }
        byte[] wiped = file.clone();
        Arrays.fill(wiped, 10_240, 10_752, (byte) 0);
        assertThatThrownBy(() -> read(wiped)).hasMessageContaining("damaged or cut off");
    }

    @Test
    void aRowPastTheLimitIsRefused() throws IOException {
        byte[] file = written(book -> sheet(book, "S", "id|name\n1|" + "x".repeat(200)));
        Input input = Reading.input(folder, file, new Limits(100, 10, 10, 10));

        assertThatThrownBy(() -> WorkbookFormat.detect(input, ReadOptions.DETECT_ALL))
                .hasMessageContaining("maxRecordBytes");
    }

    private static NumberRecord number(int row, int column, double value) {
        NumberRecord number = new NumberRecord();
        number.setRow(row);
        number.setColumn((short) column);
        number.setValue(value);
        return number;
    }

    /** Returns a workbook of one sheet with just these records. */
    private static byte[] ofRecords(List<RecordBase> cells) throws IOException {
        BOFRecord globals = BOFRecord.createSheetBOF();
        globals.setType(BOFRecord.TYPE_WORKBOOK);
        BoundSheetRecord sheet = new BoundSheetRecord("S");
        sheet.setPositionOfBof(globals.getRecordSize() + sheet.getRecordSize() + EOFRecord.ENCODED_SIZE);
        List<RecordBase> records =
                new ArrayList<>(List.of(globals, sheet, EOFRecord.instance, BOFRecord.createSheetBOF()));
        records.addAll(cells);
        records.add(EOFRecord.instance);
        byte[] stream =
                new byte[records.stream().mapToInt(RecordBase::getRecordSize).sum()];
        int offset = 0;
        for (RecordBase record : records) {
            offset += record.serialize(offset, stream);
        }
        return PoiWorkbooks.container("Workbook", stream);
    }
}
