package dev.autoload.type;

import java.io.Serializable;

/** A column of a table, or a member of a struct. */
public record Field(String name, DataType type) implements Serializable {}
