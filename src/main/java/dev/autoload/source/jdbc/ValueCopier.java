package dev.autoload.source.jdbc;

import dev.autoload.parquet.ValueWriter;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Scalar;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;

/** Writes a value, given as a {@link SourceDialect} reads it. Throws {@link UnfitValueException} or an {@code ArithmeticException} for one that would change. */
@FunctionalInterface
interface ValueCopier {
    void copy(byte[] value, ValueWriter out);

    static ValueCopier of(DataType source, DataType target) {
        if (target instanceof DataType.ListOf list) {
            ValueCopier element =
                    list.element() == Scalar.BINARY ? ValueCopier::copyHex : of(list.element(), list.element());
            return (value, out) -> copyArray(value, element, out);
        }
        if (target instanceof DataType.Decimal decimal) {
            int scale = decimal.scale();
            return (value, out) -> NumberDecoder.writeDecimal(value, scale, out);
        }
        return switch ((Scalar) target) {
            case STRING -> source == Scalar.BINARY ? ValueCopier::copyUtf8 : ValueCopier::copyBytes;
            case BINARY -> ValueCopier::copyBytes;
            case BOOLEAN -> (value, out) -> out.writeBoolean(NumberDecoder.truth(value));
            case BYTE, SHORT, INT, LONG -> (value, out) -> out.writeLong(NumberDecoder.whole(value));
            case FLOAT -> (value, out) -> out.writeFloat(NumberDecoder.toFloat(value));
            case DOUBLE -> (value, out) -> out.writeDouble(NumberDecoder.toDouble(value));
            case DATE -> (value, out) -> out.writeLong(TimestampDecoder.days(value));
            case TIMESTAMP -> (value, out) -> out.writeLong(TimestampDecoder.micros(value));
        };
    }

    private static void copyBytes(byte[] value, ValueWriter out) {
        out.writeBytes(value, 0, value.length);
    }

    private static void copyUtf8(byte[] value, ValueWriter out) {
        try {
            StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(value));
        } catch (CharacterCodingException notText) {
            throw new UnfitValueException();
        }
        copyBytes(value, out);
    }

    private static void copyHex(byte[] value, ValueWriter out) {
        copyBytes(ArrayText.binaryOf(value), out);
    }

    private static void copyArray(byte[] text, ValueCopier copier, ValueWriter out) {
        out.beginList();
        for (byte[] element : ArrayText.elements(text)) {
            ValueWriter next = out.nextElement();
            if (element != null) {
                copier.copy(element, next);
            }
        }
        out.endList();
    }
}
