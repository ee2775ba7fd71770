package dev.autoload.format.xml;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import javax.xml.XMLConstants;

/**
 * Names the elements and attributes of records. A prefix is dropped, unless that would give one name to two things of
 * different namespaces in the same place.
 */
final class XmlNames {
    static final String TEXT = "#text";
    static final String ATTRIBUTE_MARK = "@";

    private static final int MAX_PREFIXES = 10_000;

    enum Role {
        DATA,
        /** It is {@code xsi:type}, which is data only where it says more than the type of a text. */
        TYPE,
        /** Declares a namespace. */
        NAMESPACE,
        NIL,
        SPACE,
        SCHEMA_HINT
    }

    /** An element or attribute at one path in the record. Its own are looked up by the names that the source gives. */
    record Slot(
            String name,
            Role role,
            Map<String, Slot> elements,
            Map<String, Slot> attributes,
            Map<String, Claim> claims) {
        private Slot(String name, Role role) {
            this(name, role, new HashMap<>(), new HashMap<>(), new HashMap<>());
        }
    }

    /** The prefix and namespace that first took a name among the members of one element. */
    record Claim(String prefix, String namespace, Slot slot) {}

    private final Slot record = new Slot("", Role.DATA);
    private final Map<String, String> namespaces = new HashMap<>();
    private final Set<String> clashes = new TreeSet<>();
    private final Set<String> keptWhole;
    private final boolean keepAll;
    private int slotCount;

    /** The names that are kept whole keep their prefix wherever they are; those of attributes have their mark. */
    XmlNames(List<String> keptWhole, boolean keepAll) {
        this.keptWhole = Set.copyOf(keptWhole);
        this.keepAll = keepAll;
        namespaces.put("xsi", XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI);
    }

    static String local(String sourceName) {
        int colon = sourceName.indexOf(':');
        return colon + 1 == sourceName.length() ? sourceName : sourceName.substring(colon + 1);
    }

    private static String prefix(String sourceName) {
        return sourceName.substring(0, Math.max(0, sourceName.indexOf(':')));
    }

    static boolean isDeclaration(String attribute) {
        return attribute.equals("xmlns") || attribute.startsWith("xmlns:");
    }

    /** Scope is not followed: the latest declaration of a prefix is good enough to tell namespaces apart. */
    void declare(String attribute, String namespace) {
        if (namespaces.size() < MAX_PREFIXES) {
            namespaces.put(attribute.equals("xmlns") ? "" : local(attribute), namespace);
        }
    }

    Slot record() {
        return record;
    }

    /** Returns whether there are more names than columns may be. Nested ones are allowed ten times as many. */
    boolean exceed(int maxColumns) {
        return record.claims.size() > maxColumns || slotCount > 10L * maxColumns;
    }

    /** Returns the prefixed names that met another of the same local name. */
    List<String> clashes() {
        return List.copyOf(clashes);
    }

    Slot newElement(Slot parent, String sourceName) {
        slotCount++;
        Slot slot = claim(parent, "", sourceName);
        parent.elements.put(sourceName, slot);
        return slot;
    }

    Slot newAttribute(Slot owner, String sourceName) {
        slotCount++;
        Role role = roleOf(sourceName);
        boolean isStored = role == Role.DATA || role == Role.TYPE;
        Slot slot = new Slot(isStored ? claim(owner, ATTRIBUTE_MARK, sourceName).name() : sourceName, role);
        owner.attributes.put(sourceName, slot);
        return slot;
    }

    Role roleOf(String attribute) {
        if (isDeclaration(attribute)) {
            return Role.NAMESPACE;
        }
        if (attribute.equals("xml:space")) {
            return Role.SPACE;
        }
        if (!attribute.contains(":")
                || !XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI.equals(namespaces.get(prefix(attribute)))) {
            return Role.DATA;
        }
        return switch (local(attribute)) {
            case "nil" -> Role.NIL;
            case "type" -> Role.TYPE;
            case "schemaLocation", "noNamespaceSchemaLocation" -> Role.SCHEMA_HINT;
            default -> Role.DATA;
        };
    }

    private Slot claim(Slot parent, String mark, String sourceName) {
        String prefix = prefix(sourceName);
        // A replay file has xsi:type with its prefix even where the first reading dropped it.
        boolean isWhole = (keepAll && !sourceName.equals("xsi:type")) || keptWhole.contains(mark + sourceName);
        String name = mark + (isWhole ? sourceName : local(sourceName));
        // The default namespace is for elements only.
        String namespace = prefix.isEmpty() && !mark.isEmpty() ? "" : namespaces.getOrDefault(prefix, prefix);
        Claim first =
                parent.claims.computeIfAbsent(name, free -> new Claim(prefix, namespace, new Slot(name, Role.DATA)));
        if (first.namespace().equals(namespace)) {
            return first.slot();
        }
        if (!first.prefix().isEmpty()) {
            clashes.add(mark + first.prefix() + ":" + local(sourceName));
        }
        if (prefix.isEmpty()) {
            return new Slot(mark + "default:" + sourceName, Role.DATA);
        }
        clashes.add(mark + sourceName);
        return new Slot(mark + sourceName, Role.DATA);
    }
}
