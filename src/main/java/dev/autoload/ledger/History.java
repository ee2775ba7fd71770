package dev.autoload.ledger;

/** Gives the queries of reports. What a batch recorded counts once the batch is in its target. */
public record History(Database database) {
    public BatchHistory batches() {
        return new BatchHistory(database);
    }

    public FileHistory files() {
        return new FileHistory(database);
    }

    public Incidents incidents() {
        return new Incidents(database);
    }

    public Trends trends() {
        return new Trends(database);
    }
}
