package dev.autoload.convert;

import dev.autoload.format.Input;
import dev.autoload.format.Layout;
import dev.autoload.format.ReadOptions;
import dev.autoload.format.document.RecordChoice;
import dev.autoload.format.json.JsonFormat;
import dev.autoload.format.unpivot.UnpivotedLayout;
import dev.autoload.format.xml.XmlFormat;
import dev.autoload.infer.Attributes;
import dev.autoload.infer.FolderColumn;
import dev.autoload.spec.Attribute;
import dev.autoload.spec.FileFormat;
import dev.autoload.spec.FileValue;
import dev.autoload.spec.LayoutFacts;
import dev.autoload.spec.MetadataKeys;
import dev.autoload.spec.TableSpec;
import dev.autoload.spec.Unpivot;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns a spec's layout into options for detection, and a detected layout into what a new spec states. */
final class LayoutOptions {
    /** Under {@code unpivot} a header is assumed, since its names may be years or dates, which look like data. */
    private static final LayoutFacts WITH_HEADER =
            new LayoutFacts(null, null, null, null, null, true, null, null, null, null);

    private LayoutOptions() {}

    static ReadOptions options(TableSpec spec, BatchFile file) {
        List<Attribute> attributes = Attributes.inSource(spec.attributes());
        List<FolderColumn> folders = file.folders();
        List<String> known = new ArrayList<>();
        List<ReadOptions.Position> positions = new ArrayList<>();
        for (Attribute attribute : attributes) {
            // Detection looks for the names in the file, which need not have those of its folders.
            if (folders.stream().noneMatch(folder -> folder.isNamed(attribute.name()))) {
                known.add(attribute.name());
                known.addAll(attribute.aliases());
            }
            Attribute.Position position = attribute.position();
            if (position != null) {
                positions.add(new ReadOptions.Position(attribute.name(), position.first(), position.last()));
            }
        }
        LayoutFacts given = file.facts();
        Optional<Unpivot> unpivot = Unpivot.of(spec).filter(unused -> given == null);
        if (unpivot.isPresent()) {
            // The file has only these of the table's columns.
            known.clear();
            unpivot.get().keep().forEach(names -> known.add(names.get(0)));
        }
        return new ReadOptions(
                given != null
                        ? given
                        : facts(spec.layout(), unpivot.isPresent() ? WITH_HEADER : LayoutFacts.NONE, file.sheet()),
                given == null && spec.get(MetadataKeys.DETECT) ? ReadOptions.Detection.HEAD : ReadOptions.Detection.OFF,
                known,
                positions,
                spec.get(MetadataKeys.SHORT_ROWS),
                given == null ? spec.get(MetadataKeys.SKIP_ROWS) : 0,
                // The rows of a replay file did not stand together, so their sums say nothing.
                given == null ? spec.get(MetadataKeys.TOTAL_ROWS) : MetadataKeys.TotalRows.LOAD,
                given == null ? leaveOut(spec) : ReadOptions.LeaveOut.ANY_VALUE,
                given == null ? ReadOptions.Placement.of(spec.metadata()) : ReadOptions.Placement.DETECTED);
    }

    /**
     * Returns what may be skipped beside the records. A spec that evolves, as every generated one does, takes whatever
     * the files bring, so it keeps other values as rejects. Whoever fixed the columns has chosen what to load.
     */
    private static ReadOptions.LeaveOut leaveOut(TableSpec spec) {
        boolean evolves = spec.get(MetadataKeys.SCHEMA_DRIFT) == MetadataKeys.SchemaDrift.EVOLVE;
        boolean skipsValues = spec.metadata()
                .find(MetadataKeys.OTHER_VALUES)
                .map(MetadataKeys.OtherValues.WARN::equals)
                .orElse(!evolves);
        List<String> names = new ArrayList<>(spec.get(MetadataKeys.LEAVE_OUT));
        for (Attribute attribute : spec.attributes()) {
            FileValue from = attribute.from();
            // A value that fills a column is loaded, so it is no data beside the records.
            if (from != null && from.kind() == FileValue.Kind.ENVELOPE) {
                String last = from.path().get(from.path().size() - 1).replaceFirst("^@", "");
                names.addAll(List.of(String.join(".", from.path()), last, "@" + last));
            }
        }
        return new ReadOptions.LeaveOut(names, skipsValues);
    }

    /** Returns the options for a later file of a first batch, as if the spec had been written from the leading file. */
    static ReadOptions following(Layout leader, TableSpec spec, BatchFile file) {
        ReadOptions own = options(spec, file);
        return file.facts() != null
                ? own
                : own.with(
                        facts(spec.layout(), stated(leader.facts(), null), file.sheet()),
                        leader instanceof UnpivotedLayout ? own.knownColumns() : leader.columns());
    }

    /**
     * Returns what the files of a first batch show together about their records. It is empty unless the layout, which
     * is that of one of them, is JSON or XML and the spec leaves the choice open.
     */
    static Optional<RecordChoice> recordsAmong(List<BatchFile> files, Layout layout, TableSpec spec)
            throws IOException {
        List<Input> inputs = files.stream().map(BatchFile::input).toList();
        FileFormat format = layout.facts().format();
        if (files.size() > 1 && format == FileFormat.XML && spec.layout().rowTag() == null) {
            return Optional.of(XmlFormat.chooseAmong(inputs, options(spec, files.get(0))));
        }
        if (files.size() > 1 && format == FileFormat.JSON && spec.layout().recordPath() == null) {
            return Optional.of(JsonFormat.chooseAmong(inputs, options(spec, files.get(0))));
        }
        return Optional.empty();
    }

    /**
     * Returns what a new spec states. Titles may come and go, and a workbook's only sheet may be named anew each time,
     * so neither is fixed; usual quoting goes without saying.
     */
    static LayoutFacts stated(LayoutFacts facts, @Nullable String chosenSheet) {
        return new LayoutFacts(
                facts.format(),
                facts.encoding(),
                facts.separator(),
                "\"".equals(facts.quote()) ? null : facts.quote(),
                Objects.equals(facts.escape(), facts.quote()) ? null : facts.escape(),
                facts.withHeader(),
                null,
                facts.recordPath(),
                facts.rowTag(),
                chosenSheet);
    }

    private static LayoutFacts facts(LayoutFacts layout, LayoutFacts fallback, @Nullable String sheet) {
        return new LayoutFacts(
                either(layout.format(), fallback.format()),
                either(layout.encoding(), fallback.encoding()),
                either(layout.separator(), fallback.separator()),
                either(layout.quote(), fallback.quote()),
                either(layout.escape(), fallback.escape()),
                either(layout.withHeader(), fallback.withHeader()),
                layout.skipLines(),
                either(layout.recordPath(), fallback.recordPath()),
                either(layout.rowTag(), fallback.rowTag()),
                either(sheet, layout.sheet()));
    }

    private static <T> @Nullable T either(@Nullable T first, @Nullable T second) {
        return first != null ? first : second;
    }
}
