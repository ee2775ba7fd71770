package dev.autoload.infer;

import dev.autoload.format.FieldBlock;
import dev.autoload.format.FieldFacts;
import dev.autoload.format.Layout;
import dev.autoload.format.RawRecord;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Words;
import dev.autoload.spec.FileFormat;
import dev.autoload.type.DataType;
import dev.autoload.type.Field;
import dev.autoload.type.KnownShapes;
import dev.autoload.type.ScalarEvidence;
import dev.autoload.type.ScannedValue;
import dev.autoload.type.Trait;
import dev.autoload.type.ValueKind;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gathers what the records of one split show. Threads must not share it. */
public final class EvidenceCollector {
    /** After so many texts and nothing else, a column that is read as text has no more to show. */
    private static final int TEXTS_THAT_SETTLE = 1_000;

    private final ValueRules rules;
    private final RecordScans scans;
    private final boolean xml;
    private final int maxColumns;
    private final Watch root;
    private final Watch[] fields;
    private long line;
    private long objectNumber;

    private final class Watch {
        final ColumnEvidence shown;
        final @Nullable Binding binding;
        final boolean observed;
        final NullTexts nulls;
        final KnownShapes shapes = new KnownShapes();
        final Map<String, Binding> bound = new HashMap<>();
        final Map<String, Watch> members = new HashMap<>();
        /** Holds the first member of each {@linkplain KeySpellings#groupOf group of spellings}. */
        final Map<String, Watch> firstSpellings = new HashMap<>();

        /** Points to the next in the ring of members whose keys are spellings of this one's, if there is one. */
        private @Nullable Watch nextSpelling;

        private @Nullable Watch element;

        /** These are the first member of the latest object, and the member that last came after this one. */
        private @Nullable Watch firstMember;

        private @Nullable Watch follower;

        String key = "";

        long lastParent;
        boolean scansScalars;
        /** A column that has settled as text is still searched for its first NULL, so that the user can be warned. */
        boolean seeksNull;

        Watch(ColumnEvidence shown, @Nullable Binding binding) {
            this.shown = shown;
            this.binding = binding;
            this.observed = binding == null || binding.observed();
            this.scansScalars = observed;
            this.nulls = new NullTexts(
                    rules, binding == null ? List.of() : binding.attribute().nullValues());
            bind(binding == null ? List.of() : binding.members());
        }

        void bind(List<Binding> bindings) {
            bindings.stream().filter(member -> member.key() != null).forEach(member -> bound.put(member.key(), member));
            bindings.forEach(member -> member.otherKeys().forEach(other -> bound.put(other, member)));
        }

        Watch add(String key, String name) {
            Watch member = new Watch(shown.member(key, name), bound.get(key));
            member.key = key;
            members.put(key, member);
            Watch first = firstSpellings.putIfAbsent(KeySpellings.groupOf(key), member);
            if (first != null) {
                member.nextSpelling = first.nextSpelling == null ? first : first.nextSpelling;
                first.nextSpelling = member;
            }
            return member;
        }

        /** Notes whether the object that has this member has had another spelling of its key. */
        void noteOtherSpellings() {
            for (Watch other = nextSpelling; other != null && other != this; other = other.nextSpelling) {
                shown.metOtherSpelling |= other.lastParent == lastParent;
            }
        }

        Watch element() {
            if (element == null) {
                element = new Watch(shown.element(), binding);
            }
            return element;
        }
    }

    /** The bindings, which may be none, tell the texts that mean null and the columns that need no watching. */
    public EvidenceCollector(
            Layout layout, List<Binding> bindings, ValueRules rules, int maxColumns, RecordScans scans) {
        this.rules = rules;
        this.scans = scans;
        this.xml = layout.facts().format() == FileFormat.XML;
        this.maxColumns = maxColumns;
        this.root = new Watch(ColumnEvidence.nothing(), null);
        root.bind(bindings);
        List<String> columns = layout.columns();
        fields = new Watch[columns.size()];
        Arrays.setAll(fields, i -> root.add(Integer.toString(i + 1), columns.get(i)));
        layout.memberNames().forEach(name -> root.shown.member(name, name));
        List<Field> declared =
                layout.declaredSchema().map(DataType.Struct::fields).orElse(List.of());
        for (int i = 0; i < declared.size(); i++) {
            String name = declared.get(i).name();
            ColumnEvidence column = fields.length > 0 ? fields[i].shown : root.shown.member(name, name);
            declare(column, declared.get(i).type(), List.of(name), layout.fieldFacts());
        }
    }

    public void observe(long recordLine) {
        line = recordLine;
        if (fields.length == 0) {
            observeMembers(RawRecord.ROOT, root);
            return;
        }
        int node = scans.record().firstChild(RawRecord.ROOT);
        for (Watch field : fields) {
            observe(node, field);
            node = scans.record().nextSibling(node);
        }
    }

    /** Returns false for a block that has a member or a nesting that is new here, whose line and order must be noted. */
    public boolean canObserve(FieldBlock block) {
        return !(block.typed() instanceof FieldBlock.Nested) || knowsMembers(block, root);
    }

    private static boolean knowsMembers(FieldBlock objects, Watch parent) {
        List<String> names = Objects.requireNonNull(objects.typed()).names();
        for (int column = 0; column < objects.width(); column++) {
            Watch member = parent.members.get(names.get(column));
            boolean isKnown = member != null && member.nextSpelling == null && knowsNesting(objects, column, member);
            if (!isKnown && objects.countPresent(column) > 0) {
                return false;
            }
        }
        return true;
    }

    private static boolean knowsNesting(FieldBlock block, int column, Watch watch) {
        FieldBlock inner = block.inner(column);
        if (inner == null || !watch.observed) {
            return true;
        }
        if (block.kindOf(column) == ValueKind.OBJECT) {
            return inner.rows() == 0 || (watch.shown.objectLine != 0 && knowsMembers(inner, watch));
        }
        return watch.shown.arrayLine != 0
                && (inner.rows() == 0 || (watch.element != null && knowsNesting(inner, 0, watch.element)));
    }

    /** Has the effect of observing each record in turn, for a block that passed {@link #canObserve}. */
    public void observe(BlockScans scanned) {
        FieldBlock block = scanned.block();
        FieldBlock.Typed typed = block.typed();
        if (typed instanceof FieldBlock.Nested) {
            observeObjects(scanned, root);
            return;
        }
        for (int column = 0; column < block.width(); column++) {
            observeColumn(
                    scanned,
                    typed == null ? fields[column] : rootMember(typed.names().get(column)),
                    column);
        }
    }

    private void observeObjects(BlockScans scanned, Watch parent) {
        FieldBlock objects = scanned.block();
        List<String> names = Objects.requireNonNull(objects.typed()).names();
        parent.shown.objects += objects.rows();
        for (int column = 0; column < objects.width(); column++) {
            int holders = objects.countPresent(column);
            if (holders > 0) {
                Watch member = Objects.requireNonNull(parent.members.get(names.get(column)));
                member.shown.holders += holders;
                observeColumn(scanned, member, column);
            }
        }
    }

    private void observeColumn(BlockScans scanned, Watch watch, int column) {
        BlockScans inner = scanned.inner(column);
        if (inner == null) {
            observeScalars(scanned, watch, column);
        } else if (watch.observed && inner.block().rows() > 0) {
            if (scanned.block().kindOf(column) == ValueKind.OBJECT) {
                observeObjects(inner, watch);
            } else {
                observeColumn(inner, watch.element(), 0);
            }
        }
    }

    private void observeScalars(BlockScans scanned, Watch watch, int column) {
        int row = 0;
        while (watch.scansScalars
                && (row = countKnown(scanned, watch, column, row))
                        < scanned.block().rows()) {
            observe(scanned, watch, column, row++);
        }
        if (watch.seeksNull) {
            findNull(scanned, watch, column);
        }
    }

    private void observe(BlockScans scanned, Watch watch, int column, int row) {
        line = scanned.block().lineOf(row);
        scanned.focus(column + 1, row);
        observe(column + 1, watch);
    }

    private void findNull(BlockScans scanned, Watch watch, int column) {
        FieldBlock block = scanned.block();
        int first = block.first(column);
        byte[] bytes = block.bytes(column);
        for (int row = 0; watch.seeksNull && row < block.rows(); row++) {
            if (ScannedValue.is("null", bytes, block.starts()[first + row], block.ends()[first + row])) {
                observe(scanned, watch, column, row);
            }
        }
    }

    private Watch rootMember(String name) {
        Watch known = root.members.get(name);
        return known != null ? known : Objects.requireNonNull(admit(name, root));
    }

    /** Counts values from this row on, and returns the first row that may show something new. */
    private int countKnown(BlockScans scanned, Watch watch, int column, int fromRow) {
        FieldBlock block = scanned.block();
        ValueKind kind = block.kindOf(column);
        int[] shapes = scanned.shapes(column);
        int first = block.first(column);
        int at = first + fromRow;
        for (int end = first + block.rows(); at < end; at++) {
            if (watch.shapes.has(kind, shapes[at]) && !watch.nulls.mayMatch(block, at)) {
                watch.shown.scalars.addAnother(shapes[at]);
            } else if (!block.isBare(at)) {
                break;
            }
        }
        return at - first;
    }

    public ColumnEvidence shown() {
        return root.shown;
    }

    static AutoloadException tooManyColumns(int maxColumns) {
        return ErrorCode.FILE_LIMIT_EXCEEDED.exception("The records have more than "
                + Words.count(maxColumns, "distinct column") + ". Raise `maxColumns` if that is right.");
    }

    private void observe(int node, Watch watch) {
        RawRecord record = scans.record();
        ValueKind kind = record.kind(node);
        if (kind == ValueKind.OBJECT || kind == ValueKind.ARRAY) {
            observeContainer(node, kind, watch);
        } else if ((watch.scansScalars || (watch.seeksNull && isNullWord(node)))
                && !watch.nulls.match(record.bytes(), record.start(node), record.end(node))) {
            int shape = scans.shapeOf(node);
            if (watch.shapes.has(kind, shape)) {
                watch.shown.scalars.addAnother(shape);
            } else {
                watch.shapes.add(kind, shape);
                examine(node, watch);
            }
        }
    }

    private boolean isNullWord(int node) {
        RawRecord record = scans.record();
        return record.kind(node) != ValueKind.NULL
                && ScannedValue.is("null", record.bytes(), record.start(node), record.end(node));
    }

    private void examine(int node, Watch watch) {
        ScalarEvidence scalars = watch.shown.scalars;
        RawRecord record = scans.record();
        scalars.add(scans.of(node), record.bytes(), record.start(node), record.end(node), line);
        if (scalars.isOnlyText(TEXTS_THAT_SETTLE) && watch.binding != null) {
            watch.scansScalars = !Attributes.isSettledText(watch.binding.attribute());
            watch.seeksNull = !watch.scansScalars && watch.shown.declared == null && !scalars.has(Trait.SQL_NULL);
        }
    }

    private void observeContainer(int node, ValueKind kind, Watch watch) {
        ColumnEvidence shown = watch.shown;
        if (!watch.observed) {
            return;
        }
        if (xml && isTypedText(node, watch)) {
            int text = scans.record().nextSibling(scans.record().firstChild(node));
            if (text != RawRecord.NONE) {
                observe(text, watch);
            }
            return;
        }
        if (kind == ValueKind.OBJECT) {
            shown.objectLine = shown.objectLine == 0 ? line : shown.objectLine;
            observeMembers(node, watch);
            return;
        }
        shown.arrayLine = shown.arrayLine == 0 ? line : shown.arrayLine;
        RawRecord record = scans.record();
        for (int child = record.firstChild(node); child != RawRecord.NONE; child = record.nextSibling(child)) {
            observe(child, watch.element());
        }
    }

    /**
     * Returns whether an XML element is only text with an {@code xsi:type}, which its reader tells by the kind
     * {@code STRING}. A column that is a struct already keeps storing the type.
     */
    private boolean isTypedText(int element, Watch watch) {
        int first = scans.record().firstChild(element);
        return first != RawRecord.NONE
                && scans.record().kind(first) == ValueKind.STRING
                && (watch.binding == null || !watch.binding.attribute().isStruct());
    }

    private void observeMembers(int object, Watch watch) {
        RawRecord record = scans.record();
        long parent = ++objectNumber;
        Watch before = null;
        watch.shown.objects++;
        for (int child = record.firstChild(object); child != RawRecord.NONE; child = record.nextSibling(child)) {
            String name = record.name(child);
            Watch member = memberAfter(before, name, watch);
            if (member == null && xml && name.equals(ColumnEvidence.XML_TEXT)) {
                observeText(child, watch);
                continue;
            }
            member = member != null ? member : admit(name, watch);
            if (member != null) {
                if (xml && member.lastParent == parent && member.shown.repeatLine == 0) {
                    member.shown.repeatLine = line;
                }
                member.shown.holders += member.lastParent == parent ? 0 : 1;
                member.lastParent = parent;
                if (member.nextSpelling != null) {
                    member.noteOtherSpellings();
                }
                before = member;
                observe(child, member);
            }
        }
    }

    // Members mostly come in the same order, and a guess is quicker than a look-up.
    private static @Nullable Watch memberAfter(@Nullable Watch before, String name, Watch parent) {
        Watch guess = before == null ? parent.firstMember : before.follower;
        if (guess != null && guess.key.equals(name)) {
            return guess;
        }
        Watch member = parent.members.get(name);
        if (before == null) {
            parent.firstMember = member;
        } else {
            before.follower = member;
        }
        return member;
    }

    // An element's text is one column, whether or not attributes stand beside it.
    private void observeText(int node, Watch element) {
        Binding text = element.bound.get(ColumnEvidence.XML_TEXT);
        if (text == null
                || !text.attribute().nullValues().contains(scans.record().text(node))) {
            observe(node, element);
        }
    }

    private @Nullable Watch admit(String name, Watch parent) {
        if (parent == root && parent.members.size() >= maxColumns) {
            throw tooManyColumns(maxColumns);
        }
        if (parent != root && parent.members.size() >= ColumnEvidence.MOST_MEMBERS && !parent.bound.containsKey(name)) {
            parent.shown.tooManyMembers = true;
            return null;
        }
        return parent.add(name, name);
    }

    private static void declare(
            ColumnEvidence shown, DataType type, List<String> path, Map<List<String>, FieldFacts> facts) {
        shown.facts = facts.getOrDefault(path, FieldFacts.NONE);
        if (type instanceof DataType.Struct struct) {
            shown.objectLine = 1;
            for (Field field : struct.fields()) {
                String name = field.name();
                declare(shown.member(name, name), field.type(), FieldFacts.pathOf(path, name), facts);
            }
        } else if (type instanceof DataType.ListOf list) {
            shown.arrayLine = 1;
            declare(shown.element(), list.element(), path, facts);
        } else if (!shown.facts.untyped()) {
            shown.declared = type;
        }
    }
}
