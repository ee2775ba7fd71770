package dev.autoload.infer;

import dev.autoload.format.RawRecord;
import dev.autoload.type.PlainValue;
import dev.autoload.type.ScannedValue;
import java.util.Arrays;

/** Holds the current record's scalars, each scanned once however many steps ask. Threads must not share it. */
public final class RecordScans {
    /** Nodes past this share one slot, so that a huge record costs no more memory than an ordinary one. */
    private static final int MOST_SLOTS = 1 << 14;

    private RawRecord record = new RawRecord();
    private ScannedValue[] values = new ScannedValue[0];
    private long[] scannedIn = new long[0];
    private final ScannedValue overflow = new ScannedValue();
    private long recordNumber;
    private final PlainValue plain = new PlainValue();
    private int[] shapes = new int[0];
    private long[] plainValues = new long[0];
    private long[] shapedIn = new long[0];

    public void start(RawRecord next) {
        // Storing a reference dirties memory that the collector shares between threads.
        if (record != next) {
            record = next;
        }
        recordNumber++;
    }

    public RawRecord record() {
        return record;
    }

    public int shapeOf(int scalar) {
        if (scalar >= shapes.length) {
            if (scalar >= MOST_SLOTS) {
                return PlainValue.NONE;
            }
            grow(scalar);
        }
        if (shapedIn[scalar] != recordNumber) {
            shapedIn[scalar] = recordNumber;
            shapes[scalar] = plain.read(record.kind(scalar), record.bytes(), record.start(scalar), record.end(scalar));
            plainValues[scalar] = plain.value();
        }
        return shapes[scalar];
    }

    public long plainValue(int scalar) {
        return plainValues[scalar];
    }

    /** Returns a value that is valid until the next call. */
    public ScannedValue of(int scalar) {
        if (scalar >= values.length) {
            if (scalar >= MOST_SLOTS) {
                return scan(overflow, scalar);
            }
            grow(scalar);
        }
        if (scannedIn[scalar] == recordNumber) {
            return values[scalar];
        }
        scannedIn[scalar] = recordNumber;
        return scan(values[scalar], scalar);
    }

    private ScannedValue scan(ScannedValue value, int scalar) {
        value.scan(record.kind(scalar), record.bytes(), record.start(scalar), record.end(scalar));
        return value;
    }

    private void grow(int scalar) {
        int known = values.length;
        values = Arrays.copyOf(values, Math.min(MOST_SLOTS, scalar * 2));
        scannedIn = Arrays.copyOf(scannedIn, values.length);
        shapes = Arrays.copyOf(shapes, values.length);
        plainValues = Arrays.copyOf(plainValues, values.length);
        shapedIn = Arrays.copyOf(shapedIn, values.length);
        for (int i = known; i < values.length; i++) {
            values[i] = new ScannedValue();
        }
    }
}
