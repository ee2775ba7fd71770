package dev.autoload.spec;

import static dev.autoload.spec.setting.ValueType.EXACT_TEXT;
import static dev.autoload.spec.setting.ValueType.TEXT;

import dev.autoload.spec.setting.Section;
import dev.autoload.spec.setting.Setting;
import dev.autoload.spec.setting.ValueParsers;
import dev.autoload.spec.setting.ValueType;
import dev.autoload.spec.yaml.YamlNode;
import java.util.List;
import java.util.regex.Pattern;

public final class TableKeys {
    public static final Section TABLE = new Section("a table");
    public static final Section ATTRIBUTE = new Section("an attribute");
    public static final Section EXPECTATION = new Section("an expectation");

    static final Setting<String> NAME =
            TABLE.optional("name", ValueType.NAME, "The table's name. Unset, it is the file's.");
    public static final Setting<Pattern> PATTERN = TABLE.optional(
            "pattern",
            ValueType.parsed("regex", ValueParsers::regex),
            "Chooses the table's files by their whole name, case included. Unset, it takes those named `<name><suffix>.<extension>`.");
    public static final Setting<String> RENAME =
            TABLE.optional("rename", ValueType.NAME, "The name of the stored table, if that is to differ.");
    public static final Setting<YamlNode> METADATA = TABLE.optional(
            "metadata", ValueType.block(() -> MetadataKeys.SECTION), "How its files are read and written.");
    public static final Setting<List<YamlNode>> ATTRIBUTES =
            TABLE.add("attributes", ValueType.blockList(() -> ATTRIBUTE), List.of(), "The columns, in order.");
    public static final Setting<String> FILTER = TABLE.text(
            "filter",
            "A Spark SQL condition for the rows to keep. It sees final names, scripts and ignored columns; for `POSITION` only the line, as `value`.");
    public static final Setting<List<String>> PRESQL =
            TABLE.list("presql", "SQL statements to run on the target before each write.");
    public static final Setting<List<String>> POSTSQL = TABLE.list("postsql", "SQL statements to run after it.");
    public static final Setting<List<YamlNode>> EXPECTATIONS = TABLE.add(
            "expectations",
            ValueType.blockList(() -> EXPECTATION),
            List.of(),
            "Checks that are made before the commit.");
    public static final Setting<List<String>> PRIMARY_KEY = TABLE.list(
            "primaryKey", "Describes the table. It is not checked, and does not stand in for `writeStrategy.key`.");
    public static final Setting<String> COMMENT = TABLE.text("comment", "The stored table's comment.");
    public static final Setting<List<String>> TAGS =
            TABLE.list("tags", "The stored table's properties, each `key=value` or a word.");

    public static final Setting<String> SOURCE_NAME =
            ATTRIBUTE.optional("name", EXACT_TEXT, "Required. The header cell, JSON key or XML element.");
    public static final Setting<String> FINAL_NAME =
            ATTRIBUTE.text("rename", "The column's final name. Needed when `name` holds a space or one of `,;{}()=`.");
    public static final Setting<String> TYPE =
            ATTRIBUTE.add("type", TEXT, "string", "A built-in type, a named type of the project, or `struct`.");
    public static final Setting<List<YamlNode>> MEMBERS =
            ATTRIBUTE.add("attributes", ValueType.blockList(() -> ATTRIBUTE), List.of(), "The members of a struct.");
    public static final Setting<Integer> ARRAY = ATTRIBUTE.optional(
            "array",
            ValueType.parsed("`true`, `false` or a depth", ValueParsers::arrayDepth),
            "`true` for a list of the type; `2` for a list of lists, and so on.");
    public static final Setting<Boolean> REQUIRED = ATTRIBUTE.flag("required", false, "A null rejects the row.");
    public static final Setting<String> DEFAULT =
            ATTRIBUTE.optional("default", EXACT_TEXT, "Stands in for a null, or for a column that the file lacks.");
    public static final Setting<Attribute.Trim> TRIM =
            ATTRIBUTE.choice("trim", Attribute.Trim.NONE, "Removes spaces, also from quoted and fixed-width fields.");
    public static final Setting<String> FORMAT = ATTRIBUTE.optional(
            "format",
            ValueType.TIME_PATTERN,
            "For a date or timestamp: a Java pattern such as `dd/MM/yyyy`, a formatter's name such as `ISO_INSTANT`, `epoch_second` or `epoch_milli`.");
    public static final Setting<Integer> FIRST_YEAR = ATTRIBUTE.optional(
            "firstYear",
            ValueType.year(),
            "For a date or timestamp: the first of the hundred years that two digits stand for. With 1930, `55` is 1955 and `29` is 2029.");
    public static final Setting<String> DECIMAL_MARK = ATTRIBUTE.optional(
            "decimalMark",
            ValueType.word(List.of(".", ",")),
            "For a number. The other of the two then groups thousands. It also holds for the columns that state none, unless the table states both.");
    public static final Setting<Boolean> PADDED = ATTRIBUTE.flag(
            "padded",
            false,
            "For a number: leading zeros and plus signs are only padding, so `007` is 7. Without it a leading zero rejects its row, and so does a plus sign under `schemaDrift: EVOLVE`, except in a fixed-width file.");
    public static final Setting<String> UNIT = ATTRIBUTE.text(
            "unit",
            "For a number: the currency or unit that stands beside it, such as `$`, `EUR` or `kg`. Under `%`, `12.5%` is 0.125. Another unit rejects the row.");
    public static final Setting<String> FROM = ATTRIBUTE.text(
            "from",
            "Fills the column from the file, and not from its records: `FILE_DATE`, `FILE_NAME`, `SHEET`, `LOAD_TIME`, a named group of `pattern`, or a path into the envelope of a JSON or XML document.");
    public static final Setting<Attribute.DurationUnit> DURATION_UNIT = ATTRIBUTE.optional(
            "durationUnit",
            ValueType.choice(Attribute.DurationUnit.class),
            "The unit in which the durations of Parquet files are stored. The first such file sets it to `MICROSECONDS`, or to the unit that the column already holds. Run `rebuild` after changing it.");
    public static final Setting<List<String>> NULL_VALUES = ATTRIBUTE.list("nullValues", "Texts that mean null.");
    public static final Setting<List<String>> ALIASES = ATTRIBUTE.list("aliases", "Other names that it has in files.");
    public static final Setting<Boolean> PROVISIONAL = ATTRIBUTE.flag(
            "provisional",
            false,
            "Marks a `string` column that has held only nulls: its first values decide its type.");
    public static final Setting<Integer> FIRST = ATTRIBUTE.optional(
            "position.first",
            ValueType.integer(0),
            "In a fixed-width file, the offset of its first character, from 0.");
    public static final Setting<Integer> LAST =
            ATTRIBUTE.optional("position.last", ValueType.integer(0), "The offset of its last character.");
    public static final Setting<String> SCRIPT = ATTRIBUTE.text(
            "script",
            "A Spark SQL expression that computes the column from final names, earlier scripts and `sl_input_file_name`.");
    public static final Setting<Boolean> IGNORE =
            ATTRIBUTE.flag("ignore", false, "Read, checked and seen by scripts and the filter, but not stored.");
    public static final Setting<String> PRIVACY =
            ATTRIBUTE.add("privacy", TEXT, "NONE", "What is stored in place of the clear value.");
    public static final Setting<String> ATTRIBUTE_COMMENT = ATTRIBUTE.text("comment", "The column's comment.");
    public static final Setting<List<String>> ATTRIBUTE_TAGS = ATTRIBUTE.list("tags", "Labels for the column.");

    public static final Setting<String> EXPECT =
            EXPECTATION.text("expect", "Required. A call of a built-in check or of a macro.");
    public static final Setting<Boolean> FAIL_ON_ERROR = EXPECTATION.flag(
            "failOnError",
            true,
            "Whether a built-in check that fails keeps the batch out. For a macro it covers only SQL errors, and only under the application's `expectations.failOnError`.");

    static {
        TABLE.ignore("grant access in the warehouse", "acl rls");
        TABLE.ignore("it only documents", "sample patternSample");
        TABLE.ignore("it is for a part of Starlake that Autoload does not have", "streams assertions");
        ATTRIBUTE.ignore("it only documents", "sample foreignKey");
        ATTRIBUTE.ignore("grant access in the warehouse", "accessPolicy");
        ATTRIBUTE.ignore("it is for a part of Starlake that Autoload does not have", "metricType");
    }

    private TableKeys() {}
}
