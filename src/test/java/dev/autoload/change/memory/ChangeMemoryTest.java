package dev.autoload.change.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.autoload.arrival.WaitingFilesFixture;
import dev.autoload.format.change.SourceTable;
import dev.autoload.io.Location;
import dev.autoload.rows.change.BorrowedValues;
import dev.autoload.rows.change.ChangeCopy;
import dev.autoload.spec.ChangeKeys;
import dev.autoload.spec.TableSpec;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ChangeMemoryTest extends WaitingFilesFixture {
    private static final SourceTable SOURCE = new SourceTable("db", "public", "item");
    private static final String COLUMNS = "attributes: [{name: id, type: long}, {name: code, type: long}]\n";

    private ChangeMemory memory;

    @BeforeEach
    void locate() {
        memory = ChangeMemory.of(project().application(), ITEM);
    }

    private TableSpec spec(String more) throws IOException {
        data.spec("shop.item", COLUMNS + more);
        return rules().spec();
    }

    /** Writes the state of a batch that deleted some keys of a table whose key is {@code id}. */
    private void write(long batchId) throws IOException {
        Location keys = Location.of(data.root()).resolve("keys.parquet");
        keys.replace(Location.Content.of("keys"));
        TableSpec spec = spec("");
        ChangeRules rules = ChangeRules.under(spec, List.of("id"));
        ChangeCopy.Gone gone =
                new ChangeCopy.Gone(List.of(keys), Map.of(SOURCE, "at " + batchId), Map.of(), BorrowedValues.NOTHING);
        memory.write(
                batchId,
                new ChangeMemory.Contents(
                        rules, rules.keyPrivacy(spec), List.of(SOURCE), "long", gone, Map.of(), null));
    }

    private List<String> files() throws IOException {
        return data.files("datasets/changes/shop/item");
    }

    @Test
    void aStateCountsOnlyOnceTheTableHasItsBatch() throws IOException {
        write(3);
        write(7);

        assertThat(memory.asOf(2)).isEmpty();
        assertThat(memory.goneIn(memory.asOf(6).orElseThrow()).truncatedAt()).containsEntry(SOURCE, "at 3");
        assertThat(memory.goneIn(memory.asOf(7).orElseThrow()).truncatedAt()).containsEntry(SOURCE, "at 7");
    }

    @Test
    void keepsOnlyWhatTheCommittedBatchNeeds() throws IOException {
        write(3);
        write(7);
        write(8);
        memory.discard(8);
        memory.keepOnly(9, false);
        assertThat(files()).containsExactly("b3-keys.parquet", "b7-keys.parquet", "state-3.json", "state-7.json");

        memory.keepOnly(7, false);
        assertThat(files()).containsExactly("b7-keys.parquet", "state-7.json");

        memory.keepOnly(9, true);
        assertThat(files()).isEmpty();
    }

    @Test
    void refusesAStateThatIsNewerOrDamaged() throws IOException {
        data.write("datasets/changes/shop/item/state-1.json", "{\"version\": 2}")
                .write("datasets/changes/shop/item/state-2.json", "{");

        assertThatThrownBy(() -> memory.asOf(1)).hasMessageContaining("newer release");
        assertThatThrownBy(() -> memory.asOf(2)).hasMessageContaining("is damaged");
    }

    @Test
    void anEditOfTheKeyOrTheModeNeedsARebuild() throws IOException {
        write(1);

        assertThatCode(() -> memory.checkFollows(spec("primaryKey: [id]"), 1)).doesNotThrowAnyException();
        assertThatThrownBy(() -> memory.checkFollows(spec("primaryKey: [code]"), 1))
                .hasMessageContaining("Its key is now [code]");
        assertThatThrownBy(() -> memory.checkFollows(spec("metadata: {changes: {mode: SOFT_DELETE}}"), 1))
                .hasMessageContaining("Its mode is now SOFT_DELETE");
    }

    @Test
    void aStatedKeyBeatsThePrimaryKeyWhichBeatsThatOfTheEvents() throws IOException {
        List<SourceTable> sources = List.of(SOURCE);
        List<List<String>> ofEvents = List.of(List.of(), List.of("other"));

        assertThat(ChangeRules.of(
                                spec("primaryKey: [id]\nmetadata: {changes: {keys: {item: [code]}}}"),
                                sources,
                                ofEvents)
                        .key())
                .containsExactly("code");
        assertThat(ChangeRules.of(spec("primaryKey: [id]"), sources, ofEvents).key())
                .containsExactly("id");
        assertThat(ChangeRules.of(spec(""), sources, ofEvents).key()).containsExactly("other");
        assertThat(ChangeRules.of(spec(""), sources, List.of()).mode()).isEqualTo(ChangeKeys.Mode.CHANGE_LOG);
    }
}
