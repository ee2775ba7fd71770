package dev.autoload.convert.value;

import com.hubspot.jinjava.interpret.Context;
import dev.autoload.format.FieldBlock;
import dev.autoload.format.RawRecord;
import dev.autoload.infer.Binding;
import dev.autoload.infer.BlockScans;
import dev.autoload.infer.ColumnEvidence;
import dev.autoload.nested.InlineStruct;
import dev.autoload.parquet.OutputCell;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.Attribute;
import dev.autoload.spec.Privacy;
import dev.autoload.type.DataType;
import dev.autoload.type.ValueKind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the members of an object, or the columns of a record. */
final class StructReader implements ValueReader {
    static final Predicate<String> NO_COLUMN = column -> false;

    private static final int NOT_STORED = -1;

    private final String path;
    private final Context context;
    private final Member[] members;
    private final Map<String, Member> byKey = new HashMap<>();
    private Predicate<String> excused = NO_COLUMN;

    private static final class Member {
        final int index;
        final ValueReader reader;
        final String path;
        final int field;
        private @Nullable String key;
        private final @Nullable InlineStruct inline;
        private final @Nullable ErrorCode ifNull;
        int node = RawRecord.NONE;

        Member(
                int index,
                @Nullable String key,
                ValueReader reader,
                String path,
                int field,
                @Nullable InlineStruct inline,
                @Nullable ErrorCode ifNull) {
            this.index = index;
            this.key = key;
            this.reader = reader;
            this.path = path;
            this.field = field;
            this.inline = inline;
            this.ifNull = ifNull;
        }

        OutputCell cellIn(OutputCell struct) {
            if (field != NOT_STORED) {
                return struct.field(field);
            }
            return inline == null ? OutputCell.DISCARD : inline.in(struct);
        }

        /** Keeps the reader's own instance of the name, which is then recognised at once. */
        @SuppressWarnings("ReferenceEquality")
        boolean hasKey(String name) {
            if (name != key && name.equals(key)) {
                key = name;
            }
            return name == key;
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
            List<String> columns = columnsOf(attribute, context);
            InlineStruct inline = context.dissolves(attribute)
                    ? new InlineStruct(columns.stream()
                            .filter(fields::containsKey)
                            .mapToInt(fields::get)
                            .toArray())
                    : null;
            int field = inline != null ? NOT_STORED : fields.getOrDefault(columns.get(0), NOT_STORED);
            DataType type = inline != null
                    ? stored
                    : field == NOT_STORED
                            ? attribute.dataType()
                            : stored.fields().get(field).type();
            ErrorCode ifNull = columns.stream().anyMatch(context.key()::contains)
                    ? ErrorCode.KEY_NULL
                    : attribute.required() ? ErrorCode.VALUE_REQUIRED : null;
            String memberPath = path.isEmpty() ? attribute.finalName() : path + "." + attribute.finalName();
            Function<Context, ValueReader> readers =
                    shared -> ValueReader.of(binding, memberPath, type, privacy, shared);
            ValueReader reader = binding.folderValue() == null
                    ? readers.apply(context.inside(attribute))
                    : new FolderReader(binding.folderValue(), context, readers);
            members[i] = new Member(i, binding.key(), reader, memberPath, field, inline, ifNull);
            if (binding.key() != null) {
                byKey.put(binding.key(), members[i]);
            }
            for (String spelling : binding.otherKeys()) {
                byKey.put(spelling, members[i]);
            }
        }
    }

    /** Returns the stored names of the member's columns, which are several if it is a struct that is flattened. */
    private static List<String> columnsOf(Attribute member, Context context) {
        return context.dissolves(member)
                ? member.attributes().stream()
                        .flatMap(inner -> columnsOf(inner, context.inside(member)).stream())
                        .toList()
                : List.of(context.storedName(member));
    }

    /** Lets these columns be null although they are required, unless they are of the key. */
    void excuse(Predicate<String> columns) {
        excused = columns;
    }

    /** The fields of a tabular record are the same nodes each time, so they are found once. */
    void fixPositions() {
        byKey.forEach((position, member) -> member.node = Integer.parseInt(position));
    }

    int nodeOf(int member) {
        return members[member].node;
    }

    @Override
    public boolean read(RawRecord record, int node, OutputCell cell) throws Refusal {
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
            Member text = context.xml() ? byKey.get(ColumnEvidence.XML_TEXT) : null;
            if (text == null) {
                throw ValueReader.wrongKind(path, record.kind(node), "an object");
            }
            text.node = node;
            return;
        }
        int next = 0;
        for (int child = record.firstChild(node); child != RawRecord.NONE; child = record.nextSibling(child)) {
            // Members mostly come in the spec's order, and a guess is quicker than a look-up.
            String name = record.name(child);
            Member member = next < members.length && members[next].hasKey(name) ? members[next] : byKey.get(name);
            next = member == null ? next : member.index + 1;
            if (member != null && member.node == RawRecord.NONE) {
                member.node = child;
            } else if (member != null && !context.xml()) {
                throw new Refusal(ErrorCode.ROW_MALFORMED, member.path, "The record has this key twice.");
            }
        }
    }

    void readMembers(RawRecord record, OutputCell cell) throws Refusal {
        for (Member member : members) {
            OutputCell target = member.cellIn(cell);
            if (member.reader.read(record, member.node, target)
                    || (member.ifNull != ErrorCode.KEY_NULL && excused.test(member.path))) {
                continue;
            }
            target.noteNull(member.node == RawRecord.NONE);
            if (member.ifNull != null) {
                String why = member.ifNull == ErrorCode.KEY_NULL ? "part of the key" : "required";
                throw new Refusal(member.ifNull, member.path, "The column is " + why + ", and has no value.");
            }
        }
    }

    @Override
    public boolean readContainers(BlockScans block, int column, OutputCell cell) throws Refusal {
        BlockScans objects = block.inner(column);
        if (objects == null || block.block().kindOf(column) != ValueKind.OBJECT) {
            return false;
        }
        int[] sizes = BlockColumns.sizesOf(block.block(), column);
        if (!cell.beginContainers(sizes) || !readColumns(objects, cell)) {
            return false;
        }
        cell.endContainers(sizes);
        return true;
    }

    /** Reads the block a member at a time. Returns false, with some of it written, if a record would be refused. */
    boolean readColumns(BlockScans block, OutputCell cell) {
        FieldBlock.Typed typed = block.block().typed();
        if (typed != null && !findColumns(block.block(), typed.names())) {
            return false;
        }
        try {
            for (Member member : members) {
                if (!BlockColumns.read(block, member.node, member.reader, member.ifNull == null, member.cellIn(cell))) {
                    return false;
                }
            }
            return true;
        } catch (Refusal toldWhenReadAlone) {
            return false;
        }
    }

    /** Returns false if the block has two spellings of one member's key. */
    private boolean findColumns(FieldBlock block, List<String> names) {
        for (Member member : members) {
            member.node = RawRecord.NONE;
        }
        for (int column = 0; column < names.size(); column++) {
            Member member = byKey.get(names.get(column));
            if (member == null || (member.node != RawRecord.NONE && block.countPresent(column) == 0)) {
                continue;
            }
            if (member.node != RawRecord.NONE && block.countPresent(member.node - 1) > 0) {
                return false;
            }
            member.node = column + 1;
        }
        return true;
    }

    // A null word is a text like any other to an XML struct that keeps its text.
    private boolean isNothing(RawRecord record, int node) {
        boolean keepsText = context.xml() && byKey.containsKey(ColumnEvidence.XML_TEXT);
        return ValueReader.isBlank(context.scans(), node) && !(keepsText && record.end(node) > record.start(node));
    }
}
