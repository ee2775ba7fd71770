package dev.autoload.spec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.autoload.spec.project.Project;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FindingsTest {
    private static final String SOUND = "version: 1\ntable: {attributes: [{name: id}]}";

    private ProjectFolder folder;

    @BeforeEach
    void open(@TempDir Path root) {
        folder = new ProjectFolder(root);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            patern: x | Did you mean 'pattern'?
            separator: x | belongs directly under 'metadata'
            pattern: '*.csv' | Write .* for any text
            pattern: *.csv | Put quotes around
            pattern: "a\\.csv" | single quotes
            comment: "open | not valid YAML
            name: a | 'name' is already set on line 3
            rename: ../up | Try 'up'
            metadata: {seperator: ','} | Did you mean 'separator'?
            metadata: {format: CSV} | Did you mean 'DSV'?
            metadata: {encoding: UTF-9} | must be an encoding
            metadata: {timezone: Europe/Pariss} | Did you mean 'Europe/Paris'?
            metadata: {maxRejected: 110%} | a count, a share
            metadata: {freshness: {warn: soon}} | '6 hours'
            metadata: {withHeader: maybe} | true or false
            metadata: {quote: ab} | one character
            metadata: {maxRecordBytes: 9GB} | 1GB
            metadata: {onResend: REPLACE} | 'lineage: true'
            metadata: {sink: {connectionRef: dwh}} | not a connection
            metadata: {sink: {partition: [tags]}} | a struct or an array
            metadata: {writeStrategy: APPEND} | such as 'type: ...'
            metadata: {writeStrategy: {type: UPSERT}} | Did you mean 'UPSERT_BY_KEY'?
            metadata: {writeStrategy: {type: UPSERT_BY_KEY}} | Add 'key
            metadata: {writeStrategy: {type: UPSERT_BY_KEY, key: [Order No]}} | Did you mean 'id'?
            metadata: {writeStrategy: {type: UPSERT_BY_KEY, key: [hidden]}} | not stored
            metadata: {writeStrategy: {type: SCD2, key: id}} | Add 'timestamp
            metadata: {writeStrategy: {type: SCD2, key: id, timestamp: id}} | of type long
            metadata: {writeStrategy: {startTs: a}} | both or neither
            metadata: {writeStrategy: {type: OVERWRITE_BY_PARTITION}} | partitioned table
            metadata: {writeStrategy: {types: {SCD2: 'true'}}} | cannot be 'SCD2'
            metadata: {writeStrategy: {types: {APPEND: 'fileSise > 1'}}} | Did you mean 'fileSize'?
            metadata: {writeStrategy: {types: {APPEND: 'group(1) == "a"'}}} | no pattern
            metadata: {writeStrategy: {types: {APPEND: 'fileSize == "a"'}}} | a number is needed
            expectations: ["not_null('idd')"] | Did you mean 'id'?
            expectations: ["range('id', 5, 1)"] | wrong way round
            expectations: ["range('id', 5)"] | range('column', min, max)
            expectations: ["id > 0"] | must be a call
            """)
    void aMistakeInATableGetsItsLineAndAdvice(String line, String advice) {
        folder.table(
                "name: order\nattributes: [{name: Order No, rename: id, type: long}, {name: tags, array: true}, {name: hidden, ignore: true}]\n"
                        + line);
        assertOneErrorOnLine5(advice);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {name: a, type: doubel} | Did you mean 'double'?
            {name: a, type: varchar(20)} | Did you mean 'string'?
            {name: a, type: "decimal(40,2)"} | 38 digits
            {name: a, requried: true} | Did you mean 'required'?
            {name: Unit Price} | Add 'rename: unit_price'
            {name: ID} | already on line 4
            {type: long} | needs a name
            {name: a, type: struct} | needs 'attributes'
            {name: a, type: date, format: DD/MM/YYYY} | Write yyyy and dd
            {name: a, type: date, format: ddTmm} | not a date or time pattern
            {name: a, array: true, default: x} | cannot have a 'default'
            {name: a, type: long, default: none} | not a value of the type long
            {name: a, position: {first: 3, last: 1}} | not before it
            {name: a, privacy: SHA265} | Did you mean 'SHA256'?
            {name: a, privacy: MD5, type: long} | gives text
            {name: a, attributes: [{name: b, privacy: "SQL: 1"}]} | member of a struct
            """)
    void aMistakeInAnAttributeGetsItsLineAndAdvice(String attribute, String advice) {
        folder.table("attributes:\n  - name: id\n  - " + attribute);
        assertOneErrorOnLine5(advice);
    }

    private void assertOneErrorOnLine5(String advice) {
        assertThat(folder.errors())
                .singleElement()
                .asString()
                .startsWith("metadata/load/shop/order.sl.yml:5: ")
                .contains(advice);
    }

    @Test
    void aBrokenTableHoldsBackOnlyItselfAndKeepsItsPattern() {
        Project project = folder.table("pattern: 'ord_.*'\nattributes:\n\t- name: id")
                .write("load/shop/fine", SOUND)
                .load();
        assertThat(project.problem()).isEmpty();
        assertThat(project.domain("shop").tables())
                .extracting(table -> table.id().table())
                .containsExactly("fine");
        Domain.BrokenTable broken = project.domain("shop").brokenTables().get(0);
        assertThat(broken.pattern()).hasToString("ord_.*");
        assertThat(broken.problem().message()).contains("order.sl.yml:5:", "Indent with spaces");
        assertThatThrownBy(project.table(ProjectFolder.ORDER)::spec)
                .hasMessage(broken.problem().message());
    }

    @Test
    void aBrokenDomainHoldsBackItsTables() {
        Project project = folder.domain("inferNewTable: false")
                .write("load/shop/order", SOUND)
                .write("load/hr/staff", SOUND)
                .write("load/audit/x", SOUND)
                .load();
        assertThat(project.problem()).isEmpty();
        assertThat(project.domains())
                .extracting(domain -> domain.name()
                        + domain.tables().size()
                        + domain.brokenTables().size())
                .containsExactly("audit01", "hr10", "shop01");
        assertThat(project.table(new TableId("shop", "fresh"))
                        .problem()
                        .orElseThrow()
                        .message())
                .contains("Did you mean 'inferNewTables'?");
    }

    @Test
    void anInheritedMistakeNamesTheTable() {
        folder.domain("metadata: {writeStrategy: {type: UPSERT_BY_KEY, key: code}}")
                .write("load/shop/order", SOUND);
        assertThat(folder.errors())
                .singleElement()
                .asString()
                .startsWith("metadata/load/shop/_config.sl.yml:3: For shop.order: ");
    }

    @Test
    void tablesCannotShareANameATargetOrAFile() {
        Project project = folder.table("rename: Sale\nattributes: [{name: id}]")
                .write("load/shop/sale", SOUND)
                .write("load/shop/twin", SOUND)
                .write("load/shop/copy", "table: {name: twin, attributes: [{name: id}]}")
                .write("load/shop/old", "table: {rename: fresh, attributes: [{name: id}]}")
                .load();
        assertThat(project.domain("shop").tables())
                .extracting(table -> table.id().table())
                .containsExactly("old");
        assertThat(project.table(new TableId("shop", "copy"))
                        .problem()
                        .orElseThrow()
                        .message())
                .contains("holds the table 'twin'");
        assertThat(project.table(new TableId("shop", "fresh"))
                        .problem()
                        .orElseThrow()
                        .message())
                .contains("both be stored as shop.fresh");
        assertThat(project.table(new TableId("SHOP", "OLD")).id()).hasToString("shop.old");
    }

    @Test
    void aStarlakeKeyWithoutEffectGetsOneWarningWithItsPlaces() {
        folder.table("acl: [{role: x}]\nattributes: [{name: id}]")
                .write("load/hr/staff", "version: 1\ntable:\n  attributes: [{name: id}]\n  acl: []");
        assertThat(folder.errors()).isEmpty();
        assertThat(folder.warnings())
                .containsExactly(
                        "metadata/load/hr/staff.sl.yml:4: 'acl' has no effect in Autoload: grant access in the warehouse. Also at metadata/load/shop/order.sl.yml:3.");
    }

    @Test
    void anAliasThatAnotherAttributeTakesFirstGetsAWarning() {
        folder.table("attributes:\n  - {name: town, aliases: [city, town, place]}\n  - {name: city}");
        assertThat(folder.errors()).isEmpty();
        assertThat(folder.warnings())
                .singleElement()
                .asString()
                .contains("order.sl.yml:4: The alias 'city' has no effect", "on line 5");
    }

    @Test
    void aliasesThatExplodeAreRefused() {
        String bomb = IntStream.range(1, 40)
                .mapToObj(n -> "x-" + n + ": &a" + n + " [*a" + (n - 1) + ", *a" + (n - 1) + "]\n")
                .collect(Collectors.joining());
        assertThat(folder.write("load/shop/order", "x-0: &a0 x\n" + bomb).errors())
                .singleElement()
                .asString()
                .contains("expand to too much");
    }

    @Test
    void noDamageToAFileMakesLoadingThrow() {
        Map<String, String> files = new TreeMap<>(Map.of(
                "application",
                        "version: 1\napplication:\n  area: {stage: '{{a}}'}\n  connections:\n    db: {type: jdbc, options: {url: '${a}'}}\n  metadata: {ack: ok}\n",
                "env", "version: 1\nenv:\n  a: x\n  b: '{{a}}'\n",
                "types/types",
                        "version: 1\ntypes:\n- {name: m, primitiveType: decimal, zone: '9,2', pattern: '\\d+', sample: 1}\n",
                "load/shop/_config",
                        "load:\n  name: shop\n  metadata: {write: APPEND, sink: {partition: {attributes: [a]}}}\n  schemas:\n  - {name: t, merge: {key: [a]}, attributes: &x [{name: a}, {name: b}]}\n",
                "load/shop/order", """
                version: 1
                table:
                  pattern: 'o(\\d+)'
                  metadata: {writeStrategy: {types: {APPEND: 'group(1).toInt > 2'}}, options: {sep: "\\t"}}
                  expectations: ["range('a', 1, 2)", {expect: "row_count(1, 2)"}]
                  attributes:
                    - &a {name: a, type: m, default: 1}
                    - {<<: *a, name: b, privacy: "Mask('*',1,1,1)", position: {first: 0, last: 1}}
                """));
        files.forEach(folder::write);
        assertThat(folder.errors()).isEmpty();
        Random random = new Random(4);
        String noise = "{}[]:,-'\"*&#\n \t()\\0a~!|>?%\0";
        int faulty = 0;
        for (Map.Entry<String, String> file : files.entrySet()) {
            for (int round = 0; round < 150; round++) {
                StringBuilder damaged = new StringBuilder(file.getValue());
                int at = random.nextInt(damaged.length());
                damaged.replace(
                        at,
                        at + random.nextInt(6),
                        random.nextBoolean() ? "" : String.valueOf(noise.charAt(random.nextInt(noise.length()))));
                List<Finding> findings =
                        folder.write(file.getKey(), damaged.toString()).load().findings();
                assertThat(findings)
                        .as(damaged.toString())
                        .allMatch(finding -> finding.origin().line() > 0);
                faulty += findings.isEmpty() ? 0 : 1;
            }
            folder.write(file.getKey(), file.getValue());
        }
        assertThat(faulty).isGreaterThan(400);
    }
}
