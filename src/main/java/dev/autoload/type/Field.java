package dev.autoload.type;

import java.io.Serializable;

public record Field(String name, DataType type) implements Serializable {}
