package dev.autoload.convert.value;

import dev.autoload.format.RawRecord;
import dev.autoload.infer.Binding;
import dev.autoload.infer.BlockScans;
import dev.autoload.infer.ColumnEvidence;
import dev.autoload.infer.RecordScans;
import dev.autoload.infer.ValueRules;
import dev.autoload.parquet.OutputCell;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.Attribute;
import dev.autoload.spec.FileFormat;
import dev.autoload.spec.FlatColumns;
import dev.autoload.spec.MetadataKeys;
import dev.autoload.spec.Privacy;
import dev.autoload.type.DataType;
import dev.autoload.type.Field;
import dev.autoload.type.ValueKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks and converts the values of one attribute, or of one level of its lists. Threads must not share it. */
public interface ValueReader {
    /** Returns false, and writes nothing, for a null. The node of an absent value is {@link RawRecord#NONE}. */
    boolean read(RawRecord record, int node, OutputCell cell) throws Refusal;

    /**
     * Writes and ends the values of a block's column from this row on, for as long as that is quicker than {@link #read}.
     * Returns the first row that it left.
     */
    default int readRun(BlockScans block, int column, int fromRow, boolean mayBeNull, OutputCell cell) {
        return fromRow;
    }

    /**
     * Writes a block's column of objects or of lists, whole. Returns false, with some of it written, if its values must be
     * read one by one.
     */
    default boolean readContainers(BlockScans block, int column, OutputCell cell) throws Refusal {
        return false;
    }

    /**
     * @param flatPrefix null where structs are stored as structs. Where they are flattened, it is the name of the struct whose
     *     members are being read, or empty outside of any.
     * @param key the stored names of the columns in which a null rejects the row
     */
    record Context(
            ValueRules rules,
            RecordScans scans,
            @Nullable FileFormat format,
            @Nullable String flatPrefix,
            List<String> key) {
        /** Returns the name under which this member is stored. */
        String storedName(Attribute member) {
            return flatPrefix == null ? member.finalName() : FlatColumns.nameOf(flatPrefix, member.finalName());
        }

        boolean dissolves(Attribute member) {
            return flatPrefix != null && FlatColumns.dissolves(member);
        }

        /** Returns the context of what is inside this member. */
        Context inside(Attribute member) {
            return dissolves(member)
                    ? new Context(rules, scans, format, storedName(member), key)
                    : new Context(
                            rules, scans, format, rules.nested() == MetadataKeys.Nested.TABLES ? "" : null, List.of());
        }

        boolean xml() {
            return format == FileFormat.XML;
        }

        boolean json() {
            return format == FileFormat.JSON || format == FileFormat.JSON_ARRAY;
        }
    }

    /**
     * @param stored the type to write, which later files of the batch may have made wider than the attribute's
     * @param inherited the privacy of an enclosing struct
     */
    static ValueReader of(Binding binding, String path, DataType stored, Privacy inherited, Context context) {
        Attribute attribute = binding.attribute();
        int storedDepth = 0;
        DataType element = stored;
        while (element instanceof DataType.ListOf list) {
            element = list.element();
            storedDepth++;
        }
        if (binding.onlyNulls() && storedDepth < attribute.arrayDepth()) {
            // A later file has shown that this file's [] are empty objects.
            return (record, node, cell) -> false;
        }
        Privacy privacy = attribute.privacy().equals(Privacy.NONE) ? inherited : attribute.privacy();
        ValueReader reader = binding.onlyNulls()
                ? (record, node, cell) -> false
                : attribute.isStruct()
                        ? new StructReader(binding.members(), path, (DataType.Struct) element, privacy, context)
                        : scalar(binding, path, element, privacy, context);
        if (context.xml() && !attribute.isArray()) {
            reader = ListReaders.single(reader, path);
        }
        if (context.json() && attribute.isStruct()) {
            reader = ListReaders.objectOrEmptyList(reader);
        }
        for (int depth = 1; depth <= attribute.arrayDepth(); depth++) {
            reader = context.xml() && depth == attribute.arrayDepth()
                    ? ListReaders.repeated(reader)
                    : ListReaders.array(reader, path, context);
        }
        return storedDepth > attribute.arrayDepth() && !attribute.isArray() ? ListReaders.wrapping(reader) : reader;
    }

    /** A later file may have given an XML element attributes, which moves its text into a struct. */
    private static ValueReader scalar(Binding binding, String path, DataType stored, Privacy privacy, Context context) {
        if (!(stored instanceof DataType.Struct struct)) {
            return new ScalarReader(binding, path, stored, privacy, context);
        }
        Field member = struct.field(ColumnEvidence.TEXT_MEMBER)
                .orElse(struct.fields().get(struct.fields().size() - 1));
        int index = struct.fields().indexOf(member);
        ValueReader text = new ScalarReader(binding, path, member.type(), privacy, context);
        return (record, node, cell) -> {
            if (!text.read(record, node, OutputCell.DISCARD)) {
                return false;
            }
            cell.beginStruct();
            text.read(record, node, cell.field(index));
            cell.endStruct();
            return true;
        };
    }

    static Refusal wrongKind(String path, ValueKind found, String wanted) {
        String what = found == ValueKind.OBJECT ? "an object" : found == ValueKind.ARRAY ? "a list" : "a single value";
        return new Refusal(ErrorCode.VALUE_WRONG_TYPE, path, "The value is " + what + ", not " + wanted + ".");
    }

    static boolean isContainer(ValueKind kind) {
        return kind == ValueKind.OBJECT || kind == ValueKind.ARRAY;
    }

    /** Where a struct or a list is due, an empty field or a null word stands for none. */
    static boolean isBlank(RecordScans scans, int node) {
        return node == RawRecord.NONE
                || (!isContainer(scans.record().kind(node)) && scans.of(node).isNull());
    }
}
