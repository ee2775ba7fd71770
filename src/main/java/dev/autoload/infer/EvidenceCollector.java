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
import dev.autoload.type.ScalarEvidence;
import dev.autoload.type.ScannedValue;
import dev.autoload.type.Trait;
import dev.autoload.type.ValueKind;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gathers what the records of one split show. Threads must not share it. */
public final class EvidenceCollector {
    /** After so many texts and nothing else, a column that is read as text has no more to show. */
    private static final int TEXTS_THAT_SETTLE = 1_000;

    private final RecordScans scans;
    private final boolean xml;
    private final int maxColumns;
    private final ColumnWatch root;
    private final ColumnWatch[] fields;
    private long line;
    private long objectNumber;

    /** The bindings, which may be none, tell the texts that mean null and the columns that need no watching. */
    public EvidenceCollector(
            Layout layout, List<Binding> bindings, ValueRules rules, int maxColumns, RecordScans scans) {
        this.scans = scans;
        this.xml = layout.facts().format() == FileFormat.XML;
        this.maxColumns = maxColumns;
        this.root = new ColumnWatch(rules, ColumnEvidence.nothing(), null);
        root.bind(bindings);
        List<String> columns = layout.columns();
        fields = new ColumnWatch[columns.size()];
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
        for (ColumnWatch field : fields) {
            observe(node, field);
            node = scans.record().nextSibling(node);
        }
    }

    /** Returns the watch of a column of a block that is not nested. */
    ColumnWatch watchOf(FieldBlock block, int column) {
        FieldBlock.Typed typed = block.typed();
        if (typed == null) {
            return fields[column];
        }
        String name = typed.names().get(column);
        ColumnWatch known = root.members.get(name);
        return known != null ? known : Objects.requireNonNull(admit(name, root));
    }

    /** Observes one scalar of a block. */
    void observe(BlockScans scanned, ColumnWatch watch, int column, int row) {
        line = scanned.block().lineOf(row);
        scanned.focus(column + 1, row);
        observe(column + 1, watch);
    }

    /** Returns what observes whole blocks for this collector. */
    public BlockObserver blocks() {
        return new BlockObserver(this, root);
    }

    public ColumnEvidence shown() {
        return root.shown;
    }

    static AutoloadException tooManyColumns(int maxColumns) {
        return ErrorCode.FILE_LIMIT_EXCEEDED.exception("The records have more than "
                + Words.count(maxColumns, "distinct column") + ". Raise `maxColumns` if that is right.");
    }

    private void observe(int node, ColumnWatch watch) {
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

    private void examine(int node, ColumnWatch watch) {
        ScalarEvidence scalars = watch.shown.scalars;
        RawRecord record = scans.record();
        ScannedValue value = scans.of(node);
        scalars.add(value, record.bytes(), record.start(node), record.end(node), line);
        if (value.has(Trait.TEXT)) {
            scalars.addQuantity(record.bytes(), record.start(node), record.end(node), line, watch.unit);
        }
        if (scalars.isOnlyText(TEXTS_THAT_SETTLE) && watch.binding != null) {
            watch.scansScalars = !Attributes.isSettledText(watch.binding.attribute());
            watch.seeksNull = !watch.scansScalars && watch.shown.declared == null && !scalars.has(Trait.SQL_NULL);
        }
    }

    private void observeContainer(int node, ValueKind kind, ColumnWatch watch) {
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
    private boolean isTypedText(int element, ColumnWatch watch) {
        int first = scans.record().firstChild(element);
        return first != RawRecord.NONE
                && scans.record().kind(first) == ValueKind.STRING
                && (watch.binding == null || !watch.binding.attribute().isStruct());
    }

    private void observeMembers(int object, ColumnWatch watch) {
        RawRecord record = scans.record();
        long parent = ++objectNumber;
        ColumnWatch before = null;
        watch.shown.objects++;
        for (int child = record.firstChild(object); child != RawRecord.NONE; child = record.nextSibling(child)) {
            String name = record.name(child);
            ColumnWatch member = memberAfter(before, name, watch);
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
    private static @Nullable ColumnWatch memberAfter(@Nullable ColumnWatch before, String name, ColumnWatch parent) {
        ColumnWatch guess = before == null ? parent.firstMember : before.follower;
        if (guess != null && guess.key.equals(name)) {
            return guess;
        }
        ColumnWatch member = parent.members.get(name);
        if (before == null) {
            parent.firstMember = member;
        } else {
            before.follower = member;
        }
        return member;
    }

    // An element's text is one column, whether or not attributes stand beside it.
    private void observeText(int node, ColumnWatch element) {
        Binding text = element.bound.get(ColumnEvidence.XML_TEXT);
        if (text == null
                || !text.attribute().nullValues().contains(scans.record().text(node))) {
            observe(node, element);
        }
    }

    private @Nullable ColumnWatch admit(String name, ColumnWatch parent) {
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
