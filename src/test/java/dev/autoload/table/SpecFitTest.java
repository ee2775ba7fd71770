package dev.autoload.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.spec.TableSpec;
import dev.autoload.support.LedgerFixture;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpecFitTest {
    @RegisterExtension
    final LedgerFixture data = new LedgerFixture();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {name: a, type: date}          | {name: a, type: timestamp}           |
            {name: a}                      | {name: a}, {name: b}                 |
            {name: a}, {name: b}           | {name: a}                            |
            {name: a, provisional: true}   | {name: a, type: long}                |
            {name: a, type: long}          | {name: a, type: date}                | a is date in the spec and long in the table
            {name: a}                      | {name: a, rename: b}                 | the spec has b where the table has a
            {name: a}                      | {name: a, privacy: SHA256}           | a has privacy in the spec, and clear values in the table
            """)
    void findsTheEditsThatStoredRowsCannotFollow(String before, String after, String misfit) throws IOException {
        TableSpec committed = specOf(before);

        List<String> misfits = SpecFit.misfits(specOf(after), committed.schema(), ColumnShapes.of(committed));

        assertThat(misfits).isEqualTo(Stream.ofNullable(misfit).toList());
    }

    @Test
    void shapesSurviveTheLedger() throws IOException {
        ColumnShapes shapes = ColumnShapes.of(specOf(
                "{name: a, privacy: SHA256}, {name: s, type: struct, attributes: [{name: b, provisional: true}]}"));

        assertThat(shapes.columns()).containsOnlyKeys("a", "s", "s.b");
        assertThat(ColumnShapes.parse(shapes.text())).isEqualTo(shapes);
    }

    private TableSpec specOf(String attributes) throws IOException {
        data.write(
                "metadata/load/shop/order.sl.yml",
                "version: 1\ntable: {name: order, pattern: 'order.*', attributes: [" + attributes + "]}\n");
        return data.specs.document(LedgerFixture.ORDERS).spec();
    }
}
