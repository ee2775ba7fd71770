package dev.autoload.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Parquet and Avro, through the real command. */
class TypedFilesTest {
    private DataDirectory data;

    @BeforeEach
    void open(@TempDir Path root) {
        data = new DataDirectory(root);
    }

    private byte[] parquet(String query) throws IOException, SQLException {
        Path file = data.root().resolve("made.parquet");
        try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
                Statement sql = duckDb.createStatement()) {
            sql.execute("COPY (" + query + ") TO '" + file + "'");
        }
        return Files.readAllBytes(file);
    }

    private static byte[] avro() throws IOException {
        Schema schema = new Schema.Parser().parse("""
                {"type": "record", "name": "Sale", "fields": [
                  {"name": "id", "type": "int"},
                  {"name": "code", "type": ["null", "string"]},
                  {"name": "day", "type": {"type": "int", "logicalType": "date"}},
                  {"name": "weight", "type": "float"}]}""");
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataFileWriter<GenericRecord> writer = new DataFileWriter<>(new GenericDatumWriter<>(schema))) {
            writer.create(schema, bytes);
            for (int id = 1; id <= 2; id++) {
                writer.append(new GenericRecordBuilder(schema)
                        .set("id", id)
                        .set("code", id == 1 ? "12" : null)
                        .set("day", id)
                        .set("weight", 0.1f)
                        .build());
            }
        }
        return bytes.toByteArray();
    }

    @Test
    void typesAreKeptAlsoInRowsThatAreReplayed() throws IOException, SQLException {
        data.drop("shop/a_1.parquet", parquet("""
                SELECT i::INT AS id, if(i = 1, '12', NULL) AS code, 1.50::DECIMAL(9, 2) AS price, 'a\\xFF'::BLOB AS raw,
                  TIMESTAMP '2024-03-01 10:00:00.123456' AS seen, [{'n': 1::SMALLINT}] AS parts FROM range(1, 3) r(i)"""))
                .drop("shop/b_1.avro", avro())
                .run("infer");
        for (String table : List.of("shop.a", "shop.b")) {
            data.edit(DataDirectory.specPath(table), "name: code", "name: code\n      required: true");
        }
        data.run();
        assertThat(data.rows("audit.rejected", "file_name, line")).containsExactly("a_1.parquet|2", "b_1.avro|2");
        for (String table : List.of("shop.a", "shop.b")) {
            data.edit(DataDirectory.specPath(table), "required: true", "required: false");
        }
        data.run("replay");

        assertThat(data.table("shop.a").columns())
                .startsWith(
                        "id integer",
                        "code string",
                        "price decimal(9,2)",
                        "raw binary",
                        "seen timestamp",
                        "parts array");
        assertThat(data.rows("shop.a", "id, code, price, raw, seen, parts"))
                .containsExactly(
                        "1|12|1.50|a\\xFF|2024-03-01 10:00:00.123456|[{'n': 1}]",
                        "2|null|1.50|a\\xFF|2024-03-01 10:00:00.123456|[{'n': 1}]");
        assertThat(data.table("shop.b").columns()).startsWith("id integer", "code string", "day date", "weight float");
        assertThat(data.rows("shop.b", "id, code, day, weight"))
                .containsExactly("1|12|1970-01-02|0.1", "2|null|1970-01-03|0.1");
    }
}
