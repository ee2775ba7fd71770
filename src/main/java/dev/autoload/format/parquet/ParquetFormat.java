package dev.autoload.format.parquet;

import dev.autoload.format.FieldFacts;
import dev.autoload.format.Input;
import dev.autoload.format.Layout;
import dev.autoload.format.ReadOptions;
import dev.autoload.format.RecordReader;
import dev.autoload.format.Split;
import dev.autoload.format.typed.TypedLayout;
import dev.autoload.problem.Notice;
import dev.autoload.spec.FileFormat;
import dev.autoload.spec.LayoutFacts;
import dev.autoload.type.DataType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

public final class ParquetFormat {
    static final String NAME = "Parquet";

    private ParquetFormat() {}

    public static Layout detect(Input input, ReadOptions options) throws IOException {
        Footer footer = Footer.read(input, Map.of());
        return new ParquetLayout(
                footer.tree().root().type(), footer.notices(), footer.tree().facts(), Map.of());
    }

    private record ParquetLayout(
            DataType.Struct schema,
            List<Notice> notices,
            Map<List<String>, FieldFacts> fieldFacts,
            Map<List<String>, TimeUnit> durationUnits)
            implements TypedLayout {
        @Override
        public LayoutFacts facts() {
            return LayoutFacts.of(FileFormat.PARQUET, null);
        }

        @Override
        public Layout withDurationsIn(Map<List<String>, TimeUnit> units) {
            return new ParquetLayout(schema, notices, fieldFacts, Map.copyOf(units));
        }

        /** Cuts between row groups, so every cut is exact. */
        @Override
        public List<Split> splits(Input input, int count) throws IOException {
            if (count < 2) {
                return List.of(Split.WHOLE_FILE);
            }
            long[] offsets = Footer.read(input, durationUnits).groupOffsets();
            long share = offsets[offsets.length - 1] / count;
            List<Long> cuts = new ArrayList<>();
            for (int group = 1; group < offsets.length - 1 && cuts.size() < count - 1; group++) {
                if (offsets[group] >= share * (cuts.size() + 1)) {
                    cuts.add(offsets[group]);
                }
            }
            return Split.at(cuts);
        }

        @Override
        public RecordReader open(Input input, Split split) throws IOException {
            return new ParquetRecords(input, Footer.read(input, durationUnits), split);
        }
    }
}
