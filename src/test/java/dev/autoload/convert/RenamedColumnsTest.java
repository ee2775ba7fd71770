package dev.autoload.convert;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RenamedColumnsTest {
    private static final String HELD = "FILE_COLUMN_RENAMED";
    private static final String EVOLVE = "schemaDrift: EVOLVE";
    private static final String MASKED = "{name: id, type: long}, {name: ssn, privacy: SHA256}, {name: n, type: long}";

    @TempDir
    Path folder;

    private static String file(String header) {
        return header + "\n" + header.replaceAll("[^,]+", "1") + "\n";
    }

    private static String message(Table table) {
        return Objects.requireNonNull(table.result(table.fates().indexOf(HELD)).failure())
                .message();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            id,day,name,amount | id,day,name,amt | --rename amt=amount item_
            id,day,name,amount | key,day,name,amount | --rename key=id item_
            id,day,name,amount | id,on,name,amt | --rename on=day --rename amt=amount item_
            id,day,name,amount | id,day,name,amt,extra | --rename amt=amount item_
            id,day,name,late | id,late,day,title | --rename title=name item_
            id,margin %,n | id,margin $,n | --rename 'margin $=margin' item_
            id,margin %,n | id,margin,n | --rename margin=margin item_
            id,Q1.11,n | id,Q11.1,n | --rename Q11.1=q1_11 item_
            id,day,name,amount | id,day,name |
            id,day,name,amount | id,day,extra,name,amount |
            id,day,name,amount | id,name,amount,extra |
            id,day,name,amount | name,id,day,extra |
            id,day,name | name,id,extra |
            id,Unit Price,margin % | ID,unit_price,Margin (%) |
            """)
    void aNewColumnInThePlaceOfAMissingOneHoldsTheFile(String first, String second, String command) throws IOException {
        Table later = new Table(folder).load(file(first)).load(file(second));
        Table together = new Table(folder).load(file(first), file(second));
        assertThat(later.fates()).containsExactly(command == null ? "ok" : HELD);
        assertThat(together.fates()).containsExactly("ok", command == null ? "ok" : HELD);
        assertThat(together.schema()).isEqualTo(later.schema());
        if (command != null) {
            assertThat(message(later)).contains("`autoload retry " + command, "`autoload retry --force item_1.csv`");
        }
    }

    @Test
    void aFileIsNotHeldForDifferingFromOneThatFails() throws IOException {
        Table table = new Table(folder).load("id,day,amount\n1,2,3\n" + "1,2\n3,4,5\n".repeat(20), file("id,day,amt"));
        assertThat(table.fates()).containsExactly("FILE_TOO_MANY_REJECTED", "ok");
    }

    @Test
    void aWrittenListHoldsTooUnlessItSaysOtherwise() throws IOException {
        String columns = "{name: id}, {name: day}, {name: amount}";
        Table table = new Table(folder).withSpec("", columns);
        assertThat(table.load(file("id,day,amt"), file("id,day,a,b"), file("id,day,amount,a"))
                        .fates())
                .containsExactly(HELD, "ok", "ok");
        assertThat(table.withSpec("onRename: LOAD", columns)
                        .load(file("id,day,amt"))
                        .fates())
                .containsExactly("ok");
        assertThat(table.withSpec("schemaDrift: FAIL", columns)
                        .load(file("id,day,amt"))
                        .fates())
                .containsExactly("FILE_SCHEMA_DRIFT");
    }

    @Test
    void recordsThatNameTheirMembersAndRebuildsAreNotHeld() throws IOException {
        Table table = new Table(folder).load("{\"id\":1,\"margin %\":5}\n").load("{\"id\":2,\"margin $\":500}\n");
        assertThat(table.rows()).containsExactly("2|null|500");
        table = new Table(folder).load(file("id,day,amount"));
        table.mayEvolve = false;
        assertThat(table.load(file("id,day,amt")).fates()).containsExactly("ok");
    }

    @Test
    void aRebuildKeepsTheValuesOfNamesThatOnceLoadedAsOne() throws IOException {
        Table table = new Table(folder)
                .withSpec(
                        EVOLVE,
                        "{name: id}, {name: 'Amount ($)', rename: amount}, {name: tax}, {name: '%', rename: column_4}");
        table.mayEvolve = false;
        table.load(file("id,Amount ($),tax,%"), file("id,Amount,Tax $,%"), file("id,Amount (%),tax,%"));
        assertThat(table.rows()).containsExactlyInAnyOrder("1|1|1|1", "1|1|1|1", "1|null|1|1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            id,n,social~2,1,S | --rename social=ssn
            {"id":2,"n":1,"social":"S"} | --rename social=ssn
            <all><r><id>2</id><n>1</n><social>S</social></r><r><id>3</id></r></all> | --rename social=ssn
            {"id":2,"n":1,"person":{"ssn":"S"}} | 'person'
            {"id":1,"ssn":"S"}~{"id":2,"social":"S"} | under a second name
            id,ssn,n,SSN #~2,S,1,S | under a second name
            """)
    void aPrivateColumnUnderAnotherNameIsNotStored(String text, String hint) throws IOException {
        for (String attributes : List.of(MASKED, MASKED.replace("privacy: SHA256", "ignore: true"))) {
            Table table = new Table(folder).withSpec(EVOLVE + ", onRename: LOAD", attributes);
            assertThat(table.load(text.replace('~', '\n') + "\n").fates()).containsExactly(HELD);
            assertThat(message(table)).contains(hint, "--force");
        }
    }

    @Test
    void aPrivateMemberIsGuardedAtAnyDepth() throws IOException {
        Table table = new Table(folder)
                .withSpec(
                        EVOLVE, "{name: id}, {name: people, type: struct, array: true, attributes: [" + MASKED + "]}");
        assertThat(message(table.load("{\"id\":1,\"people\":[{\"id\":1,\"social\":\"S\"}]}\n{\"id\":2}\n")))
                .contains("--rename social=people.ssn");
        assertThat(message(table.load("{\"id\":1,\"staff\":[{\"id\":1,\"ssn\":\"S\"}]}\n{\"id\":2}\n")))
                .contains("--rename staff=people");
    }

    @Test
    void aPrivateColumnMayBeMissingOrHaveNewNeighbours() throws IOException {
        Table table = new Table(folder).withSpec(EVOLVE, MASKED);
        String late = "{\"id\":1,\"b\":1}\n".repeat(6_000) + "{\"id\":2,\"ssn\":\"S\",\"b\":1}\n";
        assertThat(table.load(file("id,n"), file("id,ssn,n,a"), late).fates()).containsExactly("ok", "ok", "ok");
        assertThat(table.withSpec("", MASKED).load(file("id,n,social")).fates()).containsExactly("ok");
    }

    @Test
    void aNewObjectIsNotOfferedAsTheNewNameOfAPrivateValue() throws IOException {
        Table table = new Table(folder).withSpec(EVOLVE, MASKED);

        assertThat(message(table.load("{\"id\":1,\"n\":1,\"person\":{\"ssn\":\"S\"}}\n{\"id\":2}\n")))
                .doesNotContain("--rename");
    }
}
