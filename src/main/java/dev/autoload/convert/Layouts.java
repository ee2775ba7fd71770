package dev.autoload.convert;

import dev.autoload.format.FileFormat;
import dev.autoload.format.Layout;
import dev.autoload.format.LayoutFacts;
import dev.autoload.format.ReadOptions;
import dev.autoload.infer.Attributes;
import dev.autoload.spec.Attribute;
import dev.autoload.spec.MetadataKeys;
import dev.autoload.spec.SourceFormat;
import dev.autoload.spec.StatedLayout;
import dev.autoload.spec.TableSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Between a spec's words for a layout and those of detection. */
final class Layouts {
    private Layouts() {}

    static ReadOptions options(TableSpec spec, BatchFile file) {
        List<Attribute> attributes = Attributes.inSource(spec.attributes());
        List<String> known = new ArrayList<>();
        List<ReadOptions.Position> positions = new ArrayList<>();
        for (Attribute attribute : attributes) {
            known.add(attribute.name());
            known.addAll(attribute.aliases());
            Attribute.Position position = attribute.position();
            if (position != null) {
                positions.add(new ReadOptions.Position(attribute.name(), position.first(), position.last()));
            }
        }
        LayoutFacts given = file.facts();
        return new ReadOptions(
                given != null ? given : facts(spec.layout(), StatedLayout.NONE, file.sheet()),
                given == null && spec.get(MetadataKeys.DETECT) ? ReadOptions.Detection.HEAD : ReadOptions.Detection.OFF,
                known,
                positions,
                ReadOptions.ShortRows.valueOf(spec.get(MetadataKeys.SHORT_ROWS).name()),
                given == null ? spec.get(MetadataKeys.SKIP_ROWS) : 0);
    }

    /** For a later file of a first batch: as if the spec had been written from the file that led it. */
    static ReadOptions following(Layout leader, TableSpec spec, BatchFile file) {
        ReadOptions own = options(spec, file);
        return file.facts() != null
                ? own
                : new ReadOptions(
                        facts(spec.layout(), stated(leader.facts(), null), file.sheet()),
                        own.detection(),
                        leader.columns(),
                        own.positions(),
                        own.shortRows(),
                        own.skipRows());
    }

    /**
     * What a new spec states. Titles may come and go, and a workbook's only sheet may be named anew each time, so
     * neither is fixed; usual quoting goes without saying.
     */
    static StatedLayout stated(LayoutFacts facts, @Nullable String chosenSheet) {
        FileFormat format = facts.format();
        return new StatedLayout(
                format == null ? null : SourceFormat.valueOf(format.name()),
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

    private static LayoutFacts facts(StatedLayout layout, StatedLayout fallback, @Nullable String sheet) {
        SourceFormat format = either(layout.format(), fallback.format());
        return new LayoutFacts(
                format == null ? null : FileFormat.valueOf(format.name()),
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
