package dev.autoload.convert;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RepeatedNamesTest {
    @TempDir
    Path scratch;

    @Test
    void aListMayGrowAndShrinkFromFileToFile() throws IOException {
        Table table = new Table(scratch).load("id,tag,n\n1,a,5\n");

        assertThat(table.load("id,tag,tag,tag,n\n2,a,b,c,5\n").rows()).containsExactly("2|a|5|b|c");
        assertThat(table.load("id,tag,tag,n\n3,d,e,5\n").rows()).containsExactly("3|d|5|e|null");
        assertThat(table.load("id,tag,n\n4,f,5\n").rows()).containsExactly("4|f|5|null|null");
        assertThat(table.schema()).isEqualTo("id:long,tag:string,n:long,tag_2:string,tag_3:string");
    }

    @Test
    void oneBatchMayHaveListsOfSeveralLengths() throws IOException {
        Table table = new Table(scratch).load("id,tag,tag\n1,a,b\n", "id,tag\n2,c\n", "id,tag,tag,tag\n3,d,e,f\n");

        assertThat(table.rows()).containsExactlyInAnyOrder("1|a|b|null", "2|c|null|null", "3|d|e|f");
    }

    @Test
    void repeatsThatStandApartAreNotGuessed() throws IOException {
        Table table = new Table(scratch).load("buyer,name,item,name\n1,Ann,2,Tea\n");
        table.load("buyer,item,name\n1,2,Tea\n", "buyer,name,item,name,shop,name\n1,Ann,2,Tea,3,Ace\n");

        assertThat(table.fates()).containsOnly("FILE_AMBIGUOUS_COLUMN");
    }
}
