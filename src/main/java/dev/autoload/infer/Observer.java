package dev.autoload.infer;

import dev.autoload.format.FileFormat;
import dev.autoload.format.Layout;
import dev.autoload.format.RawRecord;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Words;
import dev.autoload.type.DataType;
import dev.autoload.type.Evidence;
import dev.autoload.type.Field;
import dev.autoload.type.ValueKind;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gathers what the records of one split show. Not for sharing between threads. */
public final class Observer {
    /** After so many texts and nothing else, a column that is read as text has no more to show. */
    private static final int TEXTS_THAT_SETTLE = 1_000;

    private final ValueRules rules;
    private final Scans scans;
    private final boolean xml;
    private final int maxColumns;
    private final Watch root;
    private final Watch[] fields;
    private long line;
    private long objectNumber;

    private final class Watch {
        final Shown shown;
        final @Nullable Binding binding;
        final boolean observed;
        final NullTexts nulls;
        final Map<String, Binding> bound = new HashMap<>();
        final Map<String, Watch> members = new HashMap<>();

        @Nullable
        Watch element;

        long lastParent;
        boolean scansScalars;

        Watch(Shown shown, @Nullable Binding binding) {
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
        }

        Watch add(String key, String name) {
            Watch member = new Watch(shown.member(key, name), bound.get(key));
            members.put(key, member);
            return member;
        }

        Watch element() {
            if (element == null) {
                element = new Watch(shown.element(), binding);
            }
            return element;
        }
    }

    /** The bindings, which may be none, tell the texts that mean null and the columns that need no watching. */
    public Observer(Layout layout, List<Binding> bindings, ValueRules rules, int maxColumns, Scans scans) {
        this.rules = rules;
        this.scans = scans;
        this.xml = layout.facts().format() == FileFormat.XML;
        this.maxColumns = maxColumns;
        this.root = new Watch(Shown.nothing(), null);
        root.bind(bindings);
        List<String> columns = layout.columns();
        fields = new Watch[columns.size()];
        Arrays.setAll(fields, i -> root.add(Integer.toString(i + 1), columns.get(i)));
        List<Field> declared =
                layout.declaredSchema().map(DataType.Struct::fields).orElse(List.of());
        for (int i = 0; i < declared.size(); i++) {
            String name = declared.get(i).name();
            declare(
                    fields.length > 0 ? fields[i].shown : root.shown.member(name, name),
                    declared.get(i).type());
        }
    }

    /** Of the record that the scans were last started on. */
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

    public Shown shown() {
        return root.shown;
    }

    static AutoloadException tooManyColumns(int maxColumns) {
        return new AutoloadException(
                ErrorCode.FILE_LIMIT_EXCEEDED,
                "The records have more than " + Words.count(maxColumns, "distinct column")
                        + ". Raise `maxColumns` if that is right.");
    }

    private void observe(int node, Watch watch) {
        RawRecord record = scans.record();
        ValueKind kind = record.kind(node);
        if (kind == ValueKind.OBJECT || kind == ValueKind.ARRAY) {
            observeContainer(node, kind, watch);
        } else if (watch.scansScalars && !watch.nulls.match(record.bytes(), record.start(node), record.end(node))) {
            Evidence scalars = watch.shown.scalars;
            scalars.add(scans.of(node), line);
            if (scalars.isOnlyText(TEXTS_THAT_SETTLE) && watch.binding != null) {
                watch.scansScalars = !Attributes.isSettledText(watch.binding.attribute());
            }
        }
    }

    private void observeContainer(int node, ValueKind kind, Watch watch) {
        Shown shown = watch.shown;
        if (!watch.observed) {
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

    private void observeMembers(int object, Watch watch) {
        RawRecord record = scans.record();
        long parent = ++objectNumber;
        for (int child = record.firstChild(object); child != RawRecord.NONE; child = record.nextSibling(child)) {
            String name = record.name(child);
            Watch member = watch.members.get(name);
            if (member == null && xml && name.equals(Shown.XML_TEXT)) {
                observeText(child, watch);
                continue;
            }
            member = member != null ? member : admit(name, watch);
            if (member != null) {
                if (xml && member.lastParent == parent && member.shown.repeatLine == 0) {
                    member.shown.repeatLine = line;
                }
                member.lastParent = parent;
                observe(child, member);
            }
        }
    }

    // An element's text is one column, whether or not attributes stand beside it.
    private void observeText(int node, Watch element) {
        Binding text = element.bound.get(Shown.XML_TEXT);
        if (text == null
                || !text.attribute().nullValues().contains(scans.record().text(node))) {
            observe(node, element);
        }
    }

    private @Nullable Watch admit(String name, Watch parent) {
        if (parent == root && parent.members.size() >= maxColumns) {
            throw tooManyColumns(maxColumns);
        }
        if (parent != root && parent.members.size() >= Shown.MOST_MEMBERS && !parent.bound.containsKey(name)) {
            parent.shown.tooManyMembers = true;
            return null;
        }
        return parent.add(name, name);
    }

    private static void declare(Shown shown, DataType type) {
        if (type instanceof DataType.Struct struct) {
            shown.objectLine = 1;
            struct.fields().forEach(field -> declare(shown.member(field.name(), field.name()), field.type()));
        } else if (type instanceof DataType.ListOf list) {
            shown.arrayLine = 1;
            declare(shown.element(), list.element());
        } else {
            shown.declared = type;
        }
    }
}
