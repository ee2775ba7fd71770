package dev.autoload.format.json;

import dev.autoload.format.text.Utf8;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives one {@link Key} for each member name, found by its source bytes with no allocation. */
final class KeyCache {
    private static final int INITIAL_SLOTS = 256;
    private static final int SHORT_SLOTS = 1024;
    private static final long MIXER = 0x9E3779B97F4A7C15L;
    private static final int MAX_PROBES = 8;
    private static final int MAX_REMEMBERED_BYTES = 8 << 20;
    private static final int BYTES_PER_KEY = 300;

    private final Map<String, Key> byName = new HashMap<>();
    private @Nullable Spelling[] slots = new Spelling[INITIAL_SLOTS];
    private final @Nullable ShortName[] shortNames = new ShortName[SHORT_SLOTS];
    private Key startOfRecord = new Key("");
    private long rememberedBytes;

    private record ShortName(long head, long tail, int length, Key key) {}

    private record Spelling(byte[] source, Key key) {}

    static final class Key {
        private final String name;
        private long[] lastObjectByDepth = new long[0];

        private final QuotedName quoted;
        /** These are the last two keys that came after this one. A name may be in use at two places of a record. */
        private @Nullable Key follower;

        private @Nullable Key otherFollower;

        private Key(String name) {
            this.name = name;
            this.quoted = new QuotedName(name);
        }

        /** Returns the key that is spelt from this quote on, if it has lately come after this one. */
        @Nullable
        Key followerAt(byte[] bytes, int quote) {
            if (follower != null && follower.quoted.isAt(bytes, quote)) {
                return follower;
            }
            return otherFollower != null && otherFollower.quoted.isAt(bytes, quote) ? otherFollower : null;
        }

        void expect(Key next) {
            otherFollower = follower;
            follower = next;
        }

        int quotedLength() {
            return quoted.length();
        }

        String name() {
            return name;
        }

        /** Notes a use in the object of this serial number, and says whether it is the second there. */
        boolean repeatsIn(long object, int depth) {
            if (depth >= lastObjectByDepth.length) {
                lastObjectByDepth = Arrays.copyOf(lastObjectByDepth, depth + 1);
            }
            boolean repeats = lastObjectByDepth[depth] == object;
            lastObjectByDepth[depth] = object;
            return repeats;
        }
    }

    /** Returns a key that no member has, whose followers are the first members of records. */
    Key startOfRecord() {
        return startOfRecord;
    }

    /** Returns the key that is spelt by a checked string's bytes. */
    Key find(byte[] bytes, int start, int end) {
        int length = end - start;
        if (length > 2 * Long.BYTES || start + Long.BYTES > bytes.length) {
            return findAny(bytes, start, end);
        }
        // Two words and the length are all of a short name.
        long head = length >= Long.BYTES
                ? Utf8.word(bytes, start)
                : Utf8.word(bytes, start) & ((1L << (length * Byte.SIZE)) - 1);
        long tail = length > Long.BYTES ? Utf8.word(bytes, end - Long.BYTES) : 0;
        int slot = (int) (((head * MIXER + tail) * MIXER) >>> 32) & (SHORT_SLOTS - 1);
        ShortName known = shortNames[slot];
        if (known != null && known.head() == head && known.tail() == tail && known.length() == length) {
            return known.key();
        }
        Key key = findAny(bytes, start, end);
        shortNames[slot] = new ShortName(head, tail, length, key);
        return key;
    }

    private Key findAny(byte[] bytes, int start, int end) {
        int hash = 0;
        for (int i = start; i < end; i++) {
            hash = hash * 31 + bytes[i];
        }
        int home = (hash * 0x9E3779B9) >>> 8;
        int slot = 0;
        for (int probe = 0; probe < MAX_PROBES; probe++) {
            slot = (home + probe) & (slots.length - 1);
            Spelling known = slots[slot];
            if (known == null) {
                break;
            }
            if (Arrays.equals(known.source(), 0, known.source().length, bytes, start, end)) {
                return known.key();
            }
        }
        return learn(bytes, start, end, slot);
    }

    // The slots are only a cache in front of the map, so one may be overwritten, and growing may empty them.
    private Key learn(byte[] bytes, int start, int end, int slot) {
        byte[] decoded = new byte[end - start];
        int length = JsonStrings.unescape(bytes, start, end, decoded, 0);
        Key key = byName.computeIfAbsent(new String(decoded, 0, length, StandardCharsets.UTF_8), Key::new);
        slots[slot] = new Spelling(Arrays.copyOfRange(bytes, start, end), key);
        rememberedBytes += BYTES_PER_KEY + 3L * decoded.length;
        if (byName.size() * 4 > slots.length) {
            slots = new Spelling[slots.length * 4];
        }
        return key;
    }

    /** Keeps a file whose keys are data from filling the memory. Call it between records. */
    void forgetIfCrowded() {
        if (rememberedBytes > MAX_REMEMBERED_BYTES) {
            byName.clear();
            startOfRecord = new Key("");
            Arrays.fill(slots, null);
            Arrays.fill(shortNames, null);
            rememberedBytes = 0;
        }
    }
}
