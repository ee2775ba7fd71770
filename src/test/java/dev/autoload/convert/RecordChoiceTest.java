package dev.autoload.convert;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Backticks stand for double quotes in the samples, a tilde for a line feed, and a space parts the files. */
class RecordChoiceTest {
    private final Path scratch;

    RecordChoiceTest(@TempDir Path scratch) {
        this.scratch = scratch;
    }

    private static String[] files(String sample) {
        return sample.replace('`', '"').replace('~', '\n').split(" ", -1);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '"', textBlock = """
            {`count`:0} {`orders`:{`a`:1}} {`count`:2,`orders`:[{`a`:2},{`a`:3}]} => a:long => 3
            {`orders`:null} {`orders`:[{`a`:1}]} => a:long => 1
            {`orders`:[{`a`:1}]} {`a`:2}~{`a`:3} => a:long => 3
            {`items`:[{`a`:1}]} {`items`:[{`a`:2}],`id`:1} => items:array<struct<a:long>>,id:long => 2
            {`items`:[{`a`:1}]} {`items`:[{`a`:2}]}~{`items`:[]} => items:array<struct<a:long>> => 3
            <x><date>d</date><count>0</count></x> <x><date>d</date><count>1</count><p><a>1</a></p></x> => a:long => 1
            <r><date>d</date><p><a>1</a></p></r> <r><date>d</date><p><a>2</a></p><p><a>3</a></p></r> => a:long => 3
            <o><l><a>1</a></l><l><a>2</a></l></o> <o><l><a>3</a></l><no>2</no></o> => l:array<struct<a:long>>,no:long => 2
            """)
    void allFilesOfTheFirstBatchChooseInAnyOrder(String sample, String schema, int rows) throws IOException {
        List<String> files = Arrays.asList(files(sample));
        for (int first = 0; first < files.size(); first++) {
            Collections.rotate(files, 1);
            Table table = new Table(scratch).load(files.toArray(String[]::new));

            assertThat(table.fates()).as(files.get(0)).containsOnly("ok");
            assertThat(table.schema()).as(files.get(0)).isEqualTo(schema);
            assertThat(table.rows()).hasSize(rows);
            assertThat(table.load(files.toArray(String[]::new)).rows()).hasSize(rows);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '"', textBlock = """
            {`orders`:[{`a`:1}]} => {`orders`:[{`a`:2}],`refund`:[%s{`a`:3}]} => {`a`:3},
            <r><o><a>1</a></o></r> => <r><o><a>2</a></o>%s<refund><a>3</a></refund></r> => <refund><a>3</a></refund>
            """)
    void otherRecordsOfALaterFileAreRejectedWithoutFailingIt(String first, String later, String other)
            throws IOException {
        Table table = new Table(scratch).load(files(first));
        String[] withOthers = files(later.replace("%s", other.repeat(19)));

        assertThat(table.load(withOthers).rows()).containsExactly("2");
        assertThat(table.rejects()).hasSize(20).containsOnly("1 null ROW_OTHER_RECORD");

        table.withSpec("recordPath: orders, rowTag: o, leaveOut: [refund]", "{name: a}")
                .load(withOthers);
        assertThat(table.rows()).containsExactly("2");
        assertThat(table.rejects()).isEmpty();
        assertThat(table.notices()).doesNotContain("refund");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            {`no`:1,`orders`:[{`a`:1},{`a  {`orders`:[{`a`:2}]}
            <r><no>1</no><o><a>1</a></o><o>  <r><o><a>2</a></o></r>
            """)
    void aBrokenOrEmptyFileHasNoSay(String sample) throws IOException {
        Table table = new Table(scratch).load(files(sample));

        assertThat(table.fates()).containsExactly("FILE_UNREADABLE", "ok", "ok");
        assertThat(table.rows()).containsExactly("2");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"schemaDrift: EVOLVE, otherValues: WARN", "schemaDrift: FAIL"})
    void aSpecThatTakesAnInvoicesLinesKeepsDoingSo(String settings) throws IOException {
        Table table = invoiceLinesUnder(settings);

        assertThat(table.rows()).containsExactly("A", "B");
        assertThat(table.rejects()).isEmpty();
        assertThat(table.notices()).contains("number", "buyer");
    }

    @Test
    void aSpecThatTakesNewColumnsRejectsWhatStandsBesideTheLines() throws IOException {
        Table table = invoiceLinesUnder("schemaDrift: EVOLVE");

        assertThat(table.rows()).containsExactly("A", "B");
        assertThat(table.rejects()).containsExactly("1 null ROW_OTHER_VALUE", "1 null ROW_OTHER_VALUE");
    }

    private Table invoiceLinesUnder(String settings) throws IOException {
        return new Table(scratch)
                .withSpec("format: JSON, recordPath: items, " + settings, "{name: sku}")
                .load(files("{`number`:1,`buyer`:{`name`:`x`},`items`:[{`sku`:`A`},{`sku`:`B`}]}"));
    }
}
