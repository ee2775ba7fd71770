package dev.autoload.acceptance.changes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.format.Documents;
import dev.autoload.support.DataDirectory;
import dev.autoload.support.DuckDb;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.DecoderFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The layouts and types of change files, through the real command. */
class ChangeFormatsTest {
    private static final String CONFIG = "metadata/load/shop/_config.sl.yml";

    private DataDirectory data;

    @BeforeEach
    void open(@TempDir Path root) {
        data = new DataDirectory(root);
    }

    private DataDirectory changes(String entries) throws IOException {
        return data.write(CONFIG, "version: 1\nload:\n  name: shop\n  metadata:\n    changes:\n" + entries.indent(6));
    }

    /** With backticks for JSON's quotes. */
    private static String json(String text) {
        return text.replace('`', '"');
    }

    private byte[] parquet(String query) throws IOException, SQLException {
        Path file = data.root().resolve("made.parquet");
        DuckDb.execute("COPY (" + query + ") TO '" + file + "'");
        return Files.readAllBytes(file);
    }

    /** The events are in Avro's JSON encoding. */
    private static byte[] avro(String... events) throws IOException {
        Schema schema = new Schema.Parser().parse(json("""
                {`type`: `record`, `name`: `Change`, `fields`: [
                  {`name`: `old`, `type`: [`null`, {`type`: `record`, `name`: `Row`, `fields`: [
                    {`name`: `id`, `type`: `int`},
                    {`name`: `day`, `type`: {`type`: `int`, `connect.name`: `io.debezium.time.Date`}},
                    {`name`: `seen`, `type`: {`type`: `long`, `logicalType`: `timestamp-millis`}},
                    {`name`: `raw`, `type`: `bytes`},
                    {`name`: `note`, `type`: [`null`, `string`]},
                    {`name`: `price`, `type`: {`type`: `record`, `name`: `VariableScaleDecimal`, `fields`: [
                      {`name`: `scale`, `type`: `int`}, {`name`: `value`, `type`: `bytes`}]}}]}]},
                  {`name`: `new`, `type`: [`null`, `Row`]},
                  {`name`: `metadata`, `type`: {`type`: `record`, `name`: `Metadata`, `fields`: [
                    {`name`: `op`, `type`: `string`}, {`name`: `db`, `type`: `string`}, {`name`: `table`, `type`: `string`},
                    {`name`: `key`, `type`: {`type`: `array`, `items`: `string`}}, {`name`: `place`, `type`: `string`}]}}]}"""));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataFileWriter<Object> writer = new DataFileWriter<>(new GenericDatumWriter<>(schema))) {
            writer.create(schema, bytes);
            for (String event : events) {
                writer.append(new GenericDatumReader<>(schema)
                        .read(null, DecoderFactory.get().jsonDecoder(schema, json(event))));
            }
        }
        return bytes.toByteArray();
    }

    private static String avroEvent(String op, int place, int id, int scale, String note) {
        String row = "{`Row`: {`id`: " + id + ", `day`: 20000, `seen`: 1500, `raw`: `ab`, `note`: "
                + (note == null ? "null" : "{`string`: `" + note + "`}") + ", `price`: {`scale`: " + scale
                + ", `value`: `A`}}}";
        return (op.equals("d") ? "{`new`: null, `old`: " : "{`old`: null, `new`: ") + row + ", `metadata`: {`op`: `"
                + op + "`, `db`: `erp`, `table`: `item`, `key`: [`id`], `place`: `" + place + "`}}";
    }

    @Test
    void avroKeepsItsTypesAndKeyAlsoInARowThatIsReplayed() throws IOException {
        changes("fields: {before: old, after: new, lsn: place}")
                .drop(
                        "shop/erp/item/1/2025/03/02/08/a.avro",
                        avro(
                                avroEvent("u", 100, 1, 2, "new"),
                                avroEvent("c", 9, 1, 0, "old"),
                                avroEvent("c", 10, 2, 1, "x")))
                .run();
        data.edit(DataDirectory.specPath("shop.erp_item"), "name: note", "name: note\n      required: true")
                .drop(
                        "shop/erp/item/1/2025/03/02/09/a.avro",
                        avro(
                                avroEvent("d", 101, 2, 0, null),
                                avroEvent("c", 102, 3, 4, null),
                                avroEvent("c", 103, 4, 4, "y")))
                .run();
        assertThat(data.rows("audit.rejected", "line, error_code")).containsExactly("2|VALUE_REQUIRED");
        data.edit(DataDirectory.specPath("shop.erp_item"), "required: true", "required: false")
                .run("replay");

        assertThat(data.table("shop.erp_item").columns())
                .startsWith(
                        "id integer", "day date", "seen timestamp", "raw binary", "note string", "price decimal(38,4)");
        assertThat(data.rows("shop.erp_item", "id, day, seen, raw, note, price"))
                .containsExactly(
                        "1|2024-10-04|1970-01-01 00:00:01.5|ab|new|0.6500",
                        "3|2024-10-04|1970-01-01 00:00:01.5|ab|null|0.0065",
                        "4|2024-10-04|1970-01-01 00:00:01.5|ab|y|0.0065");
    }

    @Test
    void dmsTextFilesApplyTheFullLoadFirst() throws IOException {
        changes("keys: {staff: [id]}\ndmsColumns: {staff: [id, name, zip, hired]}\ndmsTimestampColumn: at")
                .drop("shop/hr/staff/2025/03/02/20250302-081500123.csv", """
                        U,2025-03-02 08:00:00.000000,1,"Ann, Jr.",0150,2020-01-31
                        D,2025-03-02 08:00:01.000000,2
                        I,2025-03-02 08:00:02.000000,4,Di,NULL,2024-02-29
                        """)
                .drop("shop/hr/staff/LOAD0000000A.csv", "2025-03-02 09:00:00.000000,3,Cy,0170,NULL\n")
                .drop(
                        "shop/hr/staff/LOAD00000009.csv",
                        "2025-03-02 09:00:00.000000,1,Ann,0150,2020-01-31\n2025-03-02 09:00:00.000000,2,Bo,0160,2021-01-31\n")
                .run();
        data.drop("shop/CDC_TXN-20250303000000000.csv", "U,staff,hr,2025-03-03 00:00:00.000000,3,Cyd,0170,NULL\n")
                .drop("shop/CDC_TXN-20250302070000000.csv", "U,staff,hr,2025-03-02 07:00:00.000000,1,Late,0150,NULL\n")
                .run();

        assertThat(data.table("shop.hr_staff").columns())
                .startsWith("id long", "name string", "zip string", "hired date");
        assertThat(data.rows("shop.hr_staff", "id, name, zip, hired"))
                .containsExactly("1|Ann, Jr.|0150|2020-01-31", "3|Cyd|0170|null", "4|Di|null|2024-02-29");
    }

    @Test
    void dmsParquetFilesAreOrderedByTheirSequenceAndReplayed() throws IOException, SQLException {
        changes("keys: {staff: [id]}")
                .drop(
                        "shop/hr/staff/LOAD00000001.parquet",
                        parquet(
                                "SELECT i::INT AS id, 1.5::DECIMAL(9, 2) AS pay, '' AS AR_H_CHANGE_SEQ FROM range(1, 4) r(i)"))
                .run();
        data.edit(DataDirectory.specPath("shop.hr_staff"), "name: pay", "name: pay\n      required: true")
                .drop("shop/hr/staff/20250302-081500123.parquet", parquet("""
                        SELECT Op, id, pay::DECIMAL(9, 2) AS pay, AR_H_CHANGE_SEQ
                        FROM (VALUES ('U', 1, 3, '10'), ('U', 1, 2, '9'), ('D', 2, NULL, '11'), ('U', 3, NULL, '12')) v(Op, id, pay, AR_H_CHANGE_SEQ)"""))
                .run();
        assertThat(data.rows("shop.hr_staff", "id, pay")).containsExactly("1|3.00", "3|1.50");
        data.edit(DataDirectory.specPath("shop.hr_staff"), "required: true", "required: false")
                .run("replay");

        assertThat(data.table("shop.hr_staff").columns())
                .filteredOn(column -> !column.startsWith("_"))
                .containsExactly("id integer", "pay decimal(9,2)");
        assertThat(data.rows("shop.hr_staff", "id, pay")).containsExactly("1|3.00", "3|null");
    }

    @Test
    void flattenedRowsLoseTheirMetadataAndTakeTheirTypesFromTheSettings() throws IOException {
        String events = json("""
                {`name`:`a`,`id`:`AQ==`,`day`:20000,`__op`:`r`,`__table`:`item`,`__lsn`:5,`__deleted`:`false`}
                {`name`:`b`,`id`:`Ag==`,`day`:0,`__op`:`r`,`__table`:`item`,`__lsn`:5,`__deleted`:`false`}
                {`name`:``,`id`:`Ag==`,`day`:0,`__op`:`d`,`__table`:`item`,`__lsn`:6,`__deleted`:`true`}
                """);
        changes("mode: SOFT_DELETE\nkeys: {item: [id]}\ntypes: {id: Decimal(0), item.day: Date}")
                .drop("shop/part-0.json.gz", Documents.compress("gz", events.getBytes(StandardCharsets.UTF_8)))
                .run();

        assertThat(data.table("shop.item").columns())
                .filteredOn(column -> !column.startsWith("_"))
                .containsExactly("name string", "id decimal(38,0)", "day date");
        assertThat(data.rows("shop.item", "id, name, day, _deleted"))
                .containsExactly("1|a|2024-10-04|false", "2|b|1970-01-01|true");
    }

    private static String wrapped(int lsn, String fields, String row) {
        return json("{`key`:{`id`:1},`value`:{`schema`:{`fields`:[{`field`:`after`,`fields`:["
                + fields.replace("\n", "") + "]}]},`payload`:{`op`:`c`,`source`:{`table`:`item`,`lsn`:" + lsn
                + "},`after`:" + row.replace("\n", "") + "}}}\n");
    }

    @Test
    void logicalTypesBecomeRealOnes() throws IOException {
        changes("mode: COPY").drop("shop/a.jsonl", wrapped(1, """
                {`field`:`id`,`type`:`int16`},
                {`field`:`price`,`type`:`bytes`,`name`:`org.apache.kafka.connect.data.Decimal`,`parameters`:{`scale`:`2`,`connect.decimal.precision`:`9`}},
                {`field`:`seen`,`type`:`int64`,`name`:`io.debezium.time.MicroTimestamp`},
                {`field`:`until`,`type`:`string`,`name`:`io.debezium.time.ZonedTimestamp`},
                {`field`:`code`,`type`:`string`},
                {`field`:`raw`,`type`:`bytes`},
                {`field`:`ratio`,`type`:`double`},
                {`field`:`days`,`type`:`array`,`items`:{`type`:`int32`,`name`:`io.debezium.time.Date`}}""", """
                {`id`:1,`price`:`/wY=`,`seen`:1595008822123456,`until`:`infinity`,`code`:`2024-01-01`,`raw`:`YWI=`,`ratio`:`NaN`,`days`:[1]}"""));

        assertThat(data.run().all()).contains("infinite");
        assertThat(data.table("shop.item").columns())
                .startsWith(
                        "id short",
                        "price decimal(9,2)",
                        "seen timestamp",
                        "until timestamp",
                        "code string",
                        "raw binary",
                        "ratio double",
                        "days array");
        assertThat(data.rows("shop.item", "id, price, seen, until, code, raw, ratio, days"))
                .containsExactly(
                        "1|-2.50|2020-07-17 18:00:22.123456|9999-12-31 23:59:59.999999|2024-01-01|ab|nan|[1970-01-02]");
    }

    @Test
    void aColumnThatTheSourceWidensIsWidened() throws IOException {
        String fields = "{`field`:`id`,`type`:`int32`},{`field`:`n`,`type`:`%s`},{`field`:`price`,`type`:`bytes`,"
                + "`name`:`org.apache.kafka.connect.data.Decimal`,`parameters`:{`scale`:`%s`,`connect.decimal.precision`:`%s`}}";
        changes("mode: COPY")
                .drop("shop/a.jsonl", wrapped(1, fields.formatted("int32", 2, 4), "{`id`:1,`n`:1,`price`:`B88=`}"))
                .run();
        data.drop("shop/b.jsonl", wrapped(2, fields.formatted("int64", 3, 9), "{`id`:2,`n`:5000000000,`price`:`B88=`}"))
                .run();

        assertThat(data.rows("shop.item", "id, n, price")).containsExactly("1|1|19.990", "2|5000000000|1.999");
    }

    @Test
    void previewShowsEachTablesEventsDecodedAndWritesNothing() throws IOException {
        changes("keys: {item: [id]}\ntypes: {day: Date}").drop("shop/a.jsonl", json("""
      {`op`:`c`,`after`:{`day`:20000,`id`:1},`source`:{`table`:`item`,`lsn`:1}}
      {`op`:`c`,`after`:{`text`:`a`},`source`:{`table`:`note`,`lsn`:2}}
      {`op`:`d`,`before`:{`id`:1,`day`:0},`source`:{`table`:`item`,`lsn`:3}}
      {`op`:`t`,`source`:{`table`:`item`,`lsn`:4}}
      """));

        assertThat(data.run("preview", "--format", "json", "incoming/shop/a.jsonl")
                        .out()
                        .lines())
                .satisfiesExactly(
                        item -> assertThat(item)
                                .contains(
                                        json("`sourceTable`:`item`"),
                                        json("[[`c`,`2024-10-04`,1],[`d`,null,1],[`t`,null,null]]")),
                        note -> assertThat(note).contains(json("[[`c`,`a`]]"), "No key is known"));
        assertThat(data.run("preview", "incoming/shop/a.jsonl").all())
                .contains("events of item", "for the new table shop.item", "COPY, by the key id");
        assertThat(data.files("")).containsExactly("incoming/shop/a.jsonl", CONFIG);
    }
}
