package dev.autoload.infer;

import dev.autoload.type.KnownShapes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Holds what one column or member has shown so far, and how its next values are to be looked at. */
final class ColumnWatch {
    private final ValueRules rules;
    final ColumnEvidence shown;
    final @Nullable Binding binding;
    final boolean observed;
    /** Holds the unit of its numbers, or of its XML text, if the spec states one. */
    final @Nullable String unit;

    final NullTexts nulls;
    final KnownShapes shapes = new KnownShapes();
    final Map<String, Binding> bound = new HashMap<>();
    final Map<String, ColumnWatch> members = new HashMap<>();
    /** Holds the first member of each {@linkplain KeySpellings#groupOf group of spellings}. */
    final Map<String, ColumnWatch> firstSpellings = new HashMap<>();

    /** Points to the next in the ring of members whose keys are spellings of this one's, if there is one. */
    @Nullable
    ColumnWatch nextSpelling;

    @Nullable
    ColumnWatch element;

    /** These are the first member of the latest object, and the member that last came after this one. */
    @Nullable
    ColumnWatch firstMember;

    @Nullable
    ColumnWatch follower;

    String key = "";

    long lastParent;
    boolean scansScalars;
    /** A column that has settled as text is still searched for its first NULL, so that the user can be warned. */
    boolean seeksNull;

    ColumnWatch(ValueRules rules, ColumnEvidence shown, @Nullable Binding binding) {
        this.rules = rules;
        this.shown = shown;
        this.binding = binding;
        this.observed = binding == null || binding.observed();
        this.scansScalars = observed;
        this.nulls = new NullTexts(
                rules, binding == null ? List.of() : binding.attribute().nullValues());
        bind(binding == null ? List.of() : binding.members());
        Binding text = bound.getOrDefault(ColumnEvidence.XML_TEXT, binding);
        this.unit = text == null ? null : text.attribute().unit();
    }

    void bind(List<Binding> bindings) {
        bindings.stream().filter(member -> member.key() != null).forEach(member -> bound.put(member.key(), member));
        bindings.forEach(member -> member.otherKeys().forEach(other -> bound.put(other, member)));
    }

    ColumnWatch add(String key, String name) {
        ColumnWatch member = new ColumnWatch(rules, shown.member(key, name), bound.get(key));
        member.key = key;
        members.put(key, member);
        ColumnWatch first = firstSpellings.putIfAbsent(KeySpellings.groupOf(key), member);
        if (first != null) {
            member.nextSpelling = first.nextSpelling == null ? first : first.nextSpelling;
            first.nextSpelling = member;
        }
        return member;
    }

    /** Notes whether the object that has this member has had another spelling of its key. */
    void noteOtherSpellings() {
        for (ColumnWatch other = nextSpelling; other != null && other != this; other = other.nextSpelling) {
            shown.metOtherSpelling |= other.lastParent == lastParent;
        }
    }

    ColumnWatch element() {
        if (element == null) {
            element = new ColumnWatch(rules, shown.element(), binding);
        }
        return element;
    }
}
