package dev.autoload.spec;

import dev.autoload.spec.project.DomainReader;
import dev.autoload.spec.read.TypeCatalog;
import dev.autoload.spec.setting.Section;
import dev.autoload.spec.setting.Setting;
import dev.autoload.spec.source.SourceKeys;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Fills the marked parts of {@code docs/reference.md} from the declared keys. */
final class ReferencePage {
    static final Map<String, Section> SECTIONS = new TreeMap<>(Map.of(
            "application",
            ApplicationKeys.SECTION,
            "connection",
            Connection.SECTION,
            "domain",
            DomainReader.SECTION,
            "table",
            TableKeys.TABLE,
            "metadata",
            MetadataKeys.SECTION,
            "attribute",
            TableKeys.ATTRIBUTE,
            "expectation",
            TableKeys.EXPECTATION,
            "source",
            SourceKeys.SECTION,
            "rule",
            SourceKeys.RULE,
            "type",
            TypeCatalog.SECTION));

    private static final Pattern GENERATED = Pattern.compile("(?s)(<!-- generated: (\\w+) -->\n).*?(<!-- end -->)");

    private ReferencePage() {}

    static String refreshed(String page) {
        return GENERATED
                .matcher(page)
                .replaceAll(part -> Matcher.quoteReplacement(part.group(1)
                        + (part.group(2).equals("ignored") ? ignored() : keys(SECTIONS.get(part.group(2))))
                        + part.group(3)));
    }

    static <T> Optional<String> defaultOf(Setting<T> setting) {
        return setting.defaultValue()
                .map(setting::spell)
                .filter(value -> !Set.of("", "[]", "{}").contains(value));
    }

    private static String keys(Section section) {
        StringBuilder table = new StringBuilder("| Key | Values | Default | Meaning |\n|---|---|---|---|\n");
        for (Setting<?> setting : section.settings()) {
            List<String> choices = setting.type().choices();
            String variables = setting.variables().isEmpty() ? "" : " Variable: " + code(setting.variables()) + ".";
            table.append("| `%s` | %s | %s | %s |\n"
                    .formatted(
                            setting.name(),
                            choices.isEmpty() ? setting.type().hint() : code(choices),
                            defaultOf(setting).map(value -> "`" + value + "`").orElse(""),
                            setting.description() + variables));
        }
        return table.toString();
    }

    private static String ignored() {
        StringBuilder table = new StringBuilder("| In | Keys | Why |\n|---|---|---|\n");
        SECTIONS.forEach((name, section) -> {
            Map<String, List<String>> byReason = new LinkedHashMap<>();
            section.ignored()
                    .forEach((key, reason) -> byReason.computeIfAbsent(reason, unseen -> new ArrayList<>())
                            .add(key));
            byReason.forEach((reason, keys) -> table.append("| %s | %s | %s |\n".formatted(name, code(keys), reason)));
        });
        return table.toString();
    }

    private static String code(List<String> words) {
        return words.stream().map(word -> "`" + word + "`").collect(Collectors.joining(", "));
    }
}
