package dev.autoload.spec.yaml;

/** Represents a fault in a file, which its reader records as a finding before it reads on. */
public final class Mistake extends RuntimeException {
    private final String description;
    private final int line;

    /** Leaves the line to whoever catches it. */
    public Mistake(String description) {
        this(0, description);
    }

    public Mistake(int line, String description) {
        super(description, null, false, false);
        this.description = description;
        this.line = line;
    }

    public String description() {
        return description;
    }

    public int lineOr(int fallback) {
        return line > 0 ? line : fallback;
    }
}
