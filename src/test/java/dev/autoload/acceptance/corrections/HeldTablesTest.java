package dev.autoload.acceptance.corrections;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.support.DataDirectory;
import dev.autoload.support.Debezium;
import dev.autoload.support.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code validate} and {@code status --check} fail on just those edits that hold a table until a rebuild. */
class HeldTablesTest {
    private static final String COLUMNS = "attributes: [{name: id, type: long}, {name: name, type: string}]";
    private static final String SPEC = "metadata: {lineage: false}\n" + COLUMNS;

    private DataDirectory data;

    @BeforeEach
    void open(@TempDir Path root) {
        data = new DataDirectory(root);
    }

    private void assertHeld(String edit) {
        assertThat(data.run(2, "validate").out()).as(edit).contains("t.sl.yml:1: error:", "`autoload rebuild shop.t`");
        assertThat(data.run(1, "status", "--check").out())
                .as(edit)
                .containsPattern("shop.t +Error")
                .contains("`autoload rebuild shop.t`");
    }

    private void assertFree() {
        data.run("validate");
        data.run("status", "--check");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void editsOfColumnsAndOfTheTarget(boolean inDatabase) throws Exception {
        (inDatabase ? Warehouse.DUCKDB : Warehouse.DELTA).configure(data.root());
        data.spec("shop.t", SPEC).drop("shop/t_1.csv", "id,name\n1,2\n").run();

        for (String edited : List.of(
                SPEC.replace("type: string", "type: long"),
                SPEC.replace("name: name,", "name: name, rename: title,"),
                SPEC.replace("name: name,", "name: name, privacy: SHA256,"),
                SPEC.replace("false", "true"),
                "rename: other\n" + SPEC)) {
            data.spec("shop.t", edited);
            assertHeld(edited);
        }
        for (String edited : List.of(
                SPEC,
                SPEC.replace("type: long", "type: 'decimal(38,2)'"),
                SPEC.replace("]", ", {name: more, type: date}]"),
                SPEC.replace(", {name: name, type: string}", ""))) {
            data.spec("shop.t", edited);
            assertFree();
        }

        data.spec("shop.t", SPEC.replace("type: string", "type: long")).run(2);
        assertHeld("after a run has found it");
        assertThat(data.run(2, "validate", "--format", "json").out()).contains("SPEC_NO_LONGER_FITS");
        data.run("rebuild", "shop.t");
        assertFree();
    }

    @Test
    void aTableWithoutRowsTakesAnyEdit() throws IOException {
        data.spec("shop.t", "filter: id > 1\n" + SPEC)
                .drop("shop/t_1.csv", "id,name\n1,2\n")
                .run();
        data.spec("shop.t", SPEC.replace("type: string", "type: long"));

        assertFree();
    }

    @Test
    void editsOfTheModeOrKeyOfAChangeTable() throws IOException {
        String keyed = "primaryKey: [id]\nmetadata: {changes: {mode: %s}}\n" + COLUMNS;
        String spec = keyed.formatted("COPY");
        Debezium.configure(data, "qualifiedNames: false")
                .spec("shop.t", spec)
                .drop("shop/1.jsonl", Debezium.of("t").insert(1, "{'id':1,'name':'a'}"))
                .run();
        assertFree();

        for (String edited : List.of(keyed.formatted("CHANGE_LOG"), spec.replace("[id]", "[name]"))) {
            data.spec("shop.t", edited);
            assertHeld(edited);
        }
    }
}
