package dev.autoload.convert.value;

import dev.autoload.format.RawRecord;
import dev.autoload.infer.BlockScans;
import dev.autoload.parquet.OutputCell;
import dev.autoload.problem.ErrorCode;
import dev.autoload.type.ValueKind;

final class ListReaders {
    private ListReaders() {}

    /** Returns a reader of lists. In JSON a single value is a list of one, and {@code {}} is an empty list. */
    static ValueReader array(ValueReader element, String path, ValueReader.Context context) {
        return new Lists(element, wrapping(element), path, context);
    }

    private record Lists(ValueReader element, ValueReader single, String path, ValueReader.Context context)
            implements ValueReader {
        @Override
        public boolean read(RawRecord record, int node, OutputCell cell) throws Refusal {
            if (ValueReader.isBlank(context.scans(), node)) {
                return false;
            }
            ValueKind kind = record.kind(node);
            if (kind != ValueKind.ARRAY && !context.json()) {
                throw ValueReader.wrongKind(path, kind, "a list");
            }
            if (kind != ValueKind.ARRAY && (kind != ValueKind.OBJECT || record.firstChild(node) != RawRecord.NONE)) {
                return single.read(record, node, cell);
            }
            cell.beginList();
            for (int child = record.firstChild(node); child != RawRecord.NONE; child = record.nextSibling(child)) {
                element.read(record, child, cell.nextElement());
            }
            cell.endList();
            return true;
        }

        @Override
        public boolean readContainers(BlockScans block, int column, OutputCell cell) throws Refusal {
            BlockScans elements = block.inner(column);
            if (elements == null || block.block().kindOf(column) != ValueKind.ARRAY) {
                return false;
            }
            int[] sizes = BlockColumns.sizesOf(block.block(), column);
            if (!cell.beginContainers(sizes)) {
                return false;
            }
            if (elements.block().rows() > 0 && !BlockColumns.read(elements, 1, element, true, cell.elements())) {
                return false;
            }
            cell.endContainers(sizes);
            return true;
        }
    }

    /** Returns a reader of JSON objects that takes {@code []} as null, since PHP writes an empty object that way. */
    static ValueReader objectOrEmptyList(ValueReader struct) {
        return new ObjectsOrEmptyLists(struct);
    }

    private record ObjectsOrEmptyLists(ValueReader struct) implements ValueReader {
        @Override
        public boolean read(RawRecord record, int node, OutputCell cell) throws Refusal {
            boolean isEmptyList = node != RawRecord.NONE
                    && record.kind(node) == ValueKind.ARRAY
                    && record.firstChild(node) == RawRecord.NONE;
            return !isEmptyList && struct.read(record, node, cell);
        }

        @Override
        public boolean readContainers(BlockScans block, int column, OutputCell cell) throws Refusal {
            return struct.readContainers(block, column, cell);
        }
    }

    /** Reads an XML element and the later ones of its name as a list. One that is alone and empty is no list. */
    static ValueReader repeated(ValueReader element) {
        ValueReader alone = wrapping(element);
        return (record, node, cell) -> {
            if (node == RawRecord.NONE || nextOfName(record, node) == RawRecord.NONE) {
                return node != RawRecord.NONE && alone.read(record, node, cell);
            }
            cell.beginList();
            for (int child = node; child != RawRecord.NONE; child = nextOfName(record, child)) {
                element.read(record, child, cell.nextElement());
            }
            cell.endList();
            return true;
        };
    }

    static ValueReader single(ValueReader value, String path) {
        return (record, node, cell) -> {
            if (node != RawRecord.NONE && nextOfName(record, node) != RawRecord.NONE) {
                throw new Refusal(
                        ErrorCode.VALUE_WRONG_TYPE, path, "The element repeats; set `array: true` on the column.");
            }
            return value.read(record, node, cell);
        };
    }

    /** Reads a single value as a list of one, and a null as null. */
    static ValueReader wrapping(ValueReader value) {
        return (record, node, cell) -> {
            // An object is never null, and reading it twice would double the work at each level of nesting.
            boolean isObject = node != RawRecord.NONE && record.kind(node) == ValueKind.OBJECT;
            if (!isObject && !value.read(record, node, OutputCell.DISCARD)) {
                return false;
            }
            cell.beginList();
            value.read(record, node, cell.nextElement());
            cell.endList();
            return true;
        };
    }

    static int nextOfName(RawRecord record, int node) {
        String name = record.name(node);
        int next = record.nextSibling(node);
        while (next != RawRecord.NONE && !record.name(next).equals(name)) {
            next = record.nextSibling(next);
        }
        return next;
    }
}
