package dev.autoload.source.jdbc;

import dev.autoload.parquet.ValueWriter;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Scalar;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;

/** Writes a value, given as a {@link Flavour} reads it. Throws {@link Unfit} or an {@code ArithmeticException} for one that would change. */
@FunctionalInterface
interface Copier {
    void copy(byte[] value, ValueWriter out);

    static Copier of(DataType source, DataType target) {
        if (target instanceof DataType.ListOf list) {
            Copier element = list.element() == Scalar.BINARY ? Copier::copyHex : of(list.element(), list.element());
            return (value, out) -> copyArray(value, element, out);
        }
        if (target instanceof DataType.Decimal decimal) {
            int scale = decimal.scale();
            return (value, out) -> NumberValues.writeDecimal(value, scale, out);
        }
        return switch ((Scalar) target) {
            case STRING -> source == Scalar.BINARY ? Copier::copyUtf8 : Copier::copyBytes;
            case BINARY -> Copier::copyBytes;
            case BOOLEAN -> (value, out) -> out.writeBoolean(NumberValues.truth(value));
            case BYTE, SHORT, INT, LONG -> (value, out) -> out.writeLong(NumberValues.whole(value));
            case FLOAT -> (value, out) -> out.writeFloat(NumberValues.toFloat(value));
            case DOUBLE -> (value, out) -> out.writeDouble(NumberValues.toDouble(value));
            case DATE -> (value, out) -> out.writeLong(TimeValue.days(value));
            case TIMESTAMP -> (value, out) -> out.writeLong(TimeValue.micros(value));
        };
    }

    private static void copyBytes(byte[] value, ValueWriter out) {
        out.writeBytes(value, 0, value.length);
    }

    private static void copyUtf8(byte[] value, ValueWriter out) {
        try {
            StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(value));
        } catch (CharacterCodingException notText) {
            throw new Unfit();
        }
        copyBytes(value, out);
    }

    private static void copyHex(byte[] value, ValueWriter out) {
        copyBytes(ArrayText.binaryOf(value), out);
    }

    private static void copyArray(byte[] text, Copier copier, ValueWriter out) {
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
