package dev.autoload.format.change;

import dev.autoload.format.RawRecord;
import dev.autoload.io.Hashes;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** Writes values so that equal bytes mean equal values. Change logs store its hashes, so it must never change. */
final class Fingerprint {
    private static final int HASH_BYTES = 16;

    private byte[] bytes = new byte[512];
    private int size;
    private final CRC32C crc = new CRC32C();
    private @Nullable MessageDigest digest;

    Fingerprint clear() {
        size = 0;
        return this;
    }

    Fingerprint add(CharSequence text) {
        mark('t', text.length());
        reserve(2 * text.length());
        for (int i = 0; i < text.length(); i++) {
            bytes[size++] = (byte) (text.charAt(i) >> 8);
            bytes[size++] = (byte) text.charAt(i);
        }
        return this;
    }

    /** A scalar counts by its text alone. */
    Fingerprint add(RawRecord record, int node) {
        if (record.isNull(node)) {
            mark('n', 0);
        } else if (record.isContainer(node)) {
            mark('(', 0);
            for (int child = record.firstChild(node); child != RawRecord.NONE; child = record.nextSibling(child)) {
                add(record.name(child)).add(record, child);
            }
            mark(')', 0);
        } else {
            int length = record.end(node) - record.start(node);
            mark('v', length);
            reserve(length);
            System.arraycopy(record.bytes(), record.start(node), bytes, size, length);
            size += length;
        }
        return this;
    }

    boolean is(byte[] other) {
        return Arrays.equals(bytes, 0, size, other, 0, other.length);
    }

    boolean is(Fingerprint other) {
        return Arrays.equals(bytes, 0, size, other.bytes, 0, other.size);
    }

    byte[] toBytes() {
        return Arrays.copyOf(bytes, size);
    }

    /** Returns the first half of its SHA-256, in hex. */
    String hash() {
        digest = digest == null ? Hashes.newDigest() : digest;
        digest.update(bytes, 0, size);
        return HexFormat.of().formatHex(digest.digest(), 0, HASH_BYTES);
    }

    /** Returns a short checksum, which is enough to tell apart the few events that one key has in one transaction. */
    int checksum() {
        crc.reset();
        crc.update(bytes, 0, size);
        return (int) crc.getValue();
    }

    private void mark(char sign, int length) {
        reserve(6);
        bytes[size++] = (byte) sign;
        int rest = length;
        for (; rest > 0x7F; rest >>>= 7) {
            bytes[size++] = (byte) (rest | 0x80);
        }
        bytes[size++] = (byte) rest;
    }

    private void reserve(int count) {
        if (size + count > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.max(size + count, size + size / 2));
        }
    }
}
