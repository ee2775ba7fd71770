package dev.autoload.format;

import dev.autoload.type.ValueKind;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One record as a tree of numbered nodes, reused from record to record so that no value costs an object.
 *
 * <p>Node {@link #ROOT} is an object. In a tabular record its children are nodes 1 to n, one for each of
 * {@link Layout#columns()}, and have no names. In XML a name may repeat among an object's children. Scalars are slices
 * of {@link #bytes()}, and valid UTF-8 unless binary. Not for sharing between threads.
 */
public final class RawRecord {
    public static final int ROOT = 0;
    public static final int NONE = -1;

    private static final int INITIAL_NODES = 64;
    private static final ValueKind[] KINDS = ValueKind.values();

    private byte[] kinds = new byte[INITIAL_NODES];
    private String[] names = new String[INITIAL_NODES];
    private int[] starts = new int[INITIAL_NODES];
    private int[] ends = new int[INITIAL_NODES];
    private int[] nextSiblings = new int[INITIAL_NODES];
    private int nodeCount;
    private byte[] bytes = new byte[0];

    public RawRecord() {
        clear();
    }

    public ValueKind kind(int node) {
        return KINDS[kinds[node]];
    }

    /** Returns a member's name. Readers reuse one instance where they can, so {@code ==} is a fast first test. */
    public String name(int node) {
        return names[node];
    }

    /** Returns the first child of an object or array, or {@link #NONE} when it is empty. */
    public int firstChild(int node) {
        return starts[node];
    }

    public int nextSibling(int node) {
        return nextSiblings[node];
    }

    public byte[] bytes() {
        return bytes;
    }

    public int start(int scalar) {
        return starts[scalar];
    }

    public int end(int scalar) {
        return ends[scalar];
    }

    public byte[] copyOf(int scalar) {
        return Arrays.copyOfRange(bytes, starts[scalar], ends[scalar]);
    }

    public String text(int scalar) {
        return new String(bytes, starts[scalar], ends[scalar] - starts[scalar], StandardCharsets.UTF_8);
    }

    /** Returns whether the node is of this kind. This test and those that follow it take {@link #NONE} too. */
    public boolean is(int node, ValueKind kind) {
        return node != NONE && kind(node) == kind;
    }

    public boolean isNull(int node) {
        return node == NONE || kind(node) == ValueKind.NULL;
    }

    public boolean isContainer(int node) {
        return is(node, ValueKind.OBJECT) || is(node, ValueKind.ARRAY);
    }

    /** Returns whether the node is a scalar that is neither null nor empty. */
    public boolean hasText(int node) {
        return !isNull(node) && !isContainer(node) && ends[node] > starts[node];
    }

    public boolean spells(int node, byte[] text) {
        return hasText(node) && Arrays.equals(bytes, starts[node], ends[node], text, 0, text.length);
    }

    public @Nullable String textOrNull(int node) {
        return hasText(node) ? text(node) : null;
    }

    /** @throws NumberFormatException unless the scalar is a whole number that fits */
    public long whole(int scalar) {
        int end = ends[scalar];
        boolean negative = starts[scalar] < end && bytes[starts[scalar]] == '-';
        int first = starts[scalar] + (negative ? 1 : 0);
        long value = 0;
        int at = first;
        for (; at < end && bytes[at] >= '0' && bytes[at] <= '9'; at++) {
            value = value * 10 + bytes[at] - '0';
        }
        // Under 19 digits a long cannot overflow.
        if (at < end || at == first || end - first > 18) {
            return Long.parseLong(text(scalar));
        }
        return negative ? -value : value;
    }

    /** Returns an object's first member, or {@link #NONE} if it is empty or the node is no object. */
    public int firstMember(int node) {
        return is(node, ValueKind.OBJECT) ? firstChild(node) : NONE;
    }

    /** Lists a node's children, which a scalar and {@link #NONE} lack. It allocates, so it is not for every record. */
    public List<Integer> children(int node) {
        List<Integer> children = new ArrayList<>();
        for (int child = isContainer(node) ? firstChild(node) : NONE; child != NONE; child = nextSibling(child)) {
            children.add(child);
        }
        return children;
    }

    public List<String> memberNames(int object) {
        return children(object).stream().map(this::name).toList();
    }

    /** Returns the first member of this name, or {@link #NONE} if there is none or the node is no object. */
    public int member(int object, String name) {
        int child = firstMember(object);
        while (child != NONE && !name.equals(names[child])) {
            child = nextSibling(child);
        }
        return child;
    }

    /** Counts the nodes, the root included. */
    public int nodeCount() {
        return nodeCount;
    }

    /** Starts the next record. This method and those below it are for readers. */
    public void clear() {
        nodeCount = 0;
        newNode(ValueKind.OBJECT, NONE, NONE);
    }

    /** Sets the array that this record's slices point into, before or after they are added. */
    public void useBytes(byte[] buffer) {
        // Storing a reference dirties memory that the collector shares between threads.
        if (bytes != buffer) {
            bytes = buffer;
        }
    }

    /** Adds the next field of a tabular record. */
    public void addField(ValueKind kind, int start, int end) {
        link(ROOT, newNode(kind, start, end));
    }

    /** Starts a tabular record. Each field is then given its value by {@link #redefine}. */
    public void startFields(int count) {
        while (count >= kinds.length) {
            grow();
        }
        redefine(ROOT, ValueKind.OBJECT, count == 0 ? NONE : 1, count);
        for (int node = 1; node < count; node++) {
            nextSiblings[node] = node + 1;
        }
        nextSiblings[count] = NONE;
        nodeCount = count + 1;
    }

    /** Adds a scalar under an object, or with an empty name under an array. */
    public int addScalar(int parent, String name, ValueKind kind, int start, int end) {
        int node = newNode(kind, start, end);
        names[node] = name;
        link(parent, node);
        return node;
    }

    /** Adds an empty object or array. */
    public int addContainer(int parent, String name, ValueKind kind) {
        return addScalar(parent, name, kind, NONE, NONE);
    }

    /** Changes a node that has no children yet, as XML needs once an element shows what it holds. */
    public void redefine(int node, ValueKind kind, int start, int end) {
        kinds[node] = (byte) kind.ordinal();
        starts[node] = start;
        ends[node] = end;
    }

    /** Takes members out of the root. */
    public void removeMembers(Predicate<String> isUnwanted) {
        int node = firstChild(ROOT);
        redefine(ROOT, ValueKind.OBJECT, NONE, NONE);
        while (node != NONE) {
            int next = nextSiblings[node];
            nextSiblings[node] = NONE;
            if (!isUnwanted.test(names[node])) {
                link(ROOT, node);
            }
            node = next;
        }
    }

    private int newNode(ValueKind kind, int start, int end) {
        if (nodeCount == kinds.length) {
            grow();
        }
        int node = nodeCount++;
        redefine(node, kind, start, end);
        nextSiblings[node] = NONE;
        return node;
    }

    // A container has no slice, so its start and end hold its first and last child.
    private void link(int parent, int child) {
        if (starts[parent] == NONE) {
            starts[parent] = child;
        } else {
            nextSiblings[ends[parent]] = child;
        }
        ends[parent] = child;
    }

    private void grow() {
        int size = kinds.length * 2;
        kinds = Arrays.copyOf(kinds, size);
        names = Arrays.copyOf(names, size);
        starts = Arrays.copyOf(starts, size);
        ends = Arrays.copyOf(ends, size);
        nextSiblings = Arrays.copyOf(nextSiblings, size);
    }
}
