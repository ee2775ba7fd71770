package dev.autoload.convert;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A rejected row has no say in the types. */
class RejectedRowsTest {
    private Table table;

    @BeforeEach
    void createTable(@TempDir Path scratch) throws IOException {
        table = new Table(scratch);
    }

    @Test
    void widensNothingWhicheverColumnRejectsIt() throws IOException {
        table.load("qty,id,day\n5,1,2024-01-01\n").load("qty,id,day\n6,2,2024-01-02\n2.5,junk,2024-01-02 10:00:00\n");

        assertThat(table.schema()).isEqualTo("qty:long,id:long,day:date");
        assertThat(table.rows()).containsExactly("6|2|2024-01-02");
        assertThat(table.batch.changes()).isEmpty();
    }

    @Test
    void anAcceptedRowBesideItStillWidens() throws IOException {
        table.load("id,a,b\n1,5,5\n").load("id,a,b\njunk,2.5,2.5\n2,6,6\n", "id,a,b\n3,0.5,7\njunk,7,0.5\n");

        assertThat(table.schema()).isEqualTo("id:long,a:double,b:long");
        assertThat(table.rows()).containsExactly("2|6.0|6", "3|0.5|7");
    }

    @Test
    void widensNoColumnThatIsEmptyInTheOtherRows() throws IOException {
        table.load("id,qty\n1,5\n").load("id,qty\n2,\njunk,2.5\n");

        assertThat(table.schema()).isEqualTo("id:long,qty:long");
    }

    @Test
    void makesNoTextOfANewOrProvisionalColumn() throws IOException {
        table.load("id,a\n1,\n").load("id,a,b\n2,5,6\njunk,x,y\n");

        assertThat(table.schema()).isEqualTo("id:long,a:long,b:long");
    }

    @Test
    void makesNoListOfAnXmlElement() throws IOException {
        table.load("<r><i><id>1</id><t>a</t></i><i><id>2</id><t>b</t></i></r>")
                .load("<r><i><id>3</id><t>c</t></i><i><id>junk</id><t>d</t><t>e</t></i></r>");

        assertThat(table.schema()).isEqualTo("id:long,t:string");
    }

    @Test
    void keepsItsNewFieldsForWhenItIsCorrected() throws IOException {
        table.load("{\"id\":1,\"o\":{\"n\":1}}\n")
                .load("{\"id\":2}\n{\"id\":\"junk\",\"o\":{\"n\":2.5},\"note\":\"x\"}\n");

        assertThat(table.schema()).isEqualTo("id:long,o:struct<n:long>,note:string");
    }

    @Test
    void stillProvesTheSpellingOfTheOtherRows() throws IOException {
        table.load("id,day\n1,2024-01-01\n").load("id,day\n2,03/04/2024\njunk,25/04/2024\n");

        assertThat(table.rows()).containsExactly("2|2024-04-03");
    }
}
