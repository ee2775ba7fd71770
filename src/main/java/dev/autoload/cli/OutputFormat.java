package dev.autoload.cli;

/** The values of {@code --format}. Each command takes {@code table} and those that suit it. */
enum OutputFormat {
    TABLE,
    JSON,
    JSONL,
    CSV,
    PROMETHEUS
}
