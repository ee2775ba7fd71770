package dev.autoload.convert;

import dev.autoload.format.RawRecord;
import dev.autoload.infer.Binding;
import dev.autoload.infer.Shown;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.Attribute;
import dev.autoload.spec.Privacy;
import dev.autoload.type.DataType;
import dev.autoload.type.ValueKind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the members of an object, or the columns of a record. */
final class StructReader implements ValueReader {
    private static final int NOT_STORED = -1;

    private final String path;
    private final Context context;
    private final Member[] members;
    private final Map<String, Member> byKey = new HashMap<>();

    private static final class Member {
        final ValueReader reader;
        final String path;
        final int field;
        /** Why a null rejects the row. */
        @Nullable
        ErrorCode ifNull;

        int node = RawRecord.NONE;

        Member(ValueReader reader, String path, int field, boolean required) {
            this.reader = reader;
            this.path = path;
            this.field = field;
            this.ifNull = required ? ErrorCode.VALUE_REQUIRED : null;
        }
    }

    /** Attributes that the stored struct lacks are checked and not written. */
    StructReader(List<Binding> bindings, String path, DataType.Struct stored, Privacy privacy, Context context) {
        this.path = path;
        this.context = context;
        this.members = new Member[bindings.size()];
        Map<String, Integer> fields = new HashMap<>();
        IntStream.range(0, stored.fields().size())
                .forEach(i -> fields.put(stored.fields().get(i).name(), i));
        for (int i = 0; i < members.length; i++) {
            Binding binding = bindings.get(i);
            Attribute attribute = binding.attribute();
            int field = fields.getOrDefault(attribute.finalName(), NOT_STORED);
            DataType type = field == NOT_STORED
                    ? attribute.dataType()
                    : stored.fields().get(field).type();
            String memberPath = path.isEmpty() ? attribute.finalName() : path + "." + attribute.finalName();
            ValueReader reader = ValueReader.of(binding, memberPath, type, privacy, context);
            members[i] = new Member(reader, memberPath, field, attribute.required());
            if (binding.key() != null) {
                byKey.put(binding.key(), members[i]);
            }
        }
    }

    void requireKey(List<String> mergeKey) {
        for (Member member : members) {
            member.ifNull = mergeKey.contains(member.path) ? ErrorCode.KEY_NULL : member.ifNull;
        }
    }

    /** The fields of a tabular record are the same nodes each time, so they are found once. */
    void fixPositions() {
        byKey.forEach((position, member) -> member.node = Integer.parseInt(position));
    }

    /** Where the current record has this member, once it was read. */
    int nodeOf(int member) {
        return members[member].node;
    }

    @Override
    public boolean read(RawRecord record, int node, Cell cell) throws Refusal {
        if (node == RawRecord.NONE || (record.kind(node) != ValueKind.OBJECT && isNothing(record, node))) {
            return false;
        }
        findMembers(record, node);
        cell.beginStruct();
        readMembers(record, cell);
        cell.endStruct();
        return true;
    }

    void findMembers(RawRecord record, int node) throws Refusal {
        for (Member member : members) {
            member.node = RawRecord.NONE;
        }
        if (record.kind(node) != ValueKind.OBJECT) {
            Member text = context.xml() ? byKey.get(Shown.XML_TEXT) : null;
            if (text == null) {
                throw ValueReader.wrongKind(path, record.kind(node), "an object");
            }
            text.node = node;
            return;
        }
        for (int child = record.firstChild(node); child != RawRecord.NONE; child = record.nextSibling(child)) {
            Member member = byKey.get(record.name(child));
            if (member != null && member.node == RawRecord.NONE) {
                member.node = child;
            } else if (member != null && !context.xml()) {
                throw new Refusal(ErrorCode.ROW_MALFORMED, member.path, "The record has this key twice.");
            }
        }
    }

    void readMembers(RawRecord record, Cell cell) throws Refusal {
        for (Member member : members) {
            Cell target = member.field == NOT_STORED ? Cell.DISCARD : cell.field(member.field);
            if (!member.reader.read(record, member.node, target) && member.ifNull != null) {
                throw new Refusal(
                        member.ifNull,
                        member.path,
                        member.ifNull == ErrorCode.KEY_NULL
                                ? "The column is part of the key, and has no value."
                                : "The column is required, and has no value.");
            }
        }
    }

    // A null word is a text like any other to an XML struct that keeps its text.
    private boolean isNothing(RawRecord record, int node) {
        boolean keepsText = context.xml() && byKey.containsKey(Shown.XML_TEXT);
        return ValueReader.isBlank(context.scans(), node) && !(keepsText && record.end(node) > record.start(node));
    }
}
