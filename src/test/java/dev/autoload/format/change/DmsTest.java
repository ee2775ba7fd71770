package dev.autoload.format.change;

import static dev.autoload.format.Documents.assertFails;
import static dev.autoload.format.change.Dump.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.format.change.Dump.Reading;
import dev.autoload.problem.ErrorCode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DmsTest {
    @TempDir
    Path root;

    private Dump dump() {
        return new Dump(root);
    }

    private static final String LOAD = "hr/staff/LOAD00000001.csv";
    private static final String CHANGES = "hr/staff/2025/03/02/20250302-081500123.csv";

    private Dump listed(String path) {
        return dump().at(path).changes("dmsColumns: {staff: [id, name]}");
    }

    @Test
    void loadAndChangeFilesGiveTheSameColumns() throws IOException {
        List<String> loaded = List.of("r{id:1,name:null}", "r{id:2,name:`NULL`}");
        assertThat(listed(LOAD).read("1,NULL", "2,`NULL`").briefs()).isEqualTo(loaded);
        assertThat(listed(LOAD).read("I,1,NULL", "I,2,`NULL`").briefs()).isEqualTo(loaded);
        assertThat(listed(LOAD).read("id,name", "1,", "2,`NULL`").briefs()).isEqualTo(loaded);
        assertThat(dump().at(LOAD).read("Op,id,name", "I,1,NULL", "I,2,`NULL`").briefs())
                .isEqualTo(loaded);
        assertThat(dump().at(LOAD)
                        .metadata("withHeader: true")
                        .read("id,name", "1,NULL", "2,`NULL`")
                        .briefs())
                .isEqualTo(loaded);

        Reading changes = listed(CHANGES).read("D,7", "I,3,Total", "U,3,`a,\n``b`", "D,3,");
        assertThat(changes.briefs())
                .containsExactly("d{id:7}", "c{id:3,name:Total}", "u{id:3,name:`a,\n\"b`}", "d{id:3}");
        assertThat(changes.file().tables()).containsExactly(new SourceTable(null, "hr", "staff"));
    }

    @Test
    void theFullLoadCountsInHexAndComesBeforeTheChanges() throws IOException {
        List<String> positions = new ArrayList<>();
        for (String name : List.of(
                "LOAD00000009.csv",
                "LOAD0000000A.csv.gz",
                "LOAD00000010.csv",
                "31/12/2024/20241231-235959000.csv",
                "01/01/2025/20250101-000000001.csv")) {
            positions.addAll(listed("hr/staff/" + name).read("I,1,a").positions());
        }

        assertThat(positions).isSorted().doesNotHaveDuplicates();
    }

    @Test
    void theSequenceOrdersEventsAndTheTimeDoesNot() throws IOException {
        String settings = "dmsColumns: {staff: [id, AR_H_CHANGE_SEQ]}, dmsTimestampColumn: at, dmsNullValue: none";
        Reading load = dump().at(LOAD).changes(settings).read("2030-01-01 00:00:00.000000,1,none");
        Reading changes = dump().at(CHANGES)
                .changes(settings)
                .read(
                        "U,1970-01-01 00:00:02.000001,1,20250302081500000000000000000000009",
                        "U,1970-01-01 00:00:01.000000,1,20250302081500000000000000000000010");

        assertThat(List.of(
                        load.positions().get(0),
                        changes.positions().get(0),
                        changes.positions().get(1)))
                .isSorted()
                .doesNotHaveDuplicates();
        assertThat(load.briefs()).containsExactly("r{id:1}");
        assertThat(changes.briefs()).containsExactly("u{id:1}", "u{id:1}");
        assertThat(changes.rows().get(0).event().origin().timeMicros()).isEqualTo(2_000_001);
    }

    @Test
    void aFileOfTransactionsMixesTables() throws IOException {
        Dump dump = dump().at("CDC_TXN-20250302-081500123.csv")
                .changes("dmsColumns: {staff: [id, name], hr.site: [id, city, zip]}");
        byte[] rows = json("I,staff,hr,1,Ann", "U,site,hr,4,Oslo,0150", "D,staff,hr,1,Ann")
                .getBytes(UTF_8);

        assertThat(dump.read(rows, "staff").briefs()).containsExactly("c{id:1,name:Ann}", "d{id:1}");
        assertThat(dump.read(rows, "site").briefs()).containsExactly("u{id:4,city:Oslo,zip:0150}");
        assertFails(
                () -> dump.read("I,staff,hr,1,Ann", "I,pay,hr,1"),
                ErrorCode.FILE_UNREADABLE,
                "Line 2",
                "hr.pay",
                "dmsColumns");
    }

    @Test
    void whatTheRowsLeaveOpenIsAskedFor() throws IOException {
        assertFails(
                () -> dump().at(LOAD).read("id,name", "1,a"), ErrorCode.FILE_UNREADABLE, "dmsColumns", "withHeader");
        assertFails(() -> listed(LOAD).read("I,1", "I,2"), ErrorCode.FILE_UNREADABLE, "dmsOp");
        assertFails(() -> listed(CHANGES).read("U,1,a", "U,1"), ErrorCode.FILE_UNREADABLE, "Line 2", "2 fields");
        assertFails(() -> listed(CHANGES).read("U,1,a,b"), ErrorCode.FILE_UNREADABLE, "Line 1", "4 fields");
        assertFails(() -> listed(CHANGES).read("1,a"), ErrorCode.FILE_UNREADABLE, "dmsOp");
        assertFails(() -> listed("LOAD00000001.csv").read("1,a"), ErrorCode.FILE_NO_TABLE, "<schema>/<table>/");

        assertThat(dump().at(LOAD)
                        .changes("dmsColumns: {staff: [grade, id]}, dmsOp: CHANGE_FILES")
                        .read("I,1")
                        .briefs())
                .containsExactly("r{grade:I,id:1}");
        assertThat(dump().at(CHANGES)
                        .changes("dmsColumns: {staff: [id]}, dmsOp: NO_FILES")
                        .read("1")
                        .briefs())
                .containsExactly("c{id:1}");
        assertThat(listed(CHANGES).metadata("shortRows: PAD").read("U,1").briefs())
                .containsExactly("u{id:1}");
    }

    @Test
    void aFileReadsAlikeHoweverItIsCutAndEachRowReadsBack() throws IOException {
        String[] lines = IntStream.range(0, 40)
                .mapToObj(i -> i == 0 ? "Op,id,name" : "U," + i + (i % 3 == 0 ? ",`a\nU,0,b\n`" : ",c"))
                .toArray(String[]::new);
        Reading whole = dump().at(CHANGES).read(lines);

        assertThat(whole.rows())
                .hasSize(39)
                .isEqualTo(dump().at(CHANGES).inStretchesOf(11).read(lines).rows());
        for (Dump.Row row : whole.rows().subList(0, 3)) {
            assertThat(dump().at(CHANGES).replay(whole, row).rows())
                    .singleElement()
                    .usingRecursiveComparison()
                    .ignoringFields("line")
                    .isEqualTo(row);
        }
    }
}
