package dev.autoload.format;

import java.util.List;

/** A {@link Layout} that declares the types of only some members, and knows the order of them all. */
public interface OrderedMembers {
    List<String> memberNames();
}
