package dev.autoload.format.change;

import dev.autoload.format.Input;
import dev.autoload.format.Layout;
import dev.autoload.format.RecordReader;
import dev.autoload.format.ReplayForm;
import dev.autoload.format.Split;
import dev.autoload.problem.Notice;
import dev.autoload.spec.LayoutFacts;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Scalar;
import dev.autoload.type.Field;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** The events of some of a change file's tables, as rows. */
record EventLayout(
        EventFormat convention,
        List<EventMapping> tables,
        List<Stretch> stretches,
        boolean isLog,
        boolean trims,
        String placeholder,
        List<Notice> notices)
        implements Layout {
    private static final List<DataType> WHOLE_NUMBERS = List.of(Scalar.BYTE, Scalar.SHORT, Scalar.INT, Scalar.LONG);
    private static final List<Integer> DIGITS_OF_WHOLE_NUMBERS = List.of(3, 5, 10, 19);

    @Override
    public LayoutFacts facts() {
        return convention.records().facts();
    }

    @Override
    public Optional<DataType.Struct> declaredSchema() {
        Map<String, List<DataType>> declared = new LinkedHashMap<>();
        tables.forEach(table -> table.declare(declared));
        List<Field> fields = new ArrayList<>();
        declared.forEach((name, types) -> common(types).ifPresent(type -> fields.add(new Field(name, type))));
        return fields.isEmpty() ? Optional.empty() : Optional.of(new DataType.Struct(fields));
    }

    @Override
    public List<String> memberNames() {
        return tables.stream()
                .flatMap(table -> table.rowColumns().stream())
                .distinct()
                .toList();
    }

    /** Returns the type that holds all that a column had within the file, or empty when its values have to tell. */
    private static Optional<DataType> common(List<DataType> types) {
        if (types.stream().distinct().count() == 1) {
            return Optional.of(types.get(0));
        }
        if (WHOLE_NUMBERS.containsAll(types)) {
            return types.stream().max(Comparator.comparingInt(WHOLE_NUMBERS::indexOf));
        }
        if (types.stream().allMatch(type -> type instanceof Scalar)
                && types.contains(Scalar.STRING)
                && !types.contains(Scalar.BINARY)) {
            return Optional.of(Scalar.STRING);
        }
        int integerDigits = 0;
        int scale = 0;
        for (DataType type : types) {
            if (type instanceof DataType.Decimal decimal) {
                integerDigits = Math.max(integerDigits, decimal.precision() - decimal.scale());
                scale = Math.max(scale, decimal.scale());
            } else if (WHOLE_NUMBERS.contains(type)) {
                integerDigits = Math.max(integerDigits, DIGITS_OF_WHOLE_NUMBERS.get(WHOLE_NUMBERS.indexOf(type)));
            } else {
                return Optional.empty();
            }
        }
        return Optional.of(
                new DataType.Decimal(Math.min(integerDigits + scale, DataType.Decimal.MAX_PRECISION), scale));
    }

    /** Cuts between stretches, so every cut is exact. */
    @Override
    public List<Split> splits(Input input, int count) {
        int parts = Math.min(count, stretches.size());
        return Split.at(IntStream.range(1, parts)
                .mapToObj(i -> stretches.get(i * stretches.size() / parts).start())
                .toList());
    }

    @Override
    public RecordReader open(Input input, Split split) {
        List<Stretch> own = stretches.stream()
                .filter(stretch -> stretch.start() >= split.start() && stretch.start() < split.end())
                .toList();
        if (own.isEmpty() || own.get(0).start() != split.start()) {
            throw new IllegalArgumentException(split + " is not one of the layout's own");
        }
        return new EventReader(this, input, own);
    }

    @Override
    public ReplayForm replayForm() {
        return convention.replayForm();
    }
}
