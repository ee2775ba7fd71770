package dev.autoload.format.tabular;

import dev.autoload.format.ReadOptions;
import dev.autoload.format.ReadOptions.Detection;
import dev.autoload.format.ReadOptions.Position;
import dev.autoload.spec.LayoutFacts;
import dev.autoload.spec.MetadataKeys;
import dev.autoload.spec.MetadataKeys.ShortRows;
import java.util.List;
import java.util.function.Consumer;

/** The read options of a test, of which it sets only those that matter to it. */
public final class Spec {
    public String encoding;
    public String separator;
    public String quote;
    public String escape;
    public Boolean withHeader;
    public Integer skipLines;
    public String sheet;
    public Detection detection = Detection.HEAD;
    public List<String> knownColumns = List.of();
    public List<Position> positions = List.of();
    public ShortRows shortRows = ShortRows.REJECT;
    public int skipRows;

    public static ReadOptions stating(Consumer<Spec> settings) {
        Spec spec = new Spec();
        settings.accept(spec);
        LayoutFacts stated = new LayoutFacts(
                null,
                spec.encoding,
                spec.separator,
                spec.quote,
                spec.escape,
                spec.withHeader,
                spec.skipLines,
                null,
                null,
                spec.sheet);
        return new ReadOptions(
                stated,
                spec.detection,
                spec.knownColumns,
                spec.positions,
                spec.shortRows,
                spec.skipRows,
                MetadataKeys.TotalRows.REJECT,
                ReadOptions.LeaveOut.ANY_VALUE,
                ReadOptions.Placement.DETECTED);
    }
}
