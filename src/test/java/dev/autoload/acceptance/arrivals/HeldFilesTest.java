package dev.autoload.acceptance.arrivals;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.support.DataDirectory;
import dev.autoload.support.Packed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The holds that need a file's rows or the archive, and the commands that their messages give. */
class HeldFilesTest {
    private static final String UPSERT = """
            metadata: {lineage: true, writeStrategy: {type: UPSERT_BY_KEY, key: [k]}}
            attributes: [{name: k, type: long}, {name: v}]
            """;

    private DataDirectory data;

    @BeforeEach
    void open(@TempDir Path root) {
        data = new DataDirectory(root);
    }

    private static String numbered(int rows) {
        return IntStream.range(0, rows)
                .mapToObj(id -> id + ",v" + id + "\n")
                .collect(Collectors.joining("", "id,v\n", ""));
    }

    @Test
    void theCommandInAHoldMeansThatVeryFileAndUnloadTakesItBack() throws IOException {
        data.drop("shop/sale_20240101.csv", "id\n1\n")
                .drop("shop/sale_20240102.csv", "id\n2\n")
                .run();
        data.drop("shop/sale.csv", "id\n8\n");
        assertThat(data.run("preview", "incoming/shop/sale.csv").all()).contains("A run would hold it");
        assertThat(data.run(1, "--dry-run").err()).contains("retry --force shop/sale.csv");
        data.run(1);

        Matcher command = Pattern.compile("retry --force '(.*)'`")
                .matcher(data.drop("shop/sale.csv", "id\n9\n").run(1).err());
        assertThat(command.find()).isTrue();
        data.run(1, "retry");
        data.run("retry", "--force", command.group(1));
        assertThat(data.rows("shop.sale", "id")).containsExactly("9");

        data.run("unload", "shop.sale", "sale.csv");
        assertThat(data.rows("shop.sale", "id")).containsExactly("1", "2");
    }

    @Test
    void aPlainRetryDoesNotLetAFileReplaceItsRival() throws IOException {
        data.drop("shop/sale.csv", "id\n1\n")
                .drop("shop/sale (1).csv", "id\n2\n")
                .run(1);
        data.run(1, "retry");
        assertThat(data.rows("shop.sale", "id")).containsExactly("1");

        data.run("retry", "--force");
        assertThat(data.rows("shop.sale", "id")).containsExactly("2");
    }

    @Test
    void aResendThatShrinksOrIsCutOffIsHeldWhileItsNeighboursLoad() throws IOException {
        data.drop("shop/sale_20240101.csv", numbered(100))
                .drop("shop/sale_20240102.csv", numbered(10))
                .run();

        String errors = data.drop("shop/sale_20240101.csv", numbered(49))
                .drop("shop/sale_20240102.csv", numbered(9).strip())
                .drop("shop/sale_20240103.csv", numbered(1))
                .run(1)
                .err();

        assertThat(errors).contains("100 rows with 49 rows", "cut off");
        assertThat(data.rows("shop.sale", "id")).hasSize(111);
    }

    @Test
    void knownBytesUnderAnotherDateLoadOnlyIfTheirRowsHoldNoDate() throws IOException {
        String dated = "id,sold\n1,2024-01-01\n";
        data.drop("shop/sale_20240101.csv", dated).drop("shop/sale_20240102.csv", dated);
        data.drop("shop/count_20240101.csv", numbered(1)).drop("shop/count_20240102.csv", numbered(1));

        assertThat(data.run(1).err()).contains("same bytes as sale_20240101.csv");

        assertThat(data.rows("shop.sale", "id")).hasSize(1);
        assertThat(data.rows("shop.count", "id")).hasSize(2);
    }

    @Test
    void aSnapshotThatWasWrittenLongBeforeTheStoredOneIsSuperseded() throws IOException {
        data.drop("shop/stock.csv", "v\nnew\n").run();
        data.drop("shop/stock.csv", "v\nold\n");
        Files.setLastModifiedTime(data.root().resolve("incoming/shop/stock.csv"), FileTime.from(Instant.EPOCH));

        assertThat(data.run().err()).contains("superseded");

        assertThat(data.rows("shop.stock", "v")).containsExactly("new");
        assertThat(data.rows("audit.audit", "outcome")).containsExactly("LOADED", "SUPERSEDED");
    }

    @Test
    void aResentArchiveReplacesAllOrNothingOfATable() throws IOException {
        data.drop(
                        "shop/day_20240301.zip",
                        Packed.zip("sale_1.csv", "id\n1\n", "sale_2.csv", "id\n2\n", "refund.csv", "id\n3\n"))
                .run();

        data.drop(
                        "shop/day_20240301.zip",
                        Packed.zip("sale_1.csv", "id\n11\n", "sale_2.csv", "id\nx\n", "refund.csv", "id\n3\n"))
                .run(1);
        assertThat(data.rows("shop.sale", "id")).containsExactly("1", "2");
        data.run("dismiss", "day_20240301.zip");

        assertThat(data.drop("shop/day_20240301.zip", Packed.zip("sale_1.csv", "id\n12\n"))
                        .run(1)
                        .err())
                .contains("nothing for this table");
        assertThat(data.rows("shop.sale", "id")).containsExactly("12");
        assertThat(data.rows("shop.refund", "id")).containsExactly("3");

        data.run("retry", "--force");
        assertThat(data.rows("shop.refund", "id")).isEmpty();
        assertThat(data.files("datasets/unresolved")).isEmpty();
    }

    @Test
    void withoutLineageAResendIsHeldAndForceLoadsTheTableAnew() throws IOException {
        data.spec("shop.sale", "attributes: [{name: id, type: long}]");
        data.drop("shop/sale_20240101.csv", "id\n1\n")
                .drop("shop/sale_20240102.csv", "id\n2\n")
                .run();

        data.drop("shop/sale_20240101.csv", "id\n11\n").run(1);
        data.run("retry", "--force");
        assertThat(data.rows("shop.sale", "id")).containsExactly("11", "2");

        data.run("unload", "shop.sale", "sale_20240101.csv");
        assertThat(data.rows("shop.sale", "id")).containsExactly("1", "2");
    }

    @Test
    void aLateFileNeedsOnlyTheLaterFilesOfTheArchive() throws IOException {
        data.spec("shop.price", UPSERT);
        data.drop("shop/price_20240101.csv", "k,v\n1,first\n")
                .drop("shop/price_20240104.csv", "k,v\n2,last\n")
                .run();
        Files.delete(data.root().resolve("datasets/archive/shop/price_20240101.csv"));

        data.drop("shop/price_20240102.csv", "k,v\n2,late\n3,late\n").run();
        assertThat(data.rows("shop.price", "k, v")).containsExactly("1|first", "2|last", "3|late");

        Files.delete(data.root().resolve("datasets/archive/shop/price_20240104.csv"));
        assertThat(data.drop("shop/price_20240103.csv", "k,v\n2,later\n").run(1).err())
                .contains("archive lacks", "price_20240104.csv");
        assertThat(data.rows("shop.price", "k, v")).containsExactly("1|first", "2|last", "3|late");
    }

    @Test
    void aLateFullSnapshotKeepsTheDeltasThatFollowIt() throws IOException {
        data.spec("shop.sale", """
                pattern: "sale_.*"
                metadata:
                  lineage: true
                  writeStrategy:
                    types: {OVERWRITE: 'fileSize > 5', APPEND: 'fileSize <= 5'}
                attributes: [{name: id, type: long}]
                """);
        data.drop("shop/sale_20240101.csv", "id\n1\n")
                .drop("shop/sale_20240103.csv", "id\n3\n")
                .run();

        data.drop("shop/sale_20240102.csv", "id\n200\n").run();
        assertThat(data.rows("shop.sale", "id")).containsExactly("200", "3");

        data.run("rebuild", "shop.sale");
        assertThat(data.rows("shop.sale", "id")).containsExactly("200", "3");
    }

    @Test
    void aFolderNamedByADateIsNoTable() throws IOException {
        data.drop("shop/2024-03-01/sale.csv", "id\n1\n")
                .drop("shop/2024-03-01/item.csv", "sku\n5\n")
                .run();
        data.drop("shop/2024-03-02/sale.csv", "id\n2\n")
                .drop("shop/2024-03-01/sale.csv", "id\n11\n")
                .run();

        assertThat(data.rows("shop.sale", "id, _file"))
                .containsExactly("11|2024-03-01/sale.csv", "2|2024-03-02/sale.csv");
        assertThat(data.rows("shop.item", "sku")).containsExactly("5");
    }

    @Test
    void aMonthToDateExportIsHeldUntilTheOneBeforeItIsUnloaded() throws IOException {
        data.drop("shop/sale_2024-02.csv", "id\n0\n")
                .drop("shop/sale_2024-03-01_to_2024-03-10.csv", "id\n1\n")
                .run();
        data.drop("shop/sale_2024-03-05.csv", "id\n5\n").run(1);
        data.run("dismiss", "sale_2024-03-05.csv");

        assertThat(data.drop("shop/sale_2024-03-01_to_2024-03-20.csv", "id\n1\n2\n")
                        .run(1)
                        .err())
                .contains("autoload unload shop.sale sale_2024-03-01_to_2024-03-10.csv");
        data.run("unload", "shop.sale", "sale_2024-03-01_to_2024-03-10.csv");
        data.run("retry");

        assertThat(data.rows("shop.sale", "id")).containsExactly("0", "1", "2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"APPEND", "UPSERT_BY_KEY, key: [id]"})
    void unloadTakesOnlyTheLastFileOfANameThatIsUsedAgain(String strategy) throws IOException {
        data.spec(
                "shop.sale",
                "metadata: {lineage: true, writeStrategy: {type: " + strategy
                        + "}}\nattributes: [{name: id, type: long}, {name: v}]");
        data.drop("shop/sale.csv", "id,v\n1,a\n").run();
        data.drop("shop/sale.csv", "id,v\n2,b\n").run();
        data.drop("shop/sale.csv", "id,v\n2,wrong\n3,wrong\n").run();

        assertThat(data.run("unload", "shop.sale", "sale.csv").err()).contains("Earlier ones stay");

        assertThat(data.rows("shop.sale", "id, v")).containsExactly("1|a", "2|b");
    }

    @Test
    void anExportAndADeltaThatWereWrittenInAnotherOrderAreHeld() throws IOException {
        data.drop("shop/sale.csv", "id\n1\n");
        age("shop/sale.csv", 5).run();
        data.drop("shop/sale_20240110.csv", "id\n2\n").drop("shop/sale_20240101.csv", "id\n1\n3\n");
        assertThat(age("shop/sale_20240101.csv", 9).run(1).err()).contains("before the full export");

        data.drop("shop/sale.csv", "id\n1\n4\n");
        assertThat(age("shop/sale.csv", 4).run(1).err()).contains("seems older than sale_20240110.csv");

        assertThat(data.rows("shop.sale", "id")).containsExactly("1", "2");
    }

    private DataDirectory age(String file, int days) throws IOException {
        Files.setLastModifiedTime(
                data.root().resolve("incoming/" + file),
                FileTime.from(Instant.now().minus(Duration.ofDays(days))));
        return data;
    }

    @Test
    void aWorkbookThatIsResentWithoutASheetIsHeldForThatTable() throws IOException {
        data.drop("shop/book_20240301.xlsx", Packed.workbook("A", "id\n1", "B", "code\n2"))
                .run();

        assertThat(data.drop("shop/book_20240301.xlsx", Packed.workbook("A", "id\n11"))
                        .run(1)
                        .err())
                .contains("nothing for this table");
        assertThat(data.rows("shop.book_b", "code")).containsExactly("2");
        data.run("retry", "--force");

        assertThat(data.rows("shop.book_a", "id")).containsExactly("11");
        assertThat(data.rows("shop.book_b", "code")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            person_20240302_full.csv | id,SSN,a,b,c/2,secret,1,2,3
            data.csv                 | id,ssn/2,secret
            person_20240302.csv      | id,ssn,social/2,,secret
            person_20240302.jsonl    | {"id":2,"ssn":null,"identity":{"ssn":"secret"}}
            """)
    void aPrivateValueThatWouldLandElsewhereHoldsItsFile(String name, String lines) throws IOException {
        data.spec(
                "shop.person",
                "metadata: {schemaDrift: EVOLVE}\nattributes: [{name: id, type: long}, {name: ssn, privacy: MD5}]");
        data.drop("shop/" + name, lines.replace('/', '\n') + "\n").drop("shop/city.csv", "id,name\n1,a\n");

        assertThat(data.run(1).all()).contains("in the clear").doesNotContain("secret");

        assertThat(data.files("datasets/shop.db")).allMatch(file -> file.startsWith("city/"));
        data.run("retry", "--force");
    }

    @Test
    void theRejectedRowsOfAFileThatIsHeldForAPrivateColumnAreNotRecorded() throws IOException {
        data.spec("shop.person", "attributes: [{name: id, type: long}, {name: ssn, privacy: MD5}]");
        data.drop("shop/person_20240302_full.csv", "id,ssn\n" + "1,a\n".repeat(30) + "2,secret,x\n");

        assertThat(data.run(1).all()).contains("in the clear").doesNotContain("secret");

        assertThat(data.run("errors").all()).contains("in the clear").doesNotContain("secret");
        assertThat(data.files("datasets/audit.db"))
                .noneMatch(file -> file.startsWith("rejected/") && file.endsWith(".parquet"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            csv   | id,ssn            | 1,a               | 2,secret,x
            jsonl | {"id":0,"ssn":""} | {"id":1,"ssn":"a"} | {"id":2,"ssn":secret}
            """)
    void aFileThatFailsShowsNoValueOfAnotherTablesPrivateColumn(String format, String first, String good, String bad)
            throws IOException {
        data.spec("shop.person", "attributes: [{name: id, type: long}, {name: ssn, privacy: MD5}]");
        data.write("metadata/load/shop/_config.sl.yml", "version: 1\nload:\n  metadata: {maxRejected: 0}\n");
        data.drop("shop/person_20240302_full." + format, first + "\n" + (good + "\n").repeat(30) + bad + "\n");

        assertThat(data.run(1).all()).contains("maxRejected").doesNotContain("secret");
        assertThat(data.run(1, "retry", "--force").all()).contains("in the clear");

        assertThat(data.run("errors").all()).doesNotContain("secret");
        assertThat(data.files("datasets/audit.db"))
                .noneMatch(file -> file.startsWith("rejected/") && file.endsWith(".parquet"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            name: ssn, privacy: MD5                | person/ssn=secret/part-0.csv
            name: ssn, ignore: true                | person/SSN=secret/part-0.csv
            name: tax, aliases: [ssn], privacy: MD5 | all.zip!person/ssn=secret/person.csv
            """)
    void aFolderThatNamesAPrivateValueReachesNoTable(String attribute, String path) throws IOException {
        data.spec(
                "shop.person", "metadata: {lineage: true}\nattributes: [{name: id, type: long}, {" + attribute + "}]");
        deliver(path, "id\n1\nx\n");

        assertThat(data.run(2).err()).contains("a folder's name has its value");
        assertThat(data.files("datasets")).noneMatch(file -> file.contains(".db/") && file.endsWith(".parquet"));

        data.spec("shop.person", "metadata: {schemaDrift: IGNORE}\nattributes: [{name: id, type: long}]");
        data.run();
        assertThat(data.rows("shop.person", "id")).containsExactly("1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            part-0.csv  | ''
            part-0.json | {"id":1,,,
            part-0.csv  | other,columns,only
            """)
    void aFileThatGivesNoRowsKeepsItsPrivateFolderOutOfTheAuditToo(String name, String text) throws IOException {
        data.spec("shop.person", "attributes: [{name: id, type: long}, {name: ssn, privacy: MD5}]");
        deliver("person/ssn=secret/" + name, text);

        assertThat(data.run(2).err()).contains("a folder's name has its value").doesNotContain("=secret");
        assertThat(data.files("datasets")).noneMatch(file -> file.contains(".db/") && file.endsWith(".parquet"));
    }

    @Test
    void inferWritesNoSpecThatWouldLiftTheHoldForAPrivateColumn() throws IOException {
        data.spec("shop.person", "attributes: [{name: id, type: long}, {name: ssn, privacy: MD5}]");
        data.drop("shop/person_20240302_full.csv", "id,ssn\n1,secret\n");

        assertThat(data.run(1, "infer").all()).contains("in the clear").doesNotContain("secret");

        assertThat(data.run(1).all()).contains("in the clear");
        assertThat(data.files("datasets/shop.db")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            sale/part-00000-3f9a1c2e.csv              | sale/part-00000-11ab01ff.csv              | false
            sale/2024-03-01/part-00000-3f9a1c2e.csv   | sale/2024-03-01/part-00000-11ab01ff.csv   | false
            sale_20240301_3f9a1c2e.csv                | sale_20240301_11ab01ff.csv                | false
            sale_20240301.csv                         | sale_20240301_2.csv                       | false
            sale_20240301.csv                         | sale_20240301_2.csv                       | true
            export.zip!sale_20240301.csv              | export2.zip!sale_20240301.csv             | false
            """)
    void anExportThatWasRunAgainIsHeldAndOneWithOtherRowsLoads(String first, String second, boolean together)
            throws IOException {
        deliver(first, numbered(5));
        if (!together) {
            data.run();
        }
        deliver(second, numbered(7).replace("v3", "mended"));

        assertThat(data.run(1).err()).contains("run again", "autoload unload");
        assertThat(data.rows("shop.sale", "id")).hasSize(5);

        deliver(second, "id,v\n0,v0\n8,a\n9,b\n");
        data.run();
        assertThat(data.rows("shop.sale", "id")).hasSize(8);
    }

    @ParameterizedTest
    @CsvSource({"false", "true"})
    void anExportThatWasRunAgainInAnotherOrderIsHeldAndOneWithAsManyOtherRowsLoads(boolean together)
            throws IOException {
        deliver("sale/part-00000-3f9a1c2e.csv", numbered(1000));
        if (!together) {
            data.run();
        }
        String reversed = IntStream.iterate(999, id -> id >= 0, id -> id - 1)
                .mapToObj(id -> id + ",v" + id + "\n")
                .collect(Collectors.joining("", "id,v\n", ""));
        deliver("sale/part-00000-a1ab01ff.csv", reversed.replace(",v3\n", ",mended\n"));

        assertThat(data.run(1).err()).contains("run again", "autoload unload");
        assertThat(data.rows("shop.sale", "id")).hasSize(1000);

        deliver("sale/part-00000-b2cd02ee.csv", reversed.replaceAll(",v(\\d)", ",w$1"));
        data.run();
        assertThat(data.rows("shop.sale", "id")).hasSize(2000);
    }

    @Test
    void rowsThatAnyFileMayHaveShowNoRerun() throws IOException {
        data.drop("shop/click/part-0-3f9a1c2e.csv", "kind,n\n" + "in,1\nout,1\n".repeat(2))
                .run();
        data.drop("shop/click/part-0-11ab01ff.csv", "kind,n\n" + "in,1\nout,1\n".repeat(3))
                .run();

        assertThat(data.rows("shop.click", "kind")).hasSize(10);
    }

    /** A name such as {@code a.zip!b.csv} is an archive with one member. */
    private void deliver(String name, String text) throws IOException {
        String[] names = name.split("!", -1);
        if (names.length == 1) {
            data.drop("shop/" + name, text);
        } else {
            data.drop("shop/" + names[0], Packed.zip(names[1], text));
        }
    }
}
