package dev.autoload.convert;

import java.math.BigDecimal;

/** Takes one checked value, as {@link ValueWriter} does, and is null when given none. This class itself keeps nothing. */
class Cell {
    static final Cell DISCARD = new Cell();

    void setBoolean(boolean value) {}

    /** For byte, short, int and date. */
    void setInt(int value) {}

    /** For long, timestamp, and a decimal's unscaled value. */
    void setLong(long value) {}

    void setFloat(float value) {}

    void setDouble(double value) {}

    void setDecimal(BigDecimal value) {}

    void setBytes(byte[] bytes, int start, int end) {}

    void beginStruct() {}

    Cell field(int index) {
        return DISCARD;
    }

    void endStruct() {}

    void beginList() {}

    Cell nextElement() {
        return DISCARD;
    }

    void endList() {}
}
