package dev.autoload.format.change;

import dev.autoload.format.Input;
import dev.autoload.format.Layout;
import dev.autoload.format.RawRecord;
import dev.autoload.format.RecordReader;
import dev.autoload.format.ReplayForm;
import dev.autoload.format.Split;
import dev.autoload.format.csv.Dialect;
import dev.autoload.format.csv.PlainRows;
import dev.autoload.format.text.TextEncoding;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.ChangeKeys;
import dev.autoload.spec.MetadataKeys;
import dev.autoload.spec.setting.Settings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The files of AWS DMS: rows led by {@code I}, {@code U} or {@code D}, in a folder for each table.
 *
 * @param header the names on the first line of a delimited file; empty when it has none
 * @param headerText that line, with its end
 * @param hasOp whether rows without a header start with their operation
 */
record Dms(Layout records, EventPath path, Settings settings, List<String> header, String headerText, boolean hasOp)
        implements EventFormat {
    static final String OP = "Op";

    private static final Set<String> OPERATIONS = Set.of("I", "U", "D");
    /** This many rows show whether the first field is an operation. */
    private static final int TELLING_ROWS = 1_000;

    enum Role {
        OP,
        TIME,
        SEQUENCE,
        COLUMN
    }

    static Dms named(Layout records, EventPath path, Settings settings) {
        return new Dms(records, path, settings, List.of(), "", true);
    }

    static Dms delimited(Input input, EventPath path, Settings settings) throws IOException {
        Dialect dialect = new Dialect(settings.find(MetadataKeys.SEPARATOR).orElse(","), '"', '"');
        Layout rows = new PlainRows(
                dialect, TextEncoding.named(settings.find(MetadataKeys.ENCODING).orElse("UTF-8")));
        Dms bare = named(rows, path, settings);
        try (RecordReader reader = rows.open(input, Split.WHOLE_FILE)) {
            boolean readable = reader.next() && reader.fault() == null;
            List<String> first = readable ? textsOf(reader.record()) : List.of();
            boolean namesOp = readable && first.get(0).equals(OP);
            if (!namesOp && !path.hasDmsName()) {
                throw EventFormat.noEvents();
            }
            if (!readable || path.mixesDmsTables()) {
                return bare;
            }
            List<String> listed = bare.columnsOf(bare.table());
            boolean namesColumns = first.size() == listed.size()
                    && IntStream.range(0, first.size())
                            .allMatch(i -> first.get(i).equalsIgnoreCase(listed.get(i)));
            boolean mayBeHeader = !OPERATIONS.contains(first.get(0));
            if (namesOp
                    || namesColumns
                    || (mayBeHeader && settings.find(MetadataKeys.WITH_HEADER).orElse(false))) {
                if (first.contains("") || Set.copyOf(first).size() < first.size()) {
                    throw ErrorCode.FILE_UNREADABLE.exception(
                            "The header has a name twice, or an empty one. Correct it, or set `withHeader: false` if the first line is a row.");
                }
                return new Dms(rows, path, settings, first, reader.rawText() + "\n", namesOp);
            }
            if (listed.isEmpty()) {
                String advice =
                        mayBeHeader ? " If the first line holds them, set `withHeader: true` for the domain." : "";
                throw ErrorCode.FILE_UNREADABLE.exception(lacksColumns(bare.table()) + advice);
            }
            return new Dms(rows, path, settings, List.of(), "", bare.startsWithOp(reader, listed.size()));
        }
    }

    private static List<String> textsOf(RawRecord row) {
        return row.children(RawRecord.ROOT).stream().map(row::text).toList();
    }

    static String lacksColumns(SourceTable table) {
        return "The columns of " + table
                + " are not known. List them in `changes.dmsColumns`, or turn on `AddColumnName` in DMS.";
    }

    private boolean startsWithOp(RecordReader reader, int columnCount) throws IOException {
        ChangeKeys.DmsOp stated = settings.find(ChangeKeys.DMS_OP).orElse(null);
        if (stated != null || !path.isDmsLoad()) {
            return stated == ChangeKeys.DmsOp.ALL_FILES || (stated != ChangeKeys.DmsOp.NO_FILES && !path.isDmsLoad());
        }
        int width = reader.record().nodeCount() - 1;
        int count = 0;
        do {
            if (reader.fault() == null && !reader.record().text(1).equals("I")) {
                return false;
            }
        } while (++count < TELLING_ROWS && reader.next());
        if (width <= columnCount) {
            throw ErrorCode.FILE_UNREADABLE.exception(
                    "Every row starts with I, which may be DMS's operation or the value of the first column. Set `changes.dmsOp`"
                            + " to ALL_FILES if `IncludeOpForFullLoad` is on, and else to CHANGE_FILES.");
        }
        return true;
    }

    SourceTable table() {
        return path.table()
                .orElseThrow(() -> ErrorCode.FILE_NO_TABLE.exception(
                        "A file of AWS DMS does not name its table. Put it in the folders `<schema>/<table>/` of the domain,"
                                + " as DMS does."));
    }

    /** Returns the names of a row's fields after its operation, by the last pattern that fits, if any does. */
    List<String> columnsOf(SourceTable table) {
        List<String> names = new ArrayList<>();
        settings.get(ChangeKeys.DMS_COLUMNS).forEach((pattern, listed) -> {
            if (table.matches(pattern)) {
                names.clear();
                listed.stream().filter(name -> !name.equals(OP)).forEach(names::add);
            }
        });
        settings.find(ChangeKeys.DMS_TIMESTAMP_COLUMN)
                .filter(time -> !names.isEmpty() && names.stream().noneMatch(time::equalsIgnoreCase))
                .ifPresent(time -> names.add(0, time));
        return names;
    }

    Role roleOf(String name) {
        if (name.equals(OP)) {
            return Role.OP;
        }
        if (name.equalsIgnoreCase(settings.find(ChangeKeys.DMS_TIMESTAMP_COLUMN).orElse(null))) {
            return Role.TIME;
        }
        return name.equalsIgnoreCase(settings.get(ChangeKeys.DMS_SEQUENCE_COLUMN)) ? Role.SEQUENCE : Role.COLUMN;
    }

    @Override
    public EventEnvelope newEnvelope() {
        return new DmsEnvelope(this);
    }

    @Override
    public String fileKey() {
        return path.dmsOrderKey();
    }

    @Override
    public Map<String, ValueEncoding> columns() {
        Map<String, ValueEncoding> columns = new LinkedHashMap<>();
        records.declaredSchema().stream()
                .flatMap(schema -> schema.fields().stream())
                .filter(field -> roleOf(field.name()) == Role.COLUMN)
                .forEach(field -> columns.put(field.name(), new ValueEncoding.Plain(field.type())));
        return columns;
    }

    @Override
    public ReplayForm replayForm() {
        ReplayForm form = records.replayForm();
        return new ReplayForm(form.extension(), headerText, "", form.facts());
    }
}
