package dev.autoload.acceptance.reading;

import static org.apache.arrow.vector.types.TimeUnit.MICROSECOND;
import static org.apache.arrow.vector.types.TimeUnit.NANOSECOND;
import static org.apache.arrow.vector.types.TimeUnit.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.support.DataDirectory;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.DecoderFactory;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What Parquet and Avro files state besides their types: units, aliases and the null type. */
class TypedFilesTest {
    private static final String COLUMNS = "attributes:\n- {name: id, type: long}\n- {name: took, type: long%s}\n";

    @TempDir
    Path folder;

    private DataDirectory data;

    @BeforeEach
    void open() throws IOException {
        data = new DataDirectory(Files.createDirectory(folder.resolve("data")));
    }

    private byte[] duration(long id, @Nullable Long count, TimeUnit unit) throws IOException {
        MessageType schema = MessageTypeParser.parseMessageType("message m {required int64 id; optional int64 took;}");
        byte[] arrow = new org.apache.arrow.vector.types.pojo.Schema(List.of(
                        Field.nullable("id", new ArrowType.Int(64, true)),
                        Field.nullable("took", new ArrowType.Duration(unit))))
                .serializeAsMessage();
        Path file = folder.resolve("written.parquet");
        try (var writer = ExampleParquetWriter.builder(new LocalOutputFile(file))
                .withType(schema)
                .withWriteMode(ParquetFileWriter.Mode.OVERWRITE)
                .withExtraMetaData(Map.of("ARROW:schema", Base64.getEncoder().encodeToString(arrow)))
                .build()) {
            Group row = new SimpleGroup(schema).append("id", id);
            writer.write(count == null ? row : row.append("took", count));
        }
        return Files.readAllBytes(file);
    }

    /** Returns a file of one record. Both texts are JSON with single quotes. */
    private static byte[] avro(String fields, String record) throws IOException {
        Schema schema = new Schema.Parser().parse(recordType("r", fields).replace('\'', '"'));
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (DataFileWriter<Object> writer = new DataFileWriter<>(new GenericDatumWriter<>(schema))) {
            writer.create(schema, out);
            writer.append(new GenericDatumReader<>(schema)
                    .read(null, DecoderFactory.get().jsonDecoder(schema, record.replace('\'', '"'))));
        }
        return out.toByteArray();
    }

    private static String recordType(String name, String fields) {
        return "{'type':'record','name':'" + name + "','fields':[" + fields + "]}";
    }

    /** Returns a file in which a column and a member of a list's structs both have this name. */
    private static byte[] renamed(int id, String name, String aliases) throws IOException {
        String field = "{'name':'" + name + "','type':'int','aliases':[" + aliases + "]}";
        return avro(
                "{'name':'id','type':'int'}," + field + ",{'name':'lines','type':{'type':'array','items':"
                        + recordType("line", field) + "}}",
                "{'id':%d,'%s':%d,'lines':[{'%s':%d}]}".formatted(id, name, id * 10, name, id * 100));
    }

    @Test
    void durationsAreMicrosecondsInAnInferredOrAWrittenSpec() throws IOException {
        data.spec("s.written", COLUMNS.formatted(""));
        for (String table : List.of("inferred", "written")) {
            data.drop("s/" + table + "_20240301.parquet", duration(1, 90_000_000_999L, NANOSECOND));
            data.drop("s/" + table + "_20240302.parquet", duration(2, 90L, SECOND));
        }
        assertThat(data.run("preview", "incoming/s/inferred_20240302.parquet").out())
                .contains("90000000");
        assertThat(data.run().err()).contains("digits beyond microseconds");
        data.run("rebuild", "s.inferred");

        assertThat(data.rows("s.inferred", "id, took")).containsExactly("1|90000000", "2|90000000");
        assertThat(data.rows("s.written", "id, took")).containsExactly("1|90000000", "2|90000000");
    }

    @Test
    void aColumnWhoseSpecStatesNoUnitKeepsTheOneThatItHolds() throws IOException {
        Map<String, String> units = Map.of("nanos", "NANOSECONDS", "micros", "MICROSECONDS");
        for (var table : units.entrySet()) {
            data.spec("s." + table.getKey(), COLUMNS.formatted(", durationUnit: " + table.getValue()));
            data.drop("s/" + table.getKey() + "_20240301.parquet", duration(1, 90_000_000_000L, NANOSECOND));
        }
        data.run();
        for (String table : units.keySet()) {
            data.spec("s." + table, COLUMNS.formatted(""));
            data.drop("s/" + table + "_20240302.parquet", duration(2, 90_000_000L, MICROSECOND));
        }
        data.run();

        assertThat(data.rows("s.nanos", "id, took")).containsExactly("1|90000000000", "2|90000000000");
        assertThat(data.rows("s.micros", "id, took")).containsExactly("1|90000000", "2|90000000");
        assertThat(data.read(DataDirectory.specPath("s.nanos"))).contains("durationUnit: NANOSECONDS");
    }

    /** Loads nanoseconds as release 0.1.0 did, with no unit in the spec. */
    private void loadWithoutUnit(String... files) throws IOException {
        data.spec("s.t", COLUMNS.formatted(", durationUnit: NANOSECONDS"));
        for (int i = 0; i < files.length; i++) {
            data.drop("s/" + files[i], duration(i + 1, 90_000_000_000L, NANOSECOND))
                    .run(0);
        }
        data.spec("s.t", COLUMNS.formatted(""));
    }

    private void deleteFromArchive(String name) throws IOException {
        Files.delete(data.root().resolve("datasets/archive/s/" + name));
    }

    @Test
    void durationsWaitForTheUnitOfAColumnThatNoArchivedFileShows() throws IOException {
        loadWithoutUnit("t_20240301.parquet");
        deleteFromArchive("t_20240301.parquet");
        data.drop("s/t_20240302.parquet", duration(2, null, MICROSECOND)).run(0);
        deleteFromArchive("t_20240302.parquet");
        data.drop("s/t_20240303.parquet", duration(3, 90_000_000L, MICROSECOND));

        assertThat(data.run(1).all()).contains("'took'", "no archived file shows their unit", "`durationUnit`");
        data.spec("s.t", COLUMNS.formatted(", durationUnit: NANOSECONDS"));
        data.run(0, "retry", "s/t_20240303.parquet");
        assertThat(data.rows("s.t", "id, took")).containsExactly("1|90000000000", "2|null", "3|90000000000");
    }

    @Test
    void forceTakesTheStoredNumbersToHaveTheUnitOfTheFile() throws IOException {
        loadWithoutUnit("t_20240301.parquet");
        deleteFromArchive("t_20240301.parquet");
        data.drop("s/t_20240302.parquet", duration(2, 5L, NANOSECOND)).run(1);
        data.run(0, "retry", "--force", "s/t_20240302.parquet");

        assertThat(data.rows("s.t", "id, took")).containsExactly("1|90000000000", "2|5");
        assertThat(data.read(DataDirectory.specPath("s.t"))).contains("durationUnit: NANOSECONDS");
    }

    @Test
    void anOlderFileShowsTheUnitWhenLaterOnesAreGoneOrHoldNoDuration() throws IOException {
        loadWithoutUnit("t_20240301.parquet", "t_20240302.parquet");
        deleteFromArchive("t_20240302.parquet");
        data.drop("s/t_20240303.parquet", duration(3, null, MICROSECOND)).run(0);
        data.drop("s/t_20240304.parquet", duration(4, 90_000_000L, MICROSECOND)).run(0);

        assertThat(data.rows("s.t", "id, took")).contains("4|90000000000");
    }

    @Test
    void aSnapshotLeavesNoNumberWhoseUnitIsInDoubt() throws IOException {
        loadWithoutUnit("t.parquet");
        deleteFromArchive("t.parquet");
        data.spec("s.t", COLUMNS.formatted("") + "metadata: {writeStrategy: {type: OVERWRITE}}");
        data.drop("s/t.parquet", duration(2, 5L, MICROSECOND)).run(0);

        assertThat(data.rows("s.t", "id, took")).containsExactly("2|5");
    }

    @Test
    void aliasesAreFollowedThroughTwoRenamingsAndBack() throws IOException {
        List<byte[]> files =
                List.of(renamed(1, "a", ""), renamed(2, "b", "'a'"), renamed(3, "c", "'b'"), renamed(4, "a", ""));
        data.drop("s/later_20240301.avro", files.get(0)).drop("s/newest_20240301.avro", files.get(1));
        for (int i = 0; i < files.size(); i++) {
            data.drop("s/together_2024030" + (i + 1) + ".avro", files.get(i));
        }
        data.run();
        for (int i = 1; i < files.size(); i++) {
            data.drop("s/later_2024030" + (i + 1) + ".avro", files.get(i));
        }
        data.drop("s/newest_20240302.avro", files.get(0)).run();

        for (String table : List.of("s.together", "s.later")) {
            assertThat(data.rows(table, "id, a, lines[1].a"))
                    .containsExactly("1|10|100", "2|20|200", "3|30|300", "4|40|400");
        }
        assertThat(data.rows("s.newest", "id, b, lines[1].b")).containsExactly("1|10|100", "2|20|200");
    }

    @Test
    void aFieldOfTheNullTypeTakesTheTypeOfItsFirstValues() throws IOException {
        String fields =
                "{'name':'id','type':'int'},{'name':'v','type':%1$s},{'name':'l','type':{'type':'array','items':%1$s}}";
        data.drop("s/t_20240301.avro", avro(fields.formatted("'null'"), "{'id':1,'v':null,'l':[]}"))
                .run();
        data.drop("s/t_20240302.avro", avro(fields.formatted("'double'"), "{'id':2,'v':2.5,'l':[1.5]}"))
                .run();

        assertThat(data.rows("s.t", "id, typeof(v), typeof(l), coalesce(v + l[1], 0)"))
                .containsExactly("1|DOUBLE|DOUBLE[]|0.0", "2|DOUBLE|DOUBLE[]|4.0");
    }
}
