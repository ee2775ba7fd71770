package dev.autoload.cli;

import dev.autoload.io.FileInfo;
import dev.autoload.io.Location;
import dev.autoload.io.Scratch;
import dev.autoload.ledger.NativeLibrary;
import dev.autoload.report.Console;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Fills the launcher's cache, whose folder is its argument. It runs the common commands on a made-up data directory, so
 * that the JVM's class-data archive, which is written when it exits, holds the classes that they load.
 */
public record WarmUp(Location root) {
    private static final int COMMITS_PAST_A_CHECKPOINT = 12;

    public static void main(String[] args) throws IOException {
        Main.prepareProcess();
        NativeLibrary.copyTo(Path.of(args[0]));
        try {
            new WarmUp(Scratch.newFolder("warm-up")).exercise();
        } finally {
            Scratch.remove();
        }
        System.exit(0);
    }

    private void exercise() throws IOException {
        write("metadata/application.sl.yml", "version: 1\napplication: {metadata: {settleSeconds: 0}}\n");
        run("demo");
        for (int day = 1; day <= COMMITS_PAST_A_CHECKPOINT; day++) {
            write("incoming/shop/sale.csv", "id;day;price;name\n" + day + ";23/03/2024;1,5;é\n");
            run();
        }
        for (FileInfo part : root.resolve("datasets/starbake.db/order_line").list()) {
            if (part.name().endsWith(".parquet")) {
                root.resolve("incoming/shop/line.parquet")
                        .replace(out -> out.write(part.location().readBytes()));
            }
        }
        run();
        write("incoming/shop/sale_1.csv", "id;note\n1;new\n");
        run("preview", "incoming/shop/sale_1.csv");
        run("--dry-run");
        run("--format", "json");
        run("status");
        run("errors");
        run("validate");
        run("--help");
        run("sql", "--engine", "duckdb", "select status, count(*), max(placed_at) from starbake.order group by all");
        run("sql", "--engine", "duckdb", "--format", "csv", "select * from shop.sale, information_schema.pipelines");
        write("metadata/application.sl.yml", """
        version: 1
        application:
          metadata: {settleSeconds: 0, writeStrategy: {type: UPSERT_BY_KEY, key: [id]}}
        """);
        for (String count : List.of("1", "2.5")) {
            write("incoming/shop/stock_" + count.length() + ".csv", "id,count\n1," + count + "\n");
            run("--tables", "stock");
        }
        run("show", "shop.stock");
        write("metadata/application.sl.yml", """
        version: 1
        application: {spark: {master: "local[1]"}, metadata: {settleSeconds: 0}}
        """);
        write("incoming/shop/store.csv", "id,count\n1,1\n");
        run("--tables", "store");

        run("sql", "select status, count(*) from starbake.order group by status order by 2");
    }

    private void write(String path, String text) throws IOException {
        root.resolve(path).replace(Location.Content.of(text));
    }

    private void run(String... args) {
        PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
        Console console = new Console(nowhere, nowhere, Console.Screen.NONE, Console.Screen.NONE, 100, false);
        Main.run(new Invocation(console, root.localPath().orElseThrow(), Map.of(), new StopSignal()), List.of(args));
    }
}
