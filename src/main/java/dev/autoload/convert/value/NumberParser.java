package dev.autoload.convert.value;

import dev.autoload.parquet.OutputCell;
import dev.autoload.spec.Attribute;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Decimal;
import dev.autoload.type.DataType.Scalar;
import dev.autoload.type.NamedType;
import dev.autoload.type.NumberText;
import dev.autoload.type.ScannedValue;
import dev.autoload.type.Trait;
import dev.autoload.type.ValueKind;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Reads numbers of every type. A number that its type would change is refused. */
final class NumberParser implements ScalarParser {
    private static final Misfit LOOKS_LIKE_CODE =
            Misfit.wrongType("has a leading zero or plus sign, which a number would lose."
                    + " If the column holds codes, set `type: string` on it and run `autoload rebuild`; if these are only padding,"
                    + " set `padded: true` on it and run `autoload replay`");
    private static final Misfit SHORTENED = Misfit.wrongType(
            "has lost its last digits, as long numbers do when a spreadsheet saves them. Write it out in full,"
                    + " or set `type: double` on the column if those digits do not matter");

    private final DataType type;
    private final DataType stored;
    private final char mark;
    private final boolean isWhole;
    private final boolean refusesZeros;
    private final boolean refusesPlus;
    private final long greatest;

    NumberParser(Attribute attribute, char mark, DataType type, DataType stored, boolean lossless) {
        this.type = type;
        this.stored = stored;
        this.mark = mark;
        this.isWhole = !type.hasFractions();
        this.refusesZeros = !attribute.padded() && attribute.position() == null;
        // Inference keeps +5 as text, in case it is a telephone number. A person's spec has settled that.
        this.refusesPlus = refusesZeros && lossless;
        this.greatest = !(type instanceof Scalar scalar)
                ? 0
                : switch (scalar) {
                    case BYTE -> Byte.MAX_VALUE;
                    case SHORT -> Short.MAX_VALUE;
                    case INT -> Integer.MAX_VALUE;
                    case LONG -> Long.MAX_VALUE;
                    default -> 0;
                };
    }

    @Override
    public @Nullable Misfit write(
            ValueKind kind, byte[] bytes, int start, int end, ScannedValue scanned, OutputCell cell) {
        NumberText number = scanned.number(mark);
        if (number == null || (greatest > 0 && scanned.has(Trait.CODE))) {
            return writeOddity(scanned, cell);
        }
        if ((refusesZeros && scanned.has(Trait.LEADING_ZERO)) || (refusesPlus && scanned.has(Trait.PLUS_SIGN))) {
            return LOOKS_LIKE_CODE;
        }
        if (isWhole && scanned.has(Trait.SHORTENED) && kind != ValueKind.NUMBER) {
            return SHORTENED;
        }
        if (!fits(number)) {
            return doesNotFit(type);
        }
        if (stored == Scalar.LONG) {
            cell.writeLong(number.toLong());
        } else if (stored == Scalar.DOUBLE) {
            cell.writeDouble(number.toDouble());
        } else if (stored instanceof Decimal decimal) {
            return writeDecimal(number, decimal, cell);
        } else if (stored == Scalar.FLOAT) {
            cell.writeFloat((float) number.toDouble());
        } else {
            cell.writeInt((int) number.toLong());
        }
        return null;
    }

    @Override
    public boolean takesAsNull(ScannedValue scanned) {
        boolean hasNaN = type == Scalar.FLOAT || type == Scalar.DOUBLE;
        return ScalarParser.super.takesAsNull(scanned) && !(hasNaN && scanned.has(Trait.NOT_FINITE));
    }

    private boolean fits(NumberText number) {
        if (greatest > 0) {
            return number.fitsLong()
                    && (type == Scalar.LONG || (number.toLong() <= greatest && number.toLong() >= -greatest - 1));
        }
        if (type instanceof Decimal decimal) {
            return number.fits(decimal);
        }
        if (type == Scalar.FLOAT) {
            return number.fitsFloat() || number.isLongPrintOf((float) number.toDouble());
        }
        return number.fitsDouble() || number.isLongPrintOf(number.toDouble());
    }

    private static Misfit doesNotFit(DataType type) {
        return Misfit.wrongType("does not fit the type " + NamedType.nameOf(type)
                + " without loss. If it is right, give the column a wider `type` and run `autoload rebuild`");
    }

    private static @Nullable Misfit writeDecimal(NumberText number, Decimal decimal, OutputCell cell) {
        if (!number.fits(decimal)) {
            return doesNotFit(decimal);
        }
        if (number.isShortAt(decimal.scale())) {
            cell.writeLong(number.unscaled(decimal.scale()));
        } else {
            cell.writeDecimal(number.toBigDecimal().setScale(decimal.scale(), RoundingMode.UNNECESSARY));
        }
        return null;
    }

    private @Nullable Misfit writeOddity(ScannedValue scanned, OutputCell cell) {
        if (scanned.has(Trait.NOT_FINITE) && type == Scalar.FLOAT) {
            cell.writeFloat((float) scanned.notFinite());
            return null;
        }
        if (scanned.has(Trait.NOT_FINITE) && type == Scalar.DOUBLE && stored == Scalar.DOUBLE) {
            cell.writeDouble(scanned.notFinite());
            return null;
        }
        if (!scanned.has(Trait.NUMBER) || scanned.has(Trait.NOT_FINITE) || scanned.has(Trait.CODE)) {
            return Misfit.wrongType(greatest > 0 ? "is not a whole number" : "is not a number");
        }
        return Misfit.wrongType(
                mark == ScannedValue.UNKNOWN_MARK
                        ? "could be either of two numbers; set `decimalMark` on the column"
                        : "is not a number whose decimal mark is a " + (mark == '.' ? "point" : "comma"));
    }
}
