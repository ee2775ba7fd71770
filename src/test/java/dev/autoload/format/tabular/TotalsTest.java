package dev.autoload.format.tabular;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.format.ReadOptions;
import dev.autoload.format.workbook.WorkbookFormat;
import dev.autoload.problem.ErrorCode;
import dev.autoload.support.Seeds;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** In these files a slash is a line end, and an exclamation mark stands before each row that must be rejected. */
class TotalsTest {
    @RegisterExtension
    final Seeds seeds = new Seeds();

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "region;n/North;10/South;20/!Total;30",
                "region;n/North;10/South;20/!** TOTAL **;30//!Source: tills",
                "region;n/North;10/South;20/!Total sales;30",
                "region;n/North;10/!Total;10",
                "region;n/!Total;0",
                "region;n/Nord;10/Süd;20/!Gesamtumsatz;30",
                "region;n/North;10/South;20/!NULL;30",
                "region;n/North;10/South;20/!-----;-----/!Total;30/!=====;=====",
                "region;n/North;10/South;20/!;---/!;30",
                "region;n/North;10/South;20/!TOT;30",
                "region;n/North;10/South;20/!Total;30/!Average;15/!Count;2/!Min;10/!Max;20",
                "region;n/North;10/South;20/!Total;30//!Max price;20/!Count;2",
                "region;n/North;10/South;20/!Average;15/!Total;30",
                "id;n/1;10/2;20/!Total;30/!Median;15",
                "region;n/North;10/!Total;10/!Average;10/!Max;10",
                "name;n/A;1/B;3/!Subtotal;4/!Mean;2/C;5/D;7/!Subtotal;12/!Mean;6/!Total;16",
                "name;n/Ann;1/Bob;2/!Subtotal;3/Max;5/Cy;1/!Subtotal;6",
                "name;n/Ann;1/Bob;2/!Subtotal;3/Max;5/!Subtotal;5/!Total;8",
                "name;n/Ann;1/Bob;2/Max;0/!Total;3",
                "region;n/Nord;1.000,50/Süd;20,25/!Gesamtsumme;1.020,75",
                "region;n/Nord;1.250/Süd;20/!Summe:;1.270",
                "region;n/Nord;10/Sud;20/!Total général;30",
                "region;n/Север;10/Юг;20/!ИТОГО;30",
                "region;n/東京;10/大阪;20/!合計;30",
                "region;n/Nord;10/Syd;20/!I alt;30",
                "region;n/North;$1,000.00/South;($20.00)/!Total;$980.00",
                "region;n/North;3.33/South;3.33/East;3.33/!Total;10.00",
                "region;n;price/North;10;2/South;20;3/!Total;30;2.5",
                "region;n;rate/North;1001;2/South;2002;3/!Total;3003;2.7",
                "region;n;unit/North;10;EUR/South;20;EUR/!Total;30;EUR",
                "id;name;n/1;a;10/2;b;20/!;;30",
                "id;name;n/1;a;10/2;b;20/!;Total;30",
                "n;name/10;a/20;b/5;c/!35;",
                "id;n/1;10/2;20/!Subtotal;31/3;5",
                "dept;name;n/IT;a;10/IT;b;20/!IT;;30/HR;c;1/HR;d;2/!HR;;3/!;;33",
                "day;what;n/2024-01-01;a;10/2024-01-02;b;-4/!2024-01-31;Total;6",
                "region;n/North;10/South;20/!Total (EUR);30/Target;40",
                "region;n/North;10/South;20/!Total sales;30/Target;40",
                "region;city;n/North;A;10/;B;14/!;Total;24/South;C;5/;D;6/!;Total;11/!Total;;35",
                "year;n/2021;10/2022;20/!;30",
                "day;n/2024-01-01;10/2024-01-02;20/!Total;30/2024-01-03;1/2024-01-04;2/!Total;3/!Total;33",
                "id;name;n/1;a;10/2;b;20/!;;30/3;c;1/4;d;2/!;;3/5;e;7/!;;7/!;;40",
                "region;city;n/North;A;10/North;B;14/!North Total;;24/South;C;5/!South Total;;5/!Grand Total;;29",
                "region;city;n/West;Z;1/North;A;10/North;B;14/!North;Total;24/South;C;5",
                "year;city;n/2023;A;10/2023;B;14/!2023;Total;24/2024;A;5/2024;B;6/!2024;Total;11",
                "a;b;n/X;p;1/X;q;2/!Subtotal;;3/X;r;4/X;s;5/!Subtotal;;9/!Total X;;12/Y;p;6/Y;q;7/!Subtotal;;13/!Total Y;;13/!Total;;25",
                "item;n/Tea;60/Pie;40/!Subtotal;100/Tax;20/!Total;120",
                "item;n/Tea;1/Pie;2//Jam;4/Ham;5/!Total;9/Egg;1",
                "region;n/!Total;35/North;10/South;20/East;5",
                "region;n/!Total;35/!North total;30/A;10/B;20/!South total;5/C;2/D;3",
                "firm;n/Shell;10/Total;20/Eni;5/!Total;35",
                "firm;n/Shell;10/Total;10/Eni;5/!Total;25"
            })
    void rejectsTotals(String file) throws IOException {
        assertRejectsMarkedRows(file, ErrorCode.ROW_FOOTER);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ref;days;pay/P-1;20;12.50/P-2;18;9.80/!TRAILER;2;22.30",
                "ref;days;pay/P-1;20;12.50/P-2;18;9.80/!TRL;4;2230",
                "ref;days;pay/P-1;20;12.50/P-2;18;9.80/!ZZZ;2;22.30",
                "ref;days;pay/P-1;20;12.50/P-2;18;9.80/!T;2",
                "ref;days;pay/P-1;20;12.50/P-2;18;9.80/!EOF;000002;",
                "ref;days;pay/P-1;20;12.50/P-2;18;9.80/!Checksum;38;22.30",
                "ref;days;pay/P-1;20;12.50/P-2;18;9.80/!COUNT;2;/!SUM;38;22.30",
                "name;pay/Ann;20/Bob;18/Cy;4/!Record count;3",
                "name;pay/Ann;20/Bob;18/Cy;4/!TRAILER;3",
                "name;pay/Ann;20/Bob;18/Cy;4/!T;3",
                "ref;days;pay/P-1;20;12.50/P-2;18;9.80/!END OF FILE;2;",
                "name;city/Ann;Oslo/Bob;Rome/!TRAILER;2",
                "kind;name;pay/D;Ann;20/D;Bob;18/!T;2;38",
                "kind;name;pay/1;Ann;20/1;Bob;18/!9;2;38",
                "id;days;pay/1;20;5/2;18;6/!END;2;11",
                "id;days;pay/!TRAILER;0;0.00",
                "id/7/8/!TRL000002"
            })
    void rejectsTrailers(String file) throws IOException {
        assertRejectsMarkedRows(file, ErrorCode.ROW_FOOTER);
    }

    @Test
    void saysWhenATrailerDisagreesWithTheRows() throws IOException {
        assertRejectsMarkedRows("ref;days;pay/P-1;20;12.50/P-2;18;9.80/!TRAILER;7;99.10", ErrorCode.ROW_WRONG_TRAILER);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "firm;n/Shell;10/Total;20/Eni;5",
                "firm;n/Shell;10/Total;10/Eni;5",
                "firm;n/Shell;10/Eni;5/Total;5",
                "firm;n/Shell;10/Eni;5/Total;2",
                "firm;n/Total;20/Shell;10/Eni;5",
                "firm;n/Shell;10/Total;20/Eni;5/BP;15",
                "firm;n/Shell;1/Eni;2/Total;3/Shell;5/Eni;1/Total;8/BP;1",
                "firm;n;staff/Shell;1;50/Eni;2;70/Total;3;90",
                "firm;land;n/Shell;NL;1/Eni;IT;2/Total;FR;3",
                "region;n/North;10/South;20/East;30",
                "ref;n/A1;10/A2;20/Misc;30",
                "film;n/Up;10/Heat;20/Total Recall;30/Jaws;1",
                "name;n/Ann;5/;5/Bob;1",
                "name;n/Ann;1/Bob;2/;3/Cy;4/;9/Di;1/;7/Ed;2",
                "dept;name;n/IT;a;10/IT;b;20/HR;;30/HR;c;1",
                "name;n/Ann;0/Bob;0/;0",
                "id;n/0;5/1;6/2;7",
                "id;name/0;a/1;b/2;c/3;",
                "id;n/7;5/8;6/9;2",
                "vehicle;n/Truck;5/Van;3/Trailer;2",
                "vehicle;n/TRUCK;5/VAN;3/TRAILER;7",
                "group;n/Drug;5/Placebo;3/Control;2",
                "sex;n/M;5/X;3/F;2",
                "name;n/Ann;1/---;2/Bob;--",
                "flag;id/F;1/F;2/T;3",
                "event;step/Start;1/Run;2/END;3",
                "part;n/WHEEL 1;4/AXLE 2;2/TRAILER HITCH;7",
                "drug;n/Aspirin;2/Soma;2/Zinc;9",
                "rating;n/Good;10/Poor;20/Average;15",
                "name;n/Ann;10/;10/Max;5",
                "ref;days;pay/P-1;20;5/TRAILER;1;5/P-2;18;6"
            })
    void loadsRowsThatOnlyLookLikeThem(String file) throws IOException {
        assertRejectsMarkedRows(file, ErrorCode.ROW_FOOTER);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id;name;n/1;a;10/2;b;20/!id;n;name/!3;30;c/!4;40;d",
                "id;name;n/1;a;10/!id;name;cost/!3;c;30/id;name;n/5;e;50",
                "id;qty;price/1;2;3/!sku;count;cost/!4;5;6",
                "id;name;n/1;a;10/2;b;20//!ort;land;zahl/!3;c;30",
                "id;name;n/1;a;10/2;b;20//!Returns;;/!order;reason;qty/!3;c;30",
                "id;name;n/1;a;10/2;b;20/!kunde;ort;tag/!x;y;2024-01-01",
                "id;name;n/1;a;10/2;b;20//!sku;a;b;c/!3;4;5;6/!7;8;9;1/!2;3;4;5/!6;7;8;9",
                "name;city/Ann;Oslo/Bob;Rome//!product;supplier/!Pen;Acme",
                "name;city/Ann;Oslo/Bob;Rome//!Stock;/!product;supplier/!Pen;Acme",
                "team;city/Otters;Lyon/!city;team/!Ghent;Herons",
                "land;2021;2022/FR;5;6/DE;7;8/!land;2023;2024/!FR;9;1"
            })
    void rejectsASecondHeaderAndTheRowsUnderIt(String file) throws IOException {
        assertRejectsMarkedRows(file, ErrorCode.ROW_OTHER_HEADER);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id;name;n/1;a;10/x;y;z/2;b;20",
                "name;qty;price/Ann;1;2/Bob;two;cheap/Cy;3;4",
                "name;n/Ann;1//Bob;absent/Cy;3",
                "name;role/Ann;boss/owner;user/Cy;clerk",
                "name;born/Ann;2001-01-01/Bob;2002-01-01/Cy;unknown/Di;2003/Ed;2004-01-01",
                "setting;value/host;db1/user;bob//mode;fast/port;5432/timeout;30",
                "product;price/Tea;5/Pie;6/Gift item;no price/Jam;7",
                "id;name;n/1;a;10/n-a;n-a;n-a/2;b;20",
                "x1;ok;east/x2;ok;west/x3;ok;east/x4;no;west",
                "id;name;n/nummer;kunde;menge/1;a;10/2;b;20",
                "term;meaning/cat;an animal/term;a word/dog;an animal"
            })
    void aRowOfBadValuesIsNoHeader(String file) throws IOException {
        assertRejectsMarkedRows(file, ErrorCode.ROW_OTHER_HEADER);
    }

    @Test
    void manyRowsWithoutALabelOrOfAFirmNamedTotalAllLoad() throws IOException {
        for (int seed : seeds.first(40)) {
            Random random = new Random(seed);
            StringBuilder text = new StringBuilder("shop;firm;n\n");
            for (int row = 0; row < 2_000; row++) {
                String shop = random.nextInt(20) == 0 ? "" : "Shop " + row / 5;
                String firm = List.of("Shell", "Eni", "BP", "Total", "").get(random.nextInt(5));
                text.append(shop + ";" + firm + ";" + random.nextInt(seed % 2 == 0 ? 30 : 3_000) + ".25\n");
            }
            assertThat(Reading.ofText(folder, text + "Last;Eni;1\n").rejects()).isEmpty();
        }
    }

    /** Reads the file as delimited text and as a sheet. */
    private void assertRejectsMarkedRows(String file, ErrorCode code) throws IOException {
        List<String> lines = List.of(file.split("/", -1));
        List<String> expected = IntStream.range(0, lines.size())
                .filter(i -> lines.get(i).startsWith("!"))
                .mapToObj(i -> (i + 1) + " " + code)
                .toList();
        String header = lines.get(0).toLowerCase(Locale.ROOT);
        long rows = lines.stream()
                .filter(line -> !line.isEmpty() && !line.startsWith("!") && !line.equals(header))
                .count();
        String text = file.replace("!", "").replace('/', '\n');
        Reading sheet =
                Reading.of(WorkbookFormat::detect, Reading.input(folder, sheetOf(text)), ReadOptions.DETECT_ALL);
        for (Reading read : List.of(Reading.ofBytes(folder, text.getBytes(UTF_8)), sheet)) {
            assertThat(read.rejects())
                    .as("%s as %s", file, read.layout().facts().format())
                    .isEqualTo(expected);
            assertThat(read.rows()).as(file).hasSize((int) rows);
            assertThat(String.join(";", read.layout().columns())).as(file).isEqualTo(header);
        }
    }

    private static byte[] sheetOf(String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (Workbook book = new Workbook(bytes, "test", "1.0")) {
            Worksheet sheet = book.newWorksheet("Data");
            List<String> lines = text.lines().toList();
            for (int row = 0; row < lines.size(); row++) {
                String[] cells = lines.get(row).split(";", -1);
                for (int column = 0; column < cells.length; column++) {
                    sheet.value(row, column, cells[column]);
                }
            }
        }
        return bytes.toByteArray();
    }
}
