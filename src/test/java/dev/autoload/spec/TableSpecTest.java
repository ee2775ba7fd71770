package dev.autoload.spec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.type.DataType;
import dev.autoload.type.NamedType;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableSpecTest {
    private static final String COLUMNS =
            "attributes: [{name: ID, type: long}, {name: at, type: timestamp}, {name: note}]\n";

    private ProjectFolder folder;

    @BeforeEach
    void open(@TempDir Path root) {
        folder = new ProjectFolder(root);
    }

    @Test
    void metadataIsInheritedAndBlocksAreReplacedWhole() {
        TableSpec spec = folder.application(
                        "metadata: {maxShrink: 20%, separator: '|', freshness: {warn: 1 day, error: 2 days}}")
                .domain("rename: store\nmetadata: {separator: ',', writeStrategy: {type: UPSERT_BY_KEY, key: [id]}}")
                .table(COLUMNS + "rename: orders\nmetadata: {freshness: {error: 6 hours}}")
                .spec();
        assertThat(spec.target()).hasToString("store.orders");
        assertThat(spec.get(MetadataKeys.MAX_SHRINK)).hasToString("20%");
        assertThat(spec.metadata().origin(MetadataKeys.SEPARATOR)).hasToString("metadata/load/shop/_config.sl.yml:4");
        assertThat(spec.metadata().find(MetadataKeys.FRESHNESS_WARN)).isEmpty();
        assertThat(spec.metadata().find(MetadataKeys.FRESHNESS_ERROR)).contains(Duration.ofHours(6));
        assertThat(spec.writeStrategy().key()).containsExactly("ID");
    }

    @Test
    void starlakesSynonymsBecomeKeys() {
        TableSpec spec = folder.application("""
                rejectAllOnError: true
                emptyIsNull: false
                loadStrategyClass: ai.starlake.job.load.IngestionNameStrategy
                dsvOptions: {quote: "'"}
                """)
                .table(
                        COLUMNS
                                + "metadata: {separator: ',', options: {delimiter: '\\t', header: false, quote: x, skipRows: 2, timestampFormat: dd.MM.yyyy HH}}")
                .spec();
        assertThat(spec.layout())
                .isEqualTo(new LayoutFacts(null, null, "\t", "'", null, false, null, null, null, null));
        assertThat(spec.get(MetadataKeys.SKIP_ROWS)).isEqualTo(2);
        assertThat(spec.get(MetadataKeys.FILE_ORDER)).isEqualTo(MetadataKeys.FileOrder.NAME);
        assertThat(spec.get(MetadataKeys.EMPTY_IS_NULL)).isFalse();
        assertThat(spec.get(MetadataKeys.MAX_REJECTED).allows(1, 1000)).isFalse();
        assertThat(spec.attributes().get(1).format()).isEqualTo("dd.MM.yyyy HH");
        assertThat(folder.table(COLUMNS + "metadata: {format: JSON_FLAT, array: true}")
                        .spec()
                        .layout()
                        .format())
                .isEqualTo(FileFormat.JSON_ARRAY);
    }

    @Test
    void withoutDetectionTheDefaultsAreStated() {
        assertThat(folder.table(COLUMNS + "metadata: {detect: false}").spec().layout())
                .isEqualTo(new LayoutFacts(FileFormat.DSV, "UTF-8", ";", "\"", "\\", true, null, null, null, null));
    }

    @Test
    void theSchemaHasWhatIsStored() {
        TableSpec spec = folder.table("""
                attributes:
                  - {name: no, default: 010, nullValues: [NULL, ~, 1.10]}
                  - {name: Unit Price, rename: price, type: "decimal(10, 2)"}
                  - {name: not stored, ignore: true}
                  - {name: grid, type: float, array: 2}
                  - {name: at, array: true, attributes: [{name: x, type: int}, {name: y, type: int32}, {name: z, ignore: true}]}
                  - {name: source, script: "SQL: sl_input_file_name", required: true}
                """).spec();
        assertThat(spec.schema())
                .hasToString(
                        "struct<no:string,price:decimal(10,2),grid:array<array<float>>,at:array<struct<x:long,y:int>>,source:string>");
        assertThat(spec.attributes().get(0).defaultValue()).isEqualTo("010");
        assertThat(spec.attributes().get(0).nullValues()).containsExactly("NULL", "~", "1.10");
        assertThat(spec.attributes().get(5))
                .extracting(Attribute::script, Attribute::required)
                .containsExactly("sl_input_file_name", false);
        assertThat(spec.needsSql()).isTrue();
    }

    @Test
    void anEmptyDefaultIsAValueOnlyForText() {
        TableSpec spec = folder.table("attributes: [{name: a, default: ''}, {name: b, type: long, default: ''}]")
                .spec();
        assertThat(spec.attributes()).extracting(Attribute::defaultValue).containsExactly("", null);
    }

    @Test
    void aFilterOnFixedWidthLinesNeedsNoSqlOverColumns() {
        String table = "filter: value like 'A%'\nattributes: [{name: a, position: {first: 0, last: 3}}]\n";
        assertThat(folder.table(table).spec().needsSql()).isTrue();
        assertThat(folder.table(table + "metadata: {format: POSITION}").spec().needsSql())
                .isFalse();
    }

    @Test
    void namedTypesOverrideInOrder() {
        TableSpec spec = folder.write("types/default", """
                version: 1
                types:
                  - {name: string, pattern: ".+", ddlMapping: {Postgres: varchar(8000), sql: }}
                  - {name: date, primitiveType: date, pattern: yyyy-MM-dd}
                  - {name: money, pattern: x}
                """)
                .write("types/types", "version: 1\ntypes: [{name: money, primitiveType: decimal, pattern: '\\d{{1}}'}]")
                .table("attributes: [{name: a}, {name: b, type: date}, {name: c, type: builtin.date}]")
                .load()
                .table(ProjectFolder.ORDER)
                .spec();
        assertThat(spec.attributes())
                .extracting(Attribute::type)
                .containsExactly(
                        new NamedType(
                                "string",
                                DataType.Scalar.STRING,
                                null,
                                null,
                                Map.of("postgres", "varchar(8000)"),
                                false),
                        new NamedType("date", DataType.Scalar.DATE, "yyyy-MM-dd", null, Map.of(), false),
                        NamedType.of(DataType.Scalar.DATE));
        assertThat(folder.errors())
                .singleElement()
                .asString()
                .startsWith("metadata/types/types.sl.yml:2: 'pattern' is not a valid regular expression");
        folder.write("types/types", "version: 1\ntypes: [{name: money, primitiveType: decimal, zone: '12,2'}]")
                .table("attributes: [{name: a, type: money}]");
        assertThat(folder.spec().schema()).hasToString("struct<a:decimal(12,2)>");
    }

    @Test
    void privacyIsReadWithItsArguments() {
        TableSpec spec = folder.application(
                        "privacy: {options: {stars: 'ai.starlake.utils.Hide(\"*\",5)', card: \"ai.starlake.utils.Mask('#',4,1,2)\"}}")
                .table("""
                attributes:
                  - {name: a, privacy: sha256}
                  - {name: b, privacy: STARS}
                  - {name: c, privacy: card}
                  - {name: d, privacy: 'Email("SHA-1")'}
                  - {name: e, privacy: APPROXLONG20, type: long}
                  - {name: f, privacy: "SQL: concat('a', f)"}
                  - {name: g, privacy: IPv4(2)}
                """)
                .spec();
        assertThat(spec.attributes())
                .extracting(Attribute::privacy)
                .containsExactly(
                        new Privacy.Digest("SHA-256"),
                        new Privacy.Hide("*****"),
                        new Privacy.Mask('#', 4, 1, 2),
                        new Privacy.Email("SHA-1"),
                        new Privacy.Approximate(20, true),
                        new Privacy.Sql("concat('a', f)"),
                        new Privacy.IpAddress(4, 2));
    }

    @Test
    void expectationsAreBuiltInOrMacros() {
        folder.file("metadata/expectations/deep/mine.j2", """
                {% macro counted(where) %}select count(*) from {{ sl_this }} where {{ where }}{% endmacro %}
                {% macro no_nulls(column) -%}
                  {{ counted(column ~ ' is null') }}
                {%- endmacro %}
                {% macro broken() %}{% if %}{% endmacro %}
                """).table(COLUMNS + """
                expectations:
                  - expect: unique('id', "at")
                  - {expect: "range('id', -1, null)", failOnError: false}
                  - expect: allowed_values('note', 'it''s', 'a, b')
                  - row_count(1)
                  - expect: condition("note <> ')'")
                  - expect: no_nulls('note')
                  - expect: absent('note')
                """);
        assertThat(folder.spec().expectations())
                .extracting(Expectation::check)
                .containsExactly(
                        new Expectation.Unique(List.of("ID", "at")),
                        new Expectation.Range("ID", "-1", null),
                        new Expectation.AllowedValues("note", List.of("it's", "a, b")),
                        new Expectation.RowCount(1, Long.MAX_VALUE),
                        new Expectation.Condition("note <> ')'"),
                        new Expectation.Macro("select count(*) from sl_this where note is null"));
        assertThat(folder.spec().expectations())
                .extracting(Expectation::failOnError)
                .containsExactly(true, false, true, true, true, false);
        assertThat(folder.warnings()).singleElement().asString().contains(":11:", "'absent'");
        assertThat(folder.application("expectations: {failOnError: true}")
                        .spec()
                        .expectations())
                .last()
                .matches(Expectation::failOnError);
        assertThat(folder.application("expectations: {active: false}").spec().expectations())
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            group("kind") == "all"; true
            group(1).toUpperCase.startsWith("AL") && group(2).toInt % 2 == 1; true
            fileSizeKo == 2 && fileSizeMo == 0 && fileSize > 2 * 1024; true
            isFileLastDayOfMonth && fileDayOfWeek == 4; true
            isFirstDayOfMonth && !(dayOfWeek != 5); true
            group("kind") != "all" && group("kind").toInt > 0; false
            isLastDayOfMonth || fileSizeB / 1000 >= 3; false
            """)
    void adaptiveConditionsChooseTheStrategy(String condition, boolean holds) {
        TableSpec spec = adaptive(condition, "!(" + condition + ")");
        // In Paris it is already the first of March.
        WriteStrategy.Type type = spec.strategyFor(
                "stock_all_7.csv", 2_500, Instant.parse("2024-02-29T12:00:00Z"), Instant.parse("2024-02-29T23:30:00Z"));
        assertThat(type).isEqualTo(holds ? WriteStrategy.Type.OVERWRITE : WriteStrategy.Type.APPEND);
    }

    @ParameterizedTest
    @CsvSource({"true, true", "false, false", "group(1).toInt > 0, false"})
    void aFileNeedsExactlyOneStrategy(String overwrite, String append) {
        TableSpec spec = adaptive(overwrite, append);
        assertThatThrownBy(() -> spec.strategyFor("stock_all_7.csv", 1, Instant.EPOCH, Instant.EPOCH))
                .isInstanceOfSatisfying(
                        AutoloadException.class,
                        failure -> assertThat(failure.code()).isEqualTo(ErrorCode.FILE_NO_STRATEGY));
    }

    private TableSpec adaptive(String overwrite, String append) {
        return folder.application("timezone: Europe/Paris")
                .table(COLUMNS
                        + "pattern: 'stock_(?<kind>\\w+)_(\\d+)\\.csv'\nmetadata: {writeStrategy: {types: {OVERWRITE: '%s', APPEND: '%s'}}}"
                                .formatted(overwrite, append))
                .spec();
    }

    @Test
    void limitsSayWhetherCountsPass() {
        assertThat(List.of(
                        MaxRejected.parse("10%").allows(10, 11),
                        MaxRejected.parse("10%").allows(100, 1000),
                        MaxRejected.parse("3").allows(3, 3),
                        MaxShrink.parse("50%").allows(100, 50),
                        MaxShrink.parse("50%").allows(99, 0),
                        MaxShrink.NO_LIMIT.allows(1000, 0)))
                .containsOnly(true);
        assertThat(List.of(
                        MaxRejected.parse("10%").allows(11, 109),
                        MaxRejected.parse("3").allows(4, 1000),
                        MaxShrink.parse("50%").allows(100, 49)))
                .containsOnly(false);
    }

    @Test
    void oldStyleFilesAreConverted() {
        folder.write("load/shop/_config", """
                load:
                  name: shop
                  directory: drop
                  metadata: {mode: FILE, write: OVERWRITE, sink: {type: FS}}
                  schemas:
                    - {name: plain, attributes: [{name: id}]}
                    - {name: keyed, primaryKey: [id], merge: {timestamp: at}, attributes: [{name: id}, {name: at, type: date}]}
                """)
                .write("load/shop/order", """
                schema:
                  metadata:
                    sink: {partition: {attributes: [day]}, dynamicPartitionOverwrite: true}
                  attributes: [{name: id}, {name: day}]
                """)
                .write("load/shop/upsert", "table: {merge: {key: [id]}, attributes: [{name: id}]}");
        Domain domain = folder.load().domain("shop");
        assertThat(folder.errors()).isEmpty();
        assertThat(domain.directory()).isEqualTo(folder.at("drop"));
        assertThat(domain.tables())
                .extracting(table -> table.id().table() + " "
                        + table.writeStrategy().type() + table.writeStrategy().key() + table.partition())
                .containsExactly(
                        "keyed UPSERT_BY_KEY_AND_TIMESTAMP[id][]",
                        "order OVERWRITE_BY_PARTITION[][day]",
                        "plain OVERWRITE[][]",
                        "upsert DELETE_THEN_INSERT[id][]");
    }

    @Test
    void aSpecTravelsToSparkTasks() throws IOException, ClassNotFoundException {
        TableSpec spec = folder.table(COLUMNS + """
                pattern: o.*
                expectations: ["unique('id')"]
                metadata: {options: {rowTag: r}, timezone: Asia/Tokyo, maxRejected: 5%, freshness: {warn: 1h}, writeStrategy: {types: {APPEND: 'true'}}}
                """).spec();
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(spec);
        }
        TableSpec copy = (TableSpec) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
        assertThat(copy)
                .extracting(TableSpec::attributes, TableSpec::expectations, TableSpec::writeStrategy, TableSpec::layout)
                .containsExactly(spec.attributes(), spec.expectations(), spec.writeStrategy(), spec.layout());
    }
}
