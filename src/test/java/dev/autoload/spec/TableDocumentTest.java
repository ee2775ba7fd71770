package dev.autoload.spec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.autoload.io.Location;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.project.Project;
import dev.autoload.spec.project.TableDocument;
import dev.autoload.spec.write.DraftAttribute;
import dev.autoload.spec.write.DraftType;
import dev.autoload.spec.write.SpecChange;
import dev.autoload.spec.write.SpecChange.AddAttribute;
import dev.autoload.spec.write.SpecChange.Retype;
import dev.autoload.spec.write.SpecDraft;
import dev.autoload.spec.write.TextDiff;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Scalar;
import dev.autoload.type.NamedType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TableDocumentTest {
    private static final LayoutFacts CSV =
            new LayoutFacts(FileFormat.DSV, "UTF-8", ";", null, null, true, null, null, null, null);
    private static final SpecChange ADD_NOTE =
            new AddAttribute(List.of(), column("note", DraftType.of(Scalar.STRING)), "new in b.csv");
    private static final SpecChange WIDEN =
            new Retype(List.of("n"), DraftType.of(Scalar.DOUBLE), "line 3 has a fraction");

    private ProjectFolder folder;

    @BeforeEach
    void open(@TempDir Path root) {
        folder = new ProjectFolder(root);
    }

    private static DraftAttribute column(String name, DraftType type) {
        return new DraftAttribute(name, name, type, null);
    }

    private TableDocument document() {
        return folder.load().table(ProjectFolder.ORDER);
    }

    private TableDocument create(List<DraftAttribute> attributes) {
        return document().create(new SpecDraft(CSV, WriteStrategy.Type.BY_SUFFIX, attributes, null));
    }

    private TableDocument existing(String text) {
        return folder.write("load/shop/order", text).load().table(ProjectFolder.ORDER);
    }

    @Test
    void aNewSpecExplainsItself() {
        TableDocument created = create(List.of(
                new DraftAttribute(
                        "Unit Price", "unit_price", new DraftType(Scalar.DOUBLE, List.of(), 0, null, ',', false), null),
                new DraftAttribute(
                        "shipped",
                        "shipped",
                        new DraftType(Scalar.DATE, List.of(), 0, "dd/MM/yyyy", null, false),
                        "line 14 proves that the day comes first")));
        assertThat(created.text()).isEqualTo("""
                # yaml-language-server: $schema=../../autoload.schema.json
                version: 1
                table:
                  name: order
                  # Takes every file named order<suffix>.<extension>. Set `pattern` to a regex to choose the files yourself.
                  metadata:
                    format: DSV
                    encoding: UTF-8
                    separator: ";"
                    withHeader: true
                    writeStrategy:
                      type: BY_SUFFIX        # a file with a suffix appends, one without overwrites
                    schemaDrift: EVOLVE      # or FAIL, or IGNORE
                    maxRejected: 10%         # more bad rows than this fail the file
                    maxShrink: 50%           # an overwrite or resend that loses more is held
                    fileOrder: NAME
                    lineage: true            # adds the columns _file and _batch_id
                  attributes:
                    - name: "Unit Price"
                      rename: unit_price
                      type: double
                      decimalMark: ","
                    - name: shipped
                      type: date
                      format: dd/MM/yyyy     # line 14 proves that the day comes first
                """);
        assertThat(existing(created.text()).spec().attributes())
                .isEqualTo(created.spec().attributes());
    }

    @Test
    void aNewSpecLeavesInheritedKeysAlone() {
        folder.application("rejectAllOnError: true")
                .domain(
                        "metadata: {lineage: false, options: {sep: '|'}, writeStrategy: {type: UPSERT_BY_KEY, key: id}}");
        assertThat(document().exists()).isFalse();
        assertThat(document().spec().get(MetadataKeys.SCHEMA_DRIFT)).isEqualTo(MetadataKeys.SchemaDrift.EVOLVE);
        assertThat(create(List.of(column("id", DraftType.of(Scalar.LONG)))).text())
                .doesNotContain("onResend", "lineage", "separator", "writeStrategy", "maxRejected");
        assertThatThrownBy(() -> create(List.of(column("other", DraftType.of(Scalar.LONG)))))
                .hasMessageContaining("_config.sl.yml:3: For shop.order");
    }

    @Test
    void inferenceAvoidsATypeThatTheProjectNarrowed() {
        folder.write(
                "types/default",
                "version: 1\ntypes: [{name: timestamp, primitiveType: timestamp, pattern: yyyy-MM-dd HH:mm:ss}]");
        assertThat(create(List.of(column("at", DraftType.of(Scalar.TIMESTAMP))))
                        .spec()
                        .attributes()
                        .get(0)
                        .type())
                .isEqualTo(NamedType.of(Scalar.TIMESTAMP));
    }

    @Test
    void anySourceNameComesBackExactly() {
        List<String> parts = List.of(
                "{{", "}}", "${", "HOME", "}", "{%", "%}", "{#", "#}", "\"", "'", "\\", "\n", "\r", "\t", "\0",
                "\u0085", "\u2028", "\uFEFF", "\uF000", "\uD83D", "😀", " ", "#", ": ", "null", "no", "~", "010", "é",
                "-", "*", "<<", ",");
        Random random = new Random(7);
        List<DraftAttribute> attributes = new ArrayList<>();
        for (int n = 0; n < 1500; n++) {
            String name = random.ints(random.nextInt(5), 0, parts.size())
                    .mapToObj(parts::get)
                    .collect(Collectors.joining());
            attributes.add(new DraftAttribute(name, "c" + n, DraftType.of(Scalar.STRING), name));
        }
        List<String> names = attributes.stream().map(DraftAttribute::name).toList();
        assertThat(existing(create(attributes).text()).spec().attributes())
                .extracting(Attribute::name)
                .isEqualTo(names);

        List<SpecChange> additions = attributes.stream()
                .<SpecChange>map(attribute -> new AddAttribute(List.of(), attribute, "new"))
                .toList();
        TableDocument flow = existing("table: {comment: '{{SL_ROOT}}', attributes: [{name: id}]}")
                .with(additions);
        assertThat(flow.spec().attributes().stream().skip(1).map(Attribute::name))
                .isEqualTo(names);
    }

    @Test
    void anEditKeepsCommentsIndentationAndLineEnds() {
        String before = """
                # 😀 mine
                version: 1
                table:
                     attributes:
                     -   name: "{{ first | default('n') }}"  # a template
                         type: "long"   # counted by hand
                     -   name: text
                         comment: |
                            two
                            lines
                         # about text

                     # about the metadata
                     metadata: {separator: ","}
                """;
        String after = before.replace(
                        "\"long\"   # counted by hand\n",
                        "\"double\"   # counted by hand\n         # now double: line 3 has a fraction\n")
                .replace(
                        "# about text\n",
                        "# about text\n     -   name: note\n         type: string        # new in b.csv\n");
        assertThat(existing(before).with(List.of(WIDEN, ADD_NOTE)).text()).isEqualTo(after);
        assertThat(existing(before.replace("\n", "\r\n"))
                        .with(List.of(WIDEN, ADD_NOTE))
                        .text())
                .isEqualTo(after.replace("\n", "\r\n"));
    }

    @Test
    void firstValuesReplaceWhatMarkedAColumnProvisional() {
        DraftType provisional = new DraftType(Scalar.STRING, List.of(), 0, null, null, true);
        TableDocument changed = create(List.of(column("a", provisional), column("b", provisional)))
                .with(List.of(
                        new Retype(List.of("a"), new DraftType(Scalar.DATE, List.of(), 0, "d.M.yyyy", null, false), ""),
                        new Retype(
                                List.of("b"),
                                DraftType.struct(List.of(column("x", DraftType.of(Scalar.LONG))))
                                        .withArrayDepth(1),
                                ""),
                        new AddAttribute(List.of("b"), column("y", DraftType.of(new DataType.Decimal(20, 2))), "")));
        assertThat(changed.text()).endsWith("""
                  attributes:
                    - name: a
                      type: date
                      format: d.M.yyyy
                    - name: b
                      type: struct
                      array: true
                      attributes:
                        - name: x
                          type: long
                        - name: "y"
                          type: decimal(20,2)
                """);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "table:\n  attributes: [{name: n, type: long, provisional: true}] # keep",
                "table:\n  attributes: [ # keep\n    {name: n, type: long}  # keep\n  ]\n",
                "table:\n  attributes: [\n    {provisional: true, name: n}, # keep\n  ]\n",
                "table:\n  attributes:\n    - {name: n, type: long}\n  # keep",
                "{\"version\": 1, \"table\": {\"attributes\": [{\"name\": \"n\", \"type\": \"long\"}]}} # keep",
                "\uFEFFtable:\n  attributes:\n    -\n      name: n\n      type:\n      provisional: true # keep\n",
                "x-base: &base {type: long, provisional: true} # keep\ntable:\n  attributes:\n    - <<: *base\n      name: n\n",
                "x-t: &t long # keep\nx-a: &a {name: a}\ntable:\n  attributes:\n    - name: n\n      type: *t\n    - *a\n",
                "table:\n  attributes: # keep\n    - name: n\n{% if true %}\n  comment: x\n{% endif %}\n",
                "schema:\n  merge: {key: [n]} # keep\n  attributes:\n  - name: n\n    type: long\n...\n",
            })
    void anyLayoutCanBeEdited(String text) {
        TableDocument edited = existing(text).with(List.of(WIDEN, ADD_NOTE));
        assertThat(edited.spec().schema().toString())
                .startsWith("struct<n:double,")
                .endsWith("note:string>");
        assertThat(edited.spec().attributes()).noneMatch(Attribute::provisional);
        assertThat(edited.text().split("# keep", -1)).hasSameSizeAs(text.split("# keep", -1));
    }

    @ParameterizedTest
    @ValueSource(strings = {"  attributes: []  # keep\n", "  attributes:  # keep\n", "  # keep"})
    void aSpecWithOnlySettingsGetsItsAttributes(String attributes) {
        TableDocument edited = existing("version: 1\ntable:\n  metadata: {schemaDrift: EVOLVE}\n" + attributes)
                .with(List.of(ADD_NOTE));
        assertThat(edited.spec().schema()).hasToString("struct<note:string>");
        assertThat(edited.text()).contains("# keep");
    }

    @Test
    void aTableInAnOldDomainFileIsEditedThere() {
        String other = "  - name: other\n    attributes:\n    - name: n\n";
        folder.write(
                "load/shop/_config", "load:\n  schemas:\n  - name: order\n    attributes:\n    - name: id\n" + other);
        assertThat(document().location()).isEqualTo(folder.at("metadata/load/shop/_config.sl.yml"));
        assertThat(document().with(List.of(ADD_NOTE)).text())
                .endsWith("    - name: note\n      type: string           # new in b.csv\n" + other);
        assertThatThrownBy(() -> create(List.of())).hasMessageContaining("shares this file");
    }

    @Test
    void aNamedTypeSurvivesBecomingAnArray() {
        TableDocument edited = existing("table: {attributes: [{name: n, type: int}]}")
                .with(List.of(new Retype(List.of("n"), DraftType.of(Scalar.LONG).withArrayDepth(1), "repeats")));
        assertThat(edited.text()).isEqualTo("table: {attributes: [{name: n, type: int, array: true}]}");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "table:\n  attributes:\n    - &n {name: n, type: long}\n    - {<<: *n, name: m}\n",
                "table:\n  attributes:\n    - {name: n, type: \"{{ t | default('long') }}\"}\n",
                "table:\n  attributes:\n{% for c in ['m', 'n'] %}\n    - name: {{ c }}\n{% endfor %}\n",
                "table:\n  attributes:\n    - name: n\n{% if false %}\n    - name: off\n{% endif %}\n",
            })
    void anEditThatIsNotSafeSaysWhatToDoByHand(String text) {
        assertThatThrownBy(() -> existing(text).with(List.of(WIDEN, ADD_NOTE)))
                .isInstanceOfSatisfying(
                        AutoloadException.class,
                        failure -> assertThat(failure.code()).isEqualTo(ErrorCode.SPEC_INVALID))
                .hasMessageContaining(
                        "By hand, give n the keys {type: double}; add {name: note, type: string} to the attributes.");
    }

    @Test
    void supportFilesAreThoseMissingOrOutdated() throws IOException {
        for (Project.SupportFile file : folder.load().supportFiles("Sales: EU")) {
            file.location().publish(Location.Content.of(file.text()));
        }
        assertThat(folder.load().findings()).isEmpty();
        assertThat(folder.load().domains()).extracting(Domain::name).containsExactly("Sales: EU");
        assertThat(folder.load().supportFiles("Sales: EU")).isEmpty();
        assertThat(folder.file("metadata/autoload.schema.json", "{}").load().supportFiles("Sales: EU"))
                .extracting(Project.SupportFile::location)
                .containsExactly(folder.at("metadata/autoload.schema.json"));
    }

    @Test
    void aChangeReadsAsALineAndAsADiff() {
        assertThat(WIDEN.describe()).isEqualTo("changed n to double: line 3 has a fraction");
        assertThat(TextDiff.unified("t.sl.yml", "a\nb\n", "a\nc\n"))
                .isEqualTo("--- t.sl.yml\n+++ t.sl.yml\n@@ -1,2 +1,2 @@\n a\n-b\n+c\n");
        assertThat(TextDiff.unified("t.sl.yml", "a\n", "a\n")).isEmpty();
    }
}
