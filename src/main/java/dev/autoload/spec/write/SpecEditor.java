package dev.autoload.spec.write;

import dev.autoload.spec.SpecReport;
import dev.autoload.spec.TableKeys;
import dev.autoload.spec.read.ProjectContext;
import dev.autoload.spec.read.SpecFile;
import dev.autoload.spec.yaml.Mistake;
import dev.autoload.spec.yaml.TextEdits;
import dev.autoload.spec.yaml.YamlFile;
import dev.autoload.spec.yaml.YamlNode;
import dev.autoload.spec.yaml.YamlText;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes changes in a spec's text. Where that is not safe it throws a {@link Mistake} that says why, without a full stop. */
public record SpecEditor(ProjectContext context, SpecFile file, String table, SpecWriter writer) {
    private static final List<String> TYPE_KEYS =
            List.of("type", "array", "format", "unit", "decimalMark", "provisional");

    public String apply(List<SpecChange> changes) {
        String text = file.text();
        int next = 0;
        while (next < changes.size()) {
            // Parsing once for each change would be slow on a wide table, so those that cannot collide share a parse.
            List<SpecChange> round = new ArrayList<>();
            do {
                round.add(changes.get(next++));
            } while (next < changes.size() && canJoin(round, changes.get(next)));
            text = applyTogether(text, round);
        }
        return text;
    }

    public String instructions(List<SpecChange> changes) {
        List<String> steps = new ArrayList<>();
        for (SpecChange change : changes) {
            if (change instanceof SpecChange.AddAttribute add) {
                steps.add("add " + writer.flow(add.attribute()) + " to the attributes"
                        + (add.parent().isEmpty() ? "" : " of " + String.join(".", add.parent())));
            } else if (change instanceof SpecChange.Retype retype) {
                String keys = writer.flow(new DraftAttribute("x", "x", retype.type(), null))
                        .replace("name: x, ", "")
                        .replace(", attributes: []", "");
                steps.add("give " + String.join(".", retype.path()) + " the keys " + keys);
            } else if (change instanceof SpecChange.RemoveAttribute remove) {
                steps.add("remove " + String.join(".", remove.path()));
            } else if (change instanceof SpecChange.Rekey rekey) {
                steps.add("set primaryKey to " + SpecWriter.flowList(rekey.key()));
            } else if (change instanceof SpecChange.SetDurationUnit set) {
                steps.add("give " + String.join(".", set.path()) + " the key durationUnit: " + set.unit());
            } else if (change instanceof SpecChange.AddAlias add) {
                steps.add("add " + YamlText.scalar(add.alias(), true) + " to the aliases of "
                        + String.join(".", add.path()));
            }
        }
        return String.join("; ", steps);
    }

    private static boolean canJoin(List<SpecChange> round, SpecChange next) {
        if (next instanceof SpecChange.AddAttribute add) {
            return round.get(0) instanceof SpecChange.AddAttribute first
                    && first.parent().equals(add.parent());
        }
        if (!(next instanceof SpecChange.Retype change)) {
            return false;
        }
        List<String> path = change.path();
        return round.stream()
                .allMatch(other -> other instanceof SpecChange.Retype retype
                        && retype.path().size() == path.size()
                        && !retype.path().equals(path));
    }

    private String applyTogether(String text, List<SpecChange> round) {
        YamlFile.Parsed parsed = YamlFile.outline(text, context.variables());
        SpecFile outline = SpecFile.of(file.location(), file.path(), text, parsed, SpecReport.ofApplication());
        YamlNode.Mapping block = editable(outline.table(table));
        TextEdits edits = new TextEdits(text);
        if (round.get(0) instanceof SpecChange.AddAttribute first) {
            List<DraftAttribute> added = round.stream()
                    .map(change -> explained((SpecChange.AddAttribute) change))
                    .toList();
            add(edits, find(block, first.parent()), added);
        } else if (round.get(0) instanceof SpecChange.RemoveAttribute remove) {
            YamlNode.Mapping owner =
                    find(block, remove.path().subList(0, remove.path().size() - 1));
            edits.removeItem(attributesOf(owner).orElseThrow(), find(block, remove.path()));
        } else if (round.get(0) instanceof SpecChange.Rekey rekey) {
            set(edits, block, TableKeys.PRIMARY_KEY.name(), SpecWriter.flowList(rekey.key()));
        } else if (round.get(0) instanceof SpecChange.SetDurationUnit set) {
            String unit = set.unit().name();
            set(edits, find(block, set.path()), TableKeys.DURATION_UNIT.name(), unit);
        } else if (round.get(0) instanceof SpecChange.AddAlias add) {
            addAlias(edits, find(block, add.path()), add.alias());
        } else {
            round.stream()
                    .map(SpecChange.Retype.class::cast)
                    .forEach(retype -> retype(edits, find(block, retype.path()), retype));
        }
        return edits.apply();
    }

    private static void set(TextEdits edits, YamlNode.Mapping block, String key, String yaml) {
        BlockEdit edit = new BlockEdit(edits, block);
        edit.set(key, yaml);
        edit.finish();
    }

    private static DraftAttribute explained(SpecChange.AddAttribute add) {
        DraftAttribute attribute = add.attribute();
        String reason = Stream.of(add.reason(), attribute.reason())
                .filter(text -> text != null && !text.isBlank())
                .distinct()
                .collect(Collectors.joining("; "));
        return new DraftAttribute(
                attribute.name(), attribute.finalName(), attribute.type(), reason.isEmpty() ? null : reason);
    }

    private static YamlNode.Mapping find(YamlNode.Mapping owner, List<String> path) {
        if (path.isEmpty()) {
            return owner;
        }
        List<YamlNode> items = attributesOf(owner).map(YamlNode.Sequence::items).orElse(List.of());
        YamlNode found = items.stream()
                .filter(item -> item instanceof YamlNode.Mapping block
                        && block.text("rename")
                                .or(() -> block.text("name"))
                                .filter(path.get(0)::equalsIgnoreCase)
                                .isPresent())
                .findFirst()
                .orElseThrow(() -> new Mistake(owner.line(), "a template makes the attribute " + path.get(0)));
        return find(editable(found), path.subList(1, path.size()));
    }

    private static Optional<YamlNode.Sequence> attributesOf(YamlNode.Mapping owner) {
        return owner.entry("attributes")
                .filter(entry -> !entry.value().isNull())
                .map(entry -> {
                    if (!(entry.value() instanceof YamlNode.Sequence list)
                            || list.span().anchored()
                            || !isOwn(entry, owner)) {
                        throw shared(entry.key());
                    }
                    return list;
                });
    }

    private static YamlNode.Mapping editable(YamlNode node) {
        if (!(node instanceof YamlNode.Mapping block) || block.span().anchored()) {
            throw shared(node);
        }
        return block;
    }

    private static Mistake shared(YamlNode node) {
        return new Mistake(node.line(), "an anchor or a variable shares what stands here with other places");
    }

    /** Returns whether it stands in this block, and was not merged in from an anchor above. */
    private static boolean isOwn(YamlNode.Entry entry, YamlNode.Mapping block) {
        return entry.key().span().start() >= block.span().start();
    }

    private static List<YamlNode.Entry> ownEntries(YamlNode.Mapping block) {
        List<YamlNode.Entry> own =
                block.entries().stream().filter(entry -> isOwn(entry, block)).toList();
        if (own.isEmpty()) {
            throw shared(block);
        }
        return own;
    }

    /** Old-style files come with keys that were made in memory, so the block's own position is the safer guide. */
    private static int keyColumn(YamlNode.Mapping block) {
        return ownEntries(block).stream()
                .mapToInt(entry -> entry.key().span().column())
                .min()
                .orElseThrow();
    }

    private void add(TextEdits edits, YamlNode.Mapping owner, List<DraftAttribute> attributes) {
        YamlNode.Sequence list = attributesOf(owner).orElse(null);
        if (list == null || list.items().isEmpty()) {
            startList(edits, owner, attributes);
            return;
        }
        YamlNode last = list.items().get(list.items().size() - 1);
        if (list.flow()) {
            addToFlowList(edits, last, attributes);
            return;
        }
        int dashColumn = edits.dashColumn(last.span().start());
        List<String> lines = new ArrayList<>();
        for (DraftAttribute attribute : attributes) {
            if (last instanceof YamlNode.Mapping sibling && !sibling.flow()) {
                lines.addAll(writer.block(attribute, dashColumn, Math.max(dashColumn + 2, keyColumn(sibling))));
            } else {
                lines.add(
                        YamlText.commented(" ".repeat(dashColumn) + "- " + writer.flow(attribute), attribute.reason()));
            }
        }
        edits.addLinesAfter(edits.pastComments(last.span().end(), dashColumn), lines);
    }

    private void addToFlowList(TextEdits edits, YamlNode last, List<DraftAttribute> attributes) {
        int end = last.span().end();
        String indent = edits.before(last.span().start());
        String rest = edits.after(end).strip();
        if (!indent.isBlank() || !rest.matches(",?\\s*(#.*)?")) {
            attributes.forEach(attribute -> edits.replace(end, end, ", " + writer.flow(attribute)));
            return;
        }
        if (!rest.startsWith(",")) {
            edits.replace(end, end, ",");
        }
        for (DraftAttribute attribute : attributes) {
            String line = YamlText.commented(indent + writer.flow(attribute) + ",", attribute.reason());
            edits.addLinesAfter(end, List.of(line));
        }
    }

    private void startList(TextEdits edits, YamlNode.Mapping owner, List<DraftAttribute> attributes) {
        Optional<YamlNode.Entry> empty = owner.entry("attributes").filter(entry -> isOwn(entry, owner));
        if (owner.flow()) {
            set(edits, owner, "attributes", writer.flow(attributes));
            return;
        }
        List<String> lines = writer.members(DraftType.struct(attributes), keyColumn(owner));
        if (empty.isEmpty()) {
            edits.addLinesAfter(owner.span().end(), lines);
        } else {
            int end = empty.get().value().span().end();
            edits.replace(empty.get().key().span().end(), end, ":");
            edits.addLinesAfter(end, lines.subList(1, lines.size()));
        }
    }

    private static void addAlias(TextEdits edits, YamlNode.Mapping attribute, String alias) {
        String key = TableKeys.ALIASES.name();
        YamlNode.Entry entry =
                attribute.entry(key).filter(found -> !found.value().isNull()).orElse(null);
        if (entry != null && (!isOwn(entry, attribute) || entry.value().span().anchored())) {
            throw shared(entry.key());
        }
        if (entry != null
                && entry.value() instanceof YamlNode.Sequence list
                && !list.items().isEmpty()) {
            YamlNode.Span last = list.items().get(list.items().size() - 1).span();
            if (list.flow()) {
                edits.replace(last.end(), last.end(), ", " + YamlText.scalar(alias, true));
            } else {
                String dash = " ".repeat(edits.dashColumn(last.start())) + "- ";
                edits.addLinesAfter(last.end(), List.of(dash + YamlText.scalar(alias, false)));
            }
            return;
        }
        boolean hasOne = entry != null && entry.value() instanceof YamlNode.Scalar;
        List<String> aliases = hasOne ? List.of(attribute.text(key).orElseThrow(), alias) : List.of(alias);
        set(edits, attribute, key, SpecWriter.flowList(aliases));
    }

    private void retype(TextEdits edits, YamlNode.Mapping attribute, SpecChange.Retype change) {
        DraftType type = change.type();
        Map<String, String> wanted = writer.keysOf(type, attribute.flow());
        boolean wasStruct = attributesOf(attribute)
                .filter(members -> !members.items().isEmpty())
                .isPresent();
        if (wasStruct && type.primitive() != null) {
            throw new Mistake(attribute.line(), "its members would be lost");
        }
        boolean keepsType = type.primitive() == null
                ? wasStruct
                : type.typeName() == null
                        && context.types()
                                .get(attribute.text("type").orElse("string"))
                                .primitive()
                                .equals(type.primitive());
        BlockEdit block = new BlockEdit(edits, attribute);
        for (String key : TYPE_KEYS) {
            String value = wanted.get(key);
            if (value == null) {
                block.unset(key, key.equals("array") || key.equals("provisional") ? "false" : "null");
            } else if (!key.equals("type") || !keepsType) {
                block.set(key, value);
            }
        }
        if (!change.reason().isBlank()) {
            block.note("now " + type + ": " + change.reason());
        }
        if (type.primitive() == null && !wasStruct) {
            if (attribute.flow() || attribute.entry("attributes").isPresent()) {
                block.set("attributes", writer.flow(type.members()));
            } else {
                block.lines.addAll(writer.members(type, keyColumn(attribute)));
            }
        }
        block.finish();
    }

    private static final class BlockEdit {
        private final TextEdits edits;
        private final YamlNode.Mapping block;
        private final StringBuilder flowKeys = new StringBuilder();
        private final List<String> lines = new ArrayList<>();

        BlockEdit(TextEdits edits, YamlNode.Mapping block) {
            this.edits = edits;
            this.block = block;
        }

        void set(String key, String yaml) {
            YamlNode.Entry entry =
                    block.entry(key).filter(found -> isOwn(found, block)).orElse(null);
            if (entry == null && block.flow()) {
                flowKeys.append(", ").append(key).append(": ").append(yaml);
            } else if (entry == null) {
                lines.add(" ".repeat(keyColumn(block)) + key + ": " + yaml);
            } else if (!(entry.value() instanceof YamlNode.Scalar old
                    && old.text().equals(textOf(yaml)))) {
                replaceValue(entry.value(), yaml);
            }
        }

        private static String textOf(String yaml) {
            return YamlFile.parse(yaml).root() instanceof YamlNode.Scalar scalar ? scalar.text() : yaml;
        }

        private void replaceValue(YamlNode value, String yaml) {
            YamlNode.Span span = value.span();
            String old = edits.between(span.start(), span.end());
            boolean isAlias = old.startsWith("*");
            if ((span.anchored() && !isAlias) || old.contains("{{") || old.contains("${")) {
                throw shared(value);
            }
            String replacement = old.startsWith("\"") && yaml.matches("[a-z][^\"]*") && !yaml.matches("true|false|null")
                    ? '"' + yaml + '"'
                    : yaml;
            edits.replace(span.start(), span.end(), old.isEmpty() ? " " + replacement : replacement);
        }

        /** Removes the key, or gives it the value that means nothing where removing would take more with it. */
        void unset(String key, String neutral) {
            YamlNode.Entry entry = block.entry(key).orElse(null);
            if (entry == null || entry.value().isNull() || block.text(key).equals(Optional.of(neutral))) {
                return;
            }
            YamlNode.Span value = entry.value().span();
            int start = entry.key().span().start();
            String before = edits.before(start);
            String after = edits.after(value.end());
            boolean removable = isOwn(entry, block)
                    && !value.anchored()
                    && value.line() == entry.key().line()
                    && !edits.between(start, value.end()).contains("\n");
            if (removable && block.flow() && before.stripTrailing().endsWith(",")) {
                edits.replace(start - (before.length() - before.lastIndexOf(',')), value.end(), "");
            } else if (removable
                    && !block.flow()
                    && before.isBlank()
                    && (after.isBlank() || after.endsWith(SpecWriter.PROVISIONAL_NOTE))) {
                edits.removeLine(start);
            } else {
                set(key, neutral);
            }
        }

        /** Adds a comment under the block, unless something else shares its last line. */
        void note(String comment) {
            if (edits.after(block.span().end()).matches("\\s*,?\\s*(#.*)?")) {
                lines.add(" ".repeat(block.flow() ? block.span().column() : keyColumn(block))
                        + YamlText.comment(comment));
            }
        }

        void finish() {
            int lastValueEnd = ownEntries(block).stream()
                    .mapToInt(entry -> entry.value().span().end())
                    .max()
                    .orElseThrow();
            edits.replace(lastValueEnd, lastValueEnd, flowKeys.toString());
            edits.addLinesAfter(block.span().end(), lines);
        }
    }
}
