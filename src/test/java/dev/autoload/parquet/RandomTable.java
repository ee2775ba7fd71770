package dev.autoload.parquet;

import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Scalar;
import dev.autoload.type.Field;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** A nested table whose values go through spells of nulls, repeats and variety, so that every encoding is met. */
record RandomTable(DataType.Struct schema, List<List<Object>> rows) {
    private static final int[] CODE_POINTS = {0, 'a', 'b', '"', 0xE9, 0xD7FF, 0xFFFF, 0x1F600, 0x10FFFF};
    private static final double[] ODD_DOUBLES = {0.0, -0.0, Double.NaN, Double.NEGATIVE_INFINITY, Double.MIN_VALUE};

    static RandomTable of(Random random) {
        DataType.Struct schema = struct(random, 3, 8);
        List<List<Object>> rows = new ArrayList<>();
        for (int spell = random.nextInt(1, 6); spell > 0; spell--) {
            Spell values = new Spell(
                    random,
                    new double[] {0, 0, 0.2, 0.95, 1}[random.nextInt(5)],
                    new int[] {1, 3, 20, Integer.MAX_VALUE}[random.nextInt(4)]);
            for (int row = random.nextInt(1, 300); row > 0; row--) {
                rows.add(values.fields(schema));
            }
        }
        return new RandomTable(schema, rows);
    }

    private static DataType.Struct struct(Random random, int depth, int mostFields) {
        List<Field> fields = new ArrayList<>();
        for (int i = random.nextInt(mostFields); i >= 0; i--) {
            fields.add(new Field("c" + i, type(random, depth)));
        }
        return new DataType.Struct(fields);
    }

    private static DataType type(Random random, int depth) {
        int precision = random.nextInt(1, 39);
        return switch (random.nextInt(depth == 0 ? 3 : 0, 9)) {
            case 0 -> struct(random, depth - 1, 3);
            case 1, 2 -> new DataType.ListOf(type(random, depth - 1));
            case 3 -> new DataType.Decimal(precision, random.nextInt(precision + 1));
            case 4 -> Scalar.STRING;
            default -> Scalar.values()[random.nextInt(Scalar.values().length)];
        };
    }

    private record Spell(Random random, double nullShare, int distinct) {
        List<Object> fields(DataType.Struct type) {
            return type.fields().stream().map(field -> value(field.type())).toList();
        }

        Object value(DataType type) {
            if (random.nextDouble() < nullShare) {
                return null;
            }
            if (type instanceof DataType.Struct struct) {
                return fields(struct);
            }
            if (type instanceof DataType.ListOf list) {
                List<Object> elements = new ArrayList<>();
                for (int i = random.nextInt(4); i > 0; i--) {
                    elements.add(value(list.element()));
                }
                return elements;
            }
            return scalar(type, new Random(random.nextInt(distinct) * 0x9E3779B97F4A7C15L));
        }
    }

    private static Object scalar(DataType type, Random random) {
        if (type instanceof DataType.Decimal decimal) {
            BigInteger digits =
                    new BigInteger(random.nextInt(140), random).mod(BigInteger.TEN.pow(decimal.precision()));
            return new BigDecimal(random.nextBoolean() ? digits : digits.negate(), decimal.scale());
        }
        return switch ((Scalar) type) {
            case STRING -> text(random);
            case BOOLEAN -> random.nextBoolean();
            case BYTE -> random.nextInt() >> 24;
            case SHORT -> random.nextInt() >> 16;
            case INT -> random.nextInt();
            case LONG -> random.nextLong() >> random.nextInt(64);
            case FLOAT -> (float) fraction(random);
            case DOUBLE -> fraction(random);
            case DATE -> LocalDate.ofEpochDay(random.nextInt(-700_000, 2_900_000));
            case TIMESTAMP -> Instant.EPOCH.plus(random.nextLong() >> 9, ChronoUnit.MICROS);
            case BINARY -> BigInteger.valueOf(random.nextLong()).toByteArray();
        };
    }

    private static double fraction(Random random) {
        return random.nextInt(200) == 0 ? ODD_DOUBLES[random.nextInt(ODD_DOUBLES.length)] : random.nextGaussian();
    }

    private static String text(Random random) {
        StringBuilder text = new StringBuilder(random.nextBoolean() ? "" : "same start");
        for (int i = random.nextInt(random.nextInt(10) == 0 ? 300 : 8); i > 0; i--) {
            text.appendCodePoint(CODE_POINTS[random.nextInt(CODE_POINTS.length)]);
        }
        return text.toString();
    }
}
