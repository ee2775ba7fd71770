package dev.autoload.acceptance.arrivals;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.support.DataDirectory;
import dev.autoload.support.Packed;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Held files and folder columns, through the real command. */
class RetryRenameTest {
    private static final String TABLE = "shop.sale";
    private static final String SPEC = DataDirectory.specPath(TABLE);

    private DataDirectory data;

    @BeforeEach
    void open(@TempDir Path root) {
        data = new DataDirectory(root);
    }

    @Test
    void theOfferedCommandWritesTheAliasAndLoadsTheFile() throws IOException {
        data.drop("shop/sale_20240101.csv", "id,name,amount\n1,a,5\n")
                .drop("shop/sale_20240102.csv", "id,name,a=b $\n2,b,6\n")
                .drop("shop/sale_20240103.zip", Packed.zip("sale.csv", "id,name,a=b $\n3,c,7\n"));
        assertThat(data.run(1).err())
                .contains("`autoload retry --rename 'a=b $=amount' shop/sale_20240102.csv`")
                .contains("`autoload retry --rename 'a=b $=amount' sale_20240103.zip`");
        String before = data.read(SPEC);

        assertThat(data.run(2, "retry", "--rename", "amount").err()).contains("NEW=OLD");
        assertThat(data.run(2, "retry", "--rename", "a=b $=amount", "--rename", "name=id")
                        .err())
                .contains("Nothing was changed: --rename name=id");
        assertThat(data.run(2, "retry", "--rename", "amount=a=b $").err()).contains("lacks 'amount'", "'a=b $'");
        assertThat(data.run("retry", "--rename", "a=b $=amount", "--dry-run").out())
                .contains("+      aliases: [");
        assertThat(data.read(SPEC)).isEqualTo(before);

        data.run("retry", "--rename", "a=b $=amount", "sale_20240103.zip");
        data.run("retry", "--rename", "a=b $=amount", "shop/sale_20240102.csv");
        assertThat(data.read(SPEC)).isEqualTo(before + "      aliases: [\"a=b $\"]\n");
        assertThat(data.rows(TABLE, "id, amount")).containsExactly("1|5", "2|6", "3|7");
    }

    @Test
    void aliasesJoinThoseThatAreThereInTheirOwnStyle() throws IOException {
        String body = """
                metadata: {schemaDrift: EVOLVE}
                attributes:
                  - {name: id}
                  - {name: a, aliases: [x%s]}  # flow
                  - name: b
                    aliases:
                      - y  # block%s
                  - {name: c, aliases: %s}
                  - name: who
                    type: struct
                    attributes:
                      - {name: ssn, privacy: MD5%s}
                  - {name: d}
                  - {name: e}
                """;
        String expected = data.spec(TABLE, body.formatted(", a2", "\n      - b2", "[z, c2]", ", aliases: [social]"))
                .read(SPEC);
        data.spec(TABLE, body.formatted("", "", "z", "")).drop("shop/sale_1.json", """
                        {"id":"1","a2":"A","b2":"B","c2":"C","who":{"social":"a"},"d":"","e":""}""");
        assertThat(data.run(1).err()).contains("--rename social=who.ssn");

        data.run("retry", "--rename", "a2=a", "--rename", "b2=b", "--rename", "c2=c", "--rename", "social=who.ssn");
        assertThat(data.read(SPEC)).isEqualTo(expected);
        assertThat(data.rows(TABLE, "a, b, c, who.ssn")).containsExactly("A|B|C|0cc175b9c0f1b6a831c399e269772661");
    }

    @Test
    void forceAddsTheColumnAndLaterFilesFollow() throws IOException {
        data.drop("shop/sale_1.csv", "id,name,amount\n1,a,5\n")
                .drop("shop/sale_2.csv", "id,name,tax\n2,b,6\n")
                .run(1);
        data.run("retry", "--force", "shop/sale_2.csv");
        data.drop("shop/sale_3.csv", "id,name,tax\n3,c,7\n").run();
        assertThat(data.rows(TABLE, "id, amount, tax")).containsExactly("1|5|null", "2|null|6", "3|null|7");
    }

    @Test
    void folderColumnsSurviveReplayAndRebuild() throws IOException {
        data.spec(TABLE, """
                        metadata: {schemaDrift: EVOLVE, maxRejected: 100%}
                        attributes: [{name: id, type: long}, {name: qty, type: long}]
                        """)
                .drop("shop/sale/region=north/part-0.csv", "id,qty\n1,1\n2,two\n")
                .drop("shop/sale/year=2024/more.zip", Packed.zip("region=south/part-0.csv", "id,qty\n3,3\n"))
                .run();
        String replay = data.files("datasets/replay").stream()
                .filter(file -> file.endsWith(".csv"))
                .findFirst()
                .orElseThrow();
        data.edit("datasets/replay/" + replay, "two", "2").run("replay");
        String[] rows = {"1|1|north|null", "2|2|north|null", "3|3|south|2024"};
        assertThat(data.rows(TABLE, "id, qty, region, year")).containsExactly(rows);
        data.run("rebuild", TABLE);
        assertThat(data.rows(TABLE, "id, qty, region, year")).containsExactly(rows);
    }

    @Test
    void previewShowsFolderColumns() throws IOException {
        data.drop("shop/sale/region=north/part-0.csv", "id\n1\n");

        String file = data.root()
                .resolve("incoming/shop/sale/region=north/part-0.csv")
                .toString();
        assertThat(data.run("preview", "--format", "json", file).out()).contains("\"region\"", "\"north\"");
    }
}
