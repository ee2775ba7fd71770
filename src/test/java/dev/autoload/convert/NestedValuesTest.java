package dev.autoload.convert;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The lists, objects and keys of JSON and XML records. In JSON, backticks stand for double quotes. */
class NestedValuesTest {
    private static final String TYPED =
            "<r><i><n xsi:type='xs:int'>5</n></i><i><n xsi:type='xs:int' xsi:nil='true'/></i></r>";

    private Table table;

    @BeforeEach
    void createTable(@TempDir Path scratch) throws IOException {
        table = new Table(scratch);
    }

    private static String lines(String... records) {
        return String.join("\n", records).replace('`', '"');
    }

    /** A file with one record for each value, in which it is the field {@code v}. */
    private static String values(String spaced) {
        return lines(Arrays.stream(spaced.split(" ", -1))
                .map(value -> "{`id`:1,`v`:" + value + "}")
                .toArray(String[]::new));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '~', textBlock = """
            {`a`:1} [{`a`:2},{`b`:3}] => array<struct<a:long,b:long>> => [{'a': 1, 'b': NULL}];[{'a': 2, 'b': NULL}, {'a': NULL, 'b': 3}]
            `x` [`y`,`z`] => array<string> => [x];[y, z]
            [1,2] 2.5 => array<double> => [1.0, 2.0];[2.5]
            [] {`a`:1} => struct<a:long> => null;{'a': 1}
            {} [1] => array<long> => [];[1]
            `none` [1,2] => string => none;[1,2]
            `none` [{`a`:1}] => string => none;[{"a":1}]
            {`a`:1} [1] => string => {"a":1};[1]
            """)
    void aFirstBatchIsTypedAlikeInOneFileOrSeveral(String spaced, String type, String rows, @TempDir Path scratch)
            throws IOException {
        table.load(values(spaced));
        Table apart = new Table(scratch)
                .load(Arrays.stream(spaced.split(" ", -1))
                        .map(NestedValuesTest::values)
                        .toArray(String[]::new));

        for (Table loaded : new Table[] {table, apart}) {
            assertThat(loaded.schema()).isEqualTo("id:long,v:" + type);
            assertThat(String.join(";", loaded.rows()).replace("1|", "")).isEqualTo(rows);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '~', textBlock = """
            [] => {`a`:1} [] => struct<a:long> => {'a': 1};null
            [] => {`a`:1} [{`a`:2}] => array<struct<a:long>> => [{'a': 1}];[{'a': 2}]
            [1,2] => 2.5 => array<double> => [2.5]
            [{`a`:1}] => {`a`:2,`b`:3} {} => array<struct<a:long,b:long>> => [{'a': 2, 'b': 3}];[]
            {`a`:1} => {`a`:2} [{`a`:2.5,`b`:3}] => array<struct<a:double,b:long>> => [{'a': 2.0, 'b': NULL}];[{'a': 2.5, 'b': 3}]
            {`o`:{`a`:1}} => {`o`:[{`a`:2}]} => struct<o:array<struct<a:long>>> => {'o': [{'a': 2}]}
            {`a`:1} => [] [1] {`a`:2} => struct<a:long> => null;{'a': 2}
            """)
    void aLaterFileMayHaveOneValueOrSeveral(String first, String later, String type, String rows) throws IOException {
        table.load(values(first)).load(values(later));

        assertThat(table.schema()).isEqualTo("id:long,v:" + type);
        assertThat(String.join(";", table.rows()).replace("1|", "")).isEqualTo(rows);
    }

    @Test
    void anEarlierFileOfTheBatchIsStoredAsAListToo() throws IOException {
        table.load(values("{`a`:1}")).load(values("{`a`:2}"), values("[{`a`:3},{`a`:4}]"));

        assertThat(table.rows()).containsExactlyInAnyOrder("1|[{'a': 2}]", "1|[{'a': 3}, {'a': 4}]");
    }

    @Test
    void anEarlierFileOfTheBatchHasNullForWhatProvesToBeAnEmptyObject() throws IOException {
        table.load(values("[]")).load(values("[]"), values("{`a`:1}"));

        assertThat(table.rows()).containsExactlyInAnyOrder("1|null", "1|{'a': 1}");
    }

    @Test
    void spellingsOfAKeyAreOneColumnInEveryFile() throws IOException {
        table.load(lines("{`userName`:1}", "{`User Name`:2.5}"));
        assertThat(table.rows()).containsExactly("1.0", "2.5");

        table.load(lines("{`USERNAME`:3}", "{`user_name`:4}", "{`userName`:5}"));
        assertThat(table.schema()).isEqualTo("user_name:double");
        assertThat(table.rows()).containsExactly("3.0", "4.0", "5.0");
    }

    @Test
    void spellingsThatMeetInOneRecordStayApartFromThenOn() throws IOException {
        table.load(lines("{`id`:1}\n".repeat(5_000) + "{`ID`:2}", "{`id`:3,`ID`:4}"));
        assertThat(table.rows()).endsWith("1|null", "null|2", "3|4");

        assertThat(table.load(lines("{`id`:5}", "{`ID`:6}")).rows()).containsExactly("5|null", "null|6");
    }

    @Test
    void spellingsOfAnElementAreOneColumnButAnAttributeIsAnother() throws IOException {
        table.load("<r><i><Name>a</Name></i><i><name>b</name></i><i NAME='c'/></r>");

        assertThat(table.rows()).containsExactly("a|null", "b|null", "null|c");
    }

    @Test
    void aTypeMakesNoStruct() throws IOException {
        table.load(TYPED).load(TYPED);

        assertThat(table.schema()).isEqualTo("n:long");
        assertThat(table.rows()).containsExactly("5", "null");
    }

    @Test
    void aTypeThatTellsRecordsApartIsKept() throws IOException {
        table.load("<r><i xsi:type='Sale'><by xsi:type='Cash'/></i><i xsi:type='Refund'><by xsi:type='Card'/></i></r>");

        assertThat(table.rows()).containsExactly("Sale|{'type': Cash}", "Refund|{'type': Card}");
    }

    @Test
    void aSpecThatStoresTheTypeStillGetsIt() throws IOException {
        table.withSpec(
                        "format: XML, rowTag: i, schemaDrift: EVOLVE",
                        "{name: n, type: struct, attributes: [{name: type}, {name: value, type: long}]}")
                .load(TYPED);

        assertThat(table.rows()).containsExactly("{'type': 'xs:int', 'value': 5}", "null");
    }

    private static String mapOfMaps(int side) {
        return values(IntStream.range(0, side * side)
                .mapToObj(n -> "{`size`:1,`m`:{`a" + n / side + "`:{`b" + n % side + "`:{}}}}")
                .collect(Collectors.joining(" ")));
    }

    @Test
    void aMapOfMapsIsTextAndWhatIsAroundItStaysAStruct() throws IOException {
        table.load(mapOfMaps(40));

        assertThat(table.schema()).isEqualTo("id:long,v:struct<size:long,m:string>");
        assertThat(table.notices()).contains("'v.m'").doesNotContain("v.m.");
    }

    @Test
    void aStructDoesNotGrowIntoAMapOfMaps() throws IOException {
        table.load(mapOfMaps(2)).load(mapOfMaps(40));

        assertThat(table.fates()).containsExactly("FILE_LIMIT_EXCEEDED");
        assertThat(table.result(0).failure().message()).contains("'v.m'", "type: string");
    }
}
