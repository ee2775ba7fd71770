package dev.autoload.convert;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.autoload.convert.reject.RecordId;
import dev.autoload.convert.reject.RecordSelection;
import dev.autoload.convert.reject.Reject;
import dev.autoload.parquet.Part;
import dev.autoload.problem.ErrorCode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RowRulesTest {
    private static final String ID_AND_NAME = "{name: id, type: long}, {name: name}";

    private Table table;

    @BeforeEach
    void createTable(@TempDir Path scratch) throws IOException {
        table = new Table(scratch);
    }

    private static BatchFile with(BatchFile file, RecordSelection selection, BatchFile.RawTextFilter filter) {
        return new BatchFile(
                file.input(),
                file.lineageName(),
                null,
                null,
                true,
                filter,
                selection,
                false,
                null,
                file.retryName(),
                null,
                GivenValues.NONE);
    }

    @Test
    void aRejectHasItsLineColumnReasonAndText() throws IOException {
        table.withSpec("", ID_AND_NAME).load("id,name\n1,a\nn.a.,b\n");

        assertThat(table.result(0).rejects().first(5))
                .containsExactly(new Reject(
                        new RecordId(3, 0),
                        "id",
                        ErrorCode.VALUE_WRONG_TYPE,
                        "'n.a.' is not a whole number.",
                        "n.a.,b"));
    }

    @Test
    void noMessageQuotesAValueOfATableWithPrivacy() throws IOException {
        table.withSpec("", "{name: id, type: long}, {name: name, privacy: MD5}").load("id,name\nsecret,secret\n");

        assertThat(table.result(0).rejects().first(1).get(0).reason()).isEqualTo("The value is not a whole number.");
        assertThat(table.result(0).failure().message()).doesNotContain("secret");
    }

    @Test
    void approximatedNumbersStayWithinTheirShare() throws IOException {
        table.withSpec("", "{name: id, type: long, privacy: APPROXLONG20}").load("id\n" + "1000\n".repeat(50));

        assertThat(table.rows().stream().map(Long::valueOf).distinct())
                .hasSizeGreaterThan(5)
                .allMatch(n -> n >= 800 && n <= 1200);
    }

    @Test
    void nullKeysAndAbsentRequiredMembersReject() throws IOException {
        table.withSpec(
                "writeStrategy: {type: UPSERT_BY_KEY, key: [id]}",
                "{name: id, type: long}, {name: at, type: struct, attributes: [{name: x, type: long, required: true}]}");
        table.load(List.of(with(
                table.file("item.json", "{\"id\":1}\n{\"id\":null}\n{\"id\":2,\"at\":{}}\n{\"id\":3,\"at\":[1]}\n"),
                RecordSelection.ALL,
                null)));

        assertThat(table.rejects()).containsExactly("2 id KEY_NULL", "3 at.x VALUE_REQUIRED", "4 at VALUE_WRONG_TYPE");
    }

    @Test
    void withoutAHeaderFieldsGoByPosition() throws IOException {
        table.withSpec("withHeader: false, emptyIsNull: false", ID_AND_NAME).load("1,\"\"\n2,\n3,c\n");

        assertThat(table.rows()).containsExactly("1|", "2|null", "3|c");
    }

    @Test
    void matchesStarlakesNamesInXml() throws IOException {
        table.withSpec(
                        "format: XML, options: {rowTag: i}",
                        "{name: _id, rename: id, type: long}, {name: p, type: struct, attributes: [{name: _VALUE, type: double}, {name: _in}]}")
                .load("<r><i id='1'><p in='EUR'>2</p></i></r>");

        assertThat(table.rows()).containsExactly("1|{'_VALUE': 2.0, '_in': EUR}");
    }

    @Test
    void filteredLinesAreCountedAndNotChecked() throws IOException {
        table.withSpec(
                "format: POSITION",
                "{name: id, type: long, position: {first: 1, last: 3}}, {name: name, trim: RIGHT, position: {first: 4, last: 7}}");
        table.load(List.of(
                with(table.file("item.txt", "Hxxx\nD007ab  \n"), RecordSelection.ALL, line -> line.startsWith("D"))));

        assertThat(table.rows()).containsExactly("7|ab");
        assertThat(table.result(0))
                .extracting(FileResult::read, FileResult::filtered)
                .containsExactly(2L, 1L);
    }

    @Test
    void finalPartsArePartitionedAndCarryLineage() throws IOException {
        table.withSpec(
                        "lineage: true, sink: {partition: [name]}",
                        ID_AND_NAME + ", {name: x, type: long, ignore: true}")
                .load("id,name,x\n1,a,1\n2,b,1\n3,b,bad\n");

        assertThat(table.batch.schema()).hasToString("struct<id:long,name:string,_file:string,_batch_id:long>");
        assertThat(table.batch.parts())
                .extracting(Part::partitionValues)
                .containsExactlyInAnyOrder(List.of("a"), List.of("b"));
        assertThat(table.select(List.of("id", "_file", "_batch_id"), "order by id"))
                .containsExactly("1|item_1.csv|7", "2|item_1.csv|7");
    }

    @Test
    void correctionsTakeThePlaceOfTheRecordsThatTheyStandFor() throws IOException {
        table.withSpec("", "{name: id, type: long}, {name: name, ignore: true}, {name: up, script: upper(name)}")
                        .shape =
                PartShape.FOR_SQL;
        RecordId second = new RecordId(3, 0);
        RecordId fourth = new RecordId(5, 0);
        table.load(List.of(
                with(
                        table.file("item.csv", "id,name\n1,a\nx,b\n3,c\ny,d\n"),
                        new RecordSelection.AllBut(RecordIdsTest.idsOf(List.of(second, fourth))),
                        null),
                with(
                        table.file("fix.csv", "id,name\nstill,d\n9,z\n2,b\n"),
                        new RecordSelection.Corrections(
                                RecordIdsTest.idsOf(List.of(new RecordId(2, 0), new RecordId(4, 0))),
                                RecordIdsTest.idsOf(List.of(fourth, second))),
                        null)));

        assertThat(table.select(
                        List.of("id", "name", "_order_file"), "order by _order_file, _order_line, _order_index"))
                .containsExactly("1|a|0", "2|b|0", "3|c|0");
        assertThat(table.rejects()).containsExactly("5 id VALUE_WRONG_TYPE");
    }

    @Test
    void recordsOnOneLineAreToldApart() throws IOException {
        table.withSpec("", ID_AND_NAME).load("[{\"id\":1},{\"id\":\"x\"}]");

        assertThat(table.result(0).rejects().first(1).get(0).id()).isEqualTo(new RecordId(1, 1));
    }

    @Test
    void rejectsHaveNoCapUnlessThereIsNoFolder() throws IOException {
        List<BatchFile> files = List.of(table.file("item.csv", "id,name\n1,a\n" + "x,b\n".repeat(1_500)));

        assertThat(table.withSpec("", ID_AND_NAME).load(files).rejects()).hasSize(1_500);
        assertThat(table.load(files, null).rejects()).hasSize(1_000);
        assertThat(table.result(0).rejected()).isEqualTo(1_500);
        assertThat(table.batch.parts()).isEmpty();
    }

    @Test
    void aVanishedFileIsNoFaultOfTheData() throws IOException {
        BatchFile file = table.file("item.csv", "id\n1\n");
        file.input().location().delete();

        assertThatThrownBy(() -> table.load(List.of(file, file))).isInstanceOf(IOException.class);
    }

    @Test
    void anUnexpectedExceptionCostsOnlyItsFileEvenAfterRowsWereWritten() throws IOException {
        table.withSpec("", ID_AND_NAME).workload = new Workload(1);
        BatchFile.RawTextFilter breaks = line -> Integer.parseInt(line.substring(0, 1)) > 0;
        table.load(List.of(
                table.file("item_1.csv", "id,name\n1,a\n"),
                with(table.file("item_2.csv", "id,name\n2,b\nx,c\n"), RecordSelection.ALL, breaks)));

        assertThat(table.fates()).containsExactly("ok", "FILE_UNREADABLE");
        assertThat(table.rows()).containsExactly("1|a");
    }
}
