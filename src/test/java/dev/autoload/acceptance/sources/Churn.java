package dev.autoload.acceptance.sources;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicLong;

/** Keeps inserting, updating and deleting in the tables {@code item} and {@code line}, until it is closed. */
final class Churn implements AutoCloseable {
    static final Map<String, String> COLUMNS =
            Map.of("item", "id, grp, name, amount, rev", "line", "code, seq, qty, rev");

    private static final int FIRST_ROWS = 600;
    private static final int IDS = 1000;

    private final Random random;
    private final Connection connection;
    private final Statement sql;
    private final FutureTask<Void> writer = new FutureTask<>(this::write);
    private final AtomicLong transactions = new AtomicLong();
    private volatile boolean isClosed;

    /** Rows get a {@code rev} that never falls, and that many of them share. */
    Churn(SourceServer.Database database, long seed) throws SQLException {
        database.sql("""
                CREATE TABLE item (id bigint PRIMARY KEY, grp int, name varchar(40), amount decimal(10,2), rev bigint);
                CREATE TABLE line (code varchar(10), seq int, qty int, rev bigint NOT NULL, PRIMARY KEY (code, seq))""");
        random = new Random(seed);
        connection = database.connect();
        sql = connection.createStatement();
        connection.setAutoCommit(false);
        for (int i = 0; i < FIRST_ROWS; i++) {
            insert();
        }
        connection.commit();
        new Thread(writer, "churn").start();
    }

    long transactions() {
        return transactions.get();
    }

    private Void write() throws SQLException, InterruptedException {
        while (!isClosed) {
            for (int i = random.nextInt(3); i >= 0; i--) {
                change();
            }
            if (random.nextInt(20) == 0) {
                connection.rollback();
            } else {
                connection.commit();
            }
            transactions.incrementAndGet();
            Thread.sleep(15);
        }
        return null;
    }

    private void change() throws SQLException {
        int id = anyId();
        switch (random.nextInt(8)) {
            case 0, 1, 2 -> insert();
            case 3 ->
                sql.execute("UPDATE item SET name = %s, amount = amount + 0.01, rev = %s WHERE id = %s"
                        .formatted(anyName(), revOrNull(), id));
            case 4 -> sql.execute("UPDATE line SET qty = qty + 1, rev = %s WHERE seq = %s".formatted(rev(), id / 4));
            case 5 -> {
                int other = anyId();
                sql.execute("DELETE FROM item WHERE id = " + other);
                sql.execute("UPDATE item SET id = %s, rev = %s WHERE id = %s".formatted(other, rev(), id));
            }
            case 6 -> sql.execute("DELETE FROM item WHERE id BETWEEN %s AND %s".formatted(id, id + 1));
            default -> sql.execute("DELETE FROM line WHERE seq = " + id / 4);
        }
    }

    private void insert() throws SQLException {
        int id = anyId();
        String code = "'c" + random.nextInt(4) + "'";
        sql.execute("DELETE FROM item WHERE id = " + id);
        sql.execute("INSERT INTO item VALUES (%s, %s, %s, %s.25, %s)"
                .formatted(id, id % 7 == 0 ? "NULL" : id % 11, anyName(), id, revOrNull()));
        sql.execute("DELETE FROM line WHERE code = %s AND seq = %s".formatted(code, id / 4));
        sql.execute("INSERT INTO line VALUES (%s, %s, %s, %s)".formatted(code, id / 4, random.nextInt(100), rev()));
    }

    private int anyId() {
        return random.nextInt(IDS) - IDS / 4;
    }

    private String anyName() {
        return random.nextInt(10) == 0
                ? "NULL"
                : random.nextInt(10) == 0 ? "''" : "'né " + random.nextInt(1_000_000) + "'";
    }

    private long rev() {
        return transactions.get() / 25;
    }

    private String revOrNull() {
        return random.nextInt(25) == 0 ? "NULL" : Long.toString(rev());
    }

    @Override
    public void close() throws SQLException, ExecutionException {
        isClosed = true;
        try (connection) {
            writer.get();
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
    }
}
