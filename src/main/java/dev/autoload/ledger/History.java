package dev.autoload.ledger;

/** The ledger as those who only look ask of it. What a batch recorded counts once the batch is in its target. */
public final class History {
    private final Database database;

    History(Database database) {
        this.database = database;
    }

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
