package dev.autoload.cli;

/** Lists the values of {@code --format}. Each command takes {@code table} and those that suit it. */
enum OutputFormat {
    TABLE,
    JSON,
    JSONL,
    CSV,
    PROMETHEUS
}
