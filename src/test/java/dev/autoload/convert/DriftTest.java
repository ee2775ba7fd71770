package dev.autoload.convert;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.infer.StoredValues;
import dev.autoload.spec.project.TableDocument;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DriftTest {
    private Table table;

    @BeforeEach
    void createTable(@TempDir Path scratch) throws IOException {
        table = new Table(scratch);
    }

    private record Stored(boolean onlyNulls, boolean exact, int integer, int fraction) implements StoredValues {
        @Override
        public boolean holdsOnlyNulls(List<String> path) {
            return onlyNulls;
        }

        @Override
        public boolean longsAreExactAsDoubles(List<String> path) {
            return exact;
        }

        @Override
        public Digits mostDigits(List<String> path) {
            return new Digits(integer, fraction);
        }
    }

    @Test
    void matchesByNameAddsAtTheEndAndSuggestsAliases() throws IOException {
        table.load("trip_id,end_km,driver\n1,140,Ana\n").load("End KM,Fuel Type,tripId\n190,diesel,3\n");

        assertThat(table.schema()).isEqualTo("trip_id:long,end_km:long,driver:string,fuel_type:string");
        assertThat(table.rows()).containsExactly("3|190|null|diesel");
        assertThat(table.notices()).contains("'driver'", "'Fuel Type'", "aliases");
    }

    @Test
    void anUnchangedSpecIsTheSameDocument() throws IOException {
        TableDocument first = table.load("a,b\n1,2\n").document;

        assertThat(table.load("a,b\n3.0,N/A\n").document).isSameAs(first);
        assertThat(table.rows()).containsExactly("3|null");
    }

    @Test
    void widensAndStoresEarlierFilesInTheWiderType() throws IOException {
        table.with("load/shop/_config.sl.yml", "version: 1\nload: {metadata: {timezone: Asia/Tokyo}}\n")
                .load("a,b,c\n1,1,2024-03-01\n")
                .load("a,b,c\n2,2,2024-03-02\n", "a,b,c\n2.5,30000000000000000001,2024-03-02T06:45:00Z\n");

        assertThat(table.schema()).isEqualTo("a:double,b:decimal(38,0),c:timestamp");
        assertThat(table.rows())
                .containsExactly("2.0|2|2024-03-01 15:00:00+00", "2.5|30000000000000000001|2024-03-02 06:45:00+00");
        assertThat(table.batch.changes())
                .extracting(ConvertedBatch.Change::fileIndex)
                .containsExactly(1, 1, 1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1     | false | 19 | 0  | 2.5                   | decimal(38,1)  | 0
            1.5   | true  | 1  | 3  | 9007199254740993      | decimal(38,3)  | 0
            1.5   | true  | 30 | 10 | 9007199254740993      | double         | 1
            1     | true  | 1  | 0  | 1e999                 | long           | 1
            1     | true  | 1  | 0  | 12E3                  | long           | 1
            0.12345678901234567891 | true | 1 | 20 | 0.123456789012345678912 | decimal(38,21) | 0
            """)
    void widensOnlySoThatStoredValuesAreKept(
            String first, boolean exact, int integer, int fraction, String later, String type, int rejected)
            throws IOException {
        table.load("id,v\n1," + first + "\n").stored = new Stored(false, exact, integer, fraction);
        table.load("id,v\n1," + later + "\n2,3\n");

        assertThat(table.schema()).isEqualTo("id:long,v:" + type);
        assertThat(table.rejects()).hasSize(rejected);
    }

    @Test
    void wideningKeepsTheLongsOfEarlierFilesInTheBatch() throws IOException {
        table.load("id,v\n1,1\n").load("id,v\n1,9007199254740993\n", "id,v\n1,0.5\n");

        assertThat(table.rows()).containsExactly("1|9007199254740993.0", "1|0.5");
    }

    @Test
    void aLaterLeadingZeroOrPlusSignRejectsItsRow() throws IOException {
        table.load("id,depot\n1,75001\n").load("id,depot\n2,75002\n3,02134\n4,+5\n5,0\n");

        assertThat(table.rows()).containsExactly("2|75002", "5|0");
        assertThat(table.rejects()).hasSize(2);
    }

    @Test
    void aProvisionalColumnTakesTheTypeOfItsFirstValues() throws IOException {
        table.load("{\"id\":1,\"a\":null,\"b\":[]}\n")
                .load("{\"id\":2,\"b\":[]}\n", "{\"id\":3,\"a\":{\"x\":1},\"b\":[2.5]}\n");

        assertThat(table.rows()).containsExactly("2|null|[]", "3|{'x': 1}|[2.5]");
        assertThat(table.document.text()).doesNotContain("provisional");
    }

    @Test
    void aProvisionalColumnThatAReplayFilledStaysText() throws IOException {
        table.load("id,a\n1,\n").mayEvolve = false;
        assertThat(table.load("id,a,new\n2,x,1\n").rows()).containsExactly("2|x");

        table.mayEvolve = true;
        table.stored = new Stored(false, true, 0, 0);
        assertThat(table.load("id,a\n3,5\n").schema()).isEqualTo("id:long,a:string");
    }

    @Test
    void xmlElementsBecomeListsAndStructs() throws IOException {
        table.load("<r><i><t>a</t><p>1</p><n>x</n></i><i><t>b</t><p>2</p><n>y</n></i></r>")
                .load(
                        "<r><i><t>c</t><p>3</p><n>z</n></i><i><t/><p/></i></r>",
                        "<r><i><t>d</t><t>e</t><p in='EUR'>4.5</p><n lang='en'>w</n></i></r>");

        assertThat(table.rows())
                .containsExactly(
                        "[c]|{'in': NULL, 'value': 3.0}|{'lang': NULL, 'value': z}",
                        "null|null|null",
                        "[d, e]|{'in': EUR, 'value': 4.5}|{'lang': en, 'value': w}");
    }

    @Test
    void anXmlNameThatBecomesAmbiguousFailsTheFile() throws IOException {
        table.load("<r><i id='1'/><i id='2'/></r>").load("<r><i id='3'><id>x</id></i></r>");

        assertThat(table.fates()).containsExactly("FILE_AMBIGUOUS_COLUMN");
    }

    @Test
    void aFailedFileEvolvesNothingAndLeavesNoRow() throws IOException {
        table.load("id,n\n1,1\n")
                .load(
                        "id,n\n2,2\n",
                        "id,n,extra\n3,2.5,x\n" + "4,many,x\n".repeat(11),
                        "id,N_,-n\n5,1,2\n",
                        "x,y\n1,2\n",
                        "id,n\nsix,6\n",
                        "id,n\n7,7\n");

        assertThat(table.fates())
                .containsExactly(
                        "ok",
                        "FILE_TOO_MANY_REJECTED",
                        "FILE_AMBIGUOUS_COLUMN",
                        "FILE_WRONG_TABLE",
                        "FILE_ALL_REJECTED",
                        "ok");
        assertThat(table.rows()).containsExactly("2|2", "7|7");
        assertThat(table.batch.changes()).isEmpty();
        assertThat(table.result(1).rejected()).isEqualTo(11);
    }

    @Test
    void aLaterFileMayUseAnySpellingThatItProves() throws IOException {
        table.load("n;day\n1,5;25/03/2024\n")
                .load(
                        "n;day\n1.250;01/02/2024\n",
                        "n,day\n1.250,2 Jan 2024\n2.5,2024-01-03\n",
                        "n;day\n1;03/25/2024\n");

        assertThat(table.rows()).containsExactly("1250.0|2024-02-01", "1.25|2024-01-02", "2.5|2024-01-03");
        assertThat(table.fates()).containsExactly("ok", "ok", "FILE_DATE_ORDER_CONFLICT");
    }

    @Test
    void theFirstProvedOrderIsWrittenIntoTheSpec() throws IOException {
        table.load("id,day\n1,2024-01-01\n")
                .load("id,day\n2,01/02/2024\n3,2024-01-03\n", "id,day\n4,02/13/2024\n", "id,day\n5,01/02/2024\n");

        assertThat(table.rejects()).containsExactly("2 day VALUE_WRONG_TYPE");
        assertThat(table.rows()).containsExactly("3|2024-01-03", "4|2024-02-13", "5|2024-01-02");
    }

    @Test
    void ignoreLeavesOutWithAWarningAndFailRefuses() throws IOException {
        String attributes = "{name: a, type: long}, {name: b, aliases: [old]}";
        table.withSpec("", attributes).load("a,old,c\n1,x,y\n1.5,x,y\n");
        assertThat(table.rows()).containsExactly("1|x");
        assertThat(table.notices()).contains("'c'", "schemaDrift");

        table.withSpec("schemaDrift: FAIL", attributes).load("a,b,c\n1,x,y\n", "a\n1\n", "b,a\nx,1\n");
        assertThat(table.fates()).containsExactly("FILE_SCHEMA_DRIFT", "FILE_SCHEMA_DRIFT", "ok");
    }

    @Test
    void aFileIsNotRefusedByItsHeadAlone() throws IOException {
        table.load("{\"a\":1,\"b\":1,\"c\":1}\n").workload = new Workload(2, 1 << 20, 1);
        table.load("{\"x\":1}\n{\"a\":1,\"b\":2}\n");

        assertThat(table.rows()).containsExactly("null|null|null|1", "1|2|null|null");
    }

    @Test
    void aLaterFileOfTheBatchTakesNoRoomFromAShortenedNumberThatWasAccepted() throws IOException {
        table.withSpec("schemaDrift: EVOLVE", "{name: n, type: long}, {name: a, type: 'decimal(38,2)'}")
                .load("n,a\n1,1.5E+30\n2,1.25\n", "n,a\n3,0.1234567891\n4,2.5\n");

        assertThat(table.select(List.of("n"), "order by n")).containsExactly("1", "2", "4");
        assertThat(table.schema()).isEqualTo("n:long,a:decimal(38,2)");
        assertThat(table.rejects()).containsExactly("2 a VALUE_WRONG_TYPE");
    }
}
