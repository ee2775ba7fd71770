package dev.autoload.spec.starlake;

import dev.autoload.spec.BlockReader;
import dev.autoload.spec.SpecReport;
import dev.autoload.spec.yaml.YamlNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Converts a file that has no {@code version}, in memory. Every value keeps its place, for messages and edits. */
public record OldStyleConverter(BlockReader reader, SpecReport report) {
    public YamlNode.Mapping convert(YamlNode.Mapping file) {
        Keys root = new Keys(file);
        if (file.entry("attributes").isPresent()) {
            root = new Keys(new YamlNode.Mapping(file.span(), List.of(), false));
            root.put("table", file);
        }
        root.rename("schema", "table");
        root.change("table", table -> table(table, false));
        tables(root, false);
        root.change("load", this::domain);
        return root.toMapping();
    }

    private void domain(Keys domain) {
        Keys metadata = domain.block("metadata");
        for (String key : List.of("directory", "ack", "extensions")) {
            domain.take(key).ifPresent(value -> metadata.put(key, value));
        }
        metadata(metadata);
        domain.putBlock("metadata", metadata);
        tables(domain, true);
    }

    private void tables(Keys holder, boolean inDomainFile) {
        holder.rename("schemas", "tables");
        if (holder.get("tables").orElse(null) instanceof YamlNode.Sequence list) {
            List<YamlNode> converted = list.items().stream()
                    .map(item -> Keys.changed(item, table -> table(table, inDomainFile)))
                    .toList();
            holder.put("tables", new YamlNode.Sequence(list.span(), converted, list.flow()));
        }
    }

    private void table(Keys table, boolean inDomainFile) {
        Keys metadata = table.block("metadata");
        metadata(metadata);
        Keys strategy = metadata.block("writeStrategy");
        if (table.take("merge").orElse(null) instanceof YamlNode.Mapping block) {
            Keys merge = new Keys(block);
            merge.take("delete")
                    .ifPresent(value -> report.ignored(
                            reader.origin(value), "merge.delete", "a merge deletes no rows by condition"));
            merge.entries.values().forEach(entry -> strategy.put(entry.name(), entry.value()));
            String type = merge.get("timestamp").isPresent() ? "UPSERT_BY_KEY_AND_TIMESTAMP" : "DELETE_THEN_INSERT";
            strategy.put("type", word(block, type));
        }
        if (inDomainFile
                && strategy.get("type").isPresent()
                && strategy.get("key").isEmpty()) {
            table.get("primaryKey").ifPresent(key -> strategy.put("key", key));
        }
        metadata.putBlock("writeStrategy", strategy);
        table.putBlock("metadata", metadata);
    }

    private void metadata(Keys metadata) {
        Keys sink = metadata.block("sink");
        Keys strategy = metadata.block("writeStrategy");
        metadata.take("mode");
        sink.take("type");
        sink.rename("name", "connectionRef");
        metadata.rename("xml", "options");
        metadata.take("clustering").ifPresent(value -> sink.put("clustering", value));
        for (Keys holder : List.of(metadata, sink)) {
            holder.take("write")
                    .filter(write -> strategy.get("type").isEmpty())
                    .ifPresent(write -> strategy.put("type", write));
            holder.take("partition")
                    .flatMap(partition -> partition instanceof YamlNode.Mapping block
                            ? block.get("attributes")
                            : Optional.of(partition))
                    .ifPresent(columns -> sink.put("partition", columns));
        }
        sink.take("timestamp").ifPresent(column -> sink.put("partition", column));
        sink.take("dynamicPartitionOverwrite")
                .filter(flag -> says(flag, "true"))
                .ifPresent(flag -> strategy.put("type", word(flag, "OVERWRITE_BY_PARTITION")));
        strategy.get("type").filter(type -> says(type, "UPSERT_BY_KEY")).ifPresent(type -> {
            report.warn(
                    reader.origin(type),
                    "In a file with no version UPSERT_BY_KEY means DELETE_THEN_INSERT, which keeps a file's repeated keys. Add 'version: 1' for an upsert.");
            strategy.put("type", word(type, "DELETE_THEN_INSERT"));
        });
        metadata.putBlock("sink", sink);
        metadata.putBlock("writeStrategy", strategy);
    }

    private static boolean says(YamlNode value, String word) {
        return value instanceof YamlNode.Scalar scalar && scalar.text().equalsIgnoreCase(word);
    }

    private static YamlNode.Scalar word(YamlNode place, String text) {
        return new YamlNode.Scalar(place.span(), text, false, List.of(), List.of());
    }

    private static final class Keys {
        private final YamlNode.Mapping original;
        private final Map<String, YamlNode.Entry> entries = new LinkedHashMap<>();

        Keys(YamlNode.Mapping original) {
            this.original = original;
            original.entries().forEach(entry -> entries.put(entry.name(), entry));
        }

        /** Anything but a block stays, for its reader to report. */
        static YamlNode changed(YamlNode node, Consumer<Keys> change) {
            if (!(node instanceof YamlNode.Mapping block)) {
                return node;
            }
            Keys keys = new Keys(block);
            change.accept(keys);
            return keys.toMapping();
        }

        Optional<YamlNode> get(String key) {
            return Optional.ofNullable(entries.get(key))
                    .map(YamlNode.Entry::value)
                    .filter(value -> !value.isNull());
        }

        Optional<YamlNode> take(String key) {
            Optional<YamlNode> value = get(key);
            entries.remove(key);
            return value;
        }

        void put(String key, YamlNode value) {
            entries.put(key, new YamlNode.Entry(word(value, key), value));
        }

        void rename(String from, String to) {
            if (!entries.containsKey(to)) {
                take(from).ifPresent(value -> put(to, value));
            }
        }

        void change(String key, Consumer<Keys> change) {
            get(key).ifPresent(value -> put(key, changed(value, change)));
        }

        Keys block(String key) {
            return new Keys(
                    get(key).orElse(null) instanceof YamlNode.Mapping block
                            ? block
                            : new YamlNode.Mapping(original.span(), List.of(), false));
        }

        void putBlock(String key, Keys block) {
            if (!block.entries.isEmpty() || get(key).orElse(null) instanceof YamlNode.Mapping) {
                put(key, block.toMapping());
            }
        }

        YamlNode.Mapping toMapping() {
            return new YamlNode.Mapping(original.span(), List.copyOf(entries.values()), original.flow());
        }
    }
}
