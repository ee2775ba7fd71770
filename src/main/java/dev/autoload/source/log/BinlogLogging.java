package dev.autoload.source.log;

import java.io.PrintStream;
import java.nio.charset.Charset;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Keeps the libraries that read the binlog from writing to the terminal. */
final class BinlogLogging {
    /** The logger is held, since one that is collected forgets its level. */
    private static final Logger CLIENT_LOG = Logger.getLogger("com.github.shyiko");

    private static final List<String> GENERATED = List.of(
            "io.debezium.ddl.parser.mariadb.generated.MariaDBLexer",
            "io.debezium.ddl.parser.mariadb.generated.MariaDBParser");

    private static boolean isPrepared;

    private BinlogLogging() {}

    /** Spark's ANTLR is newer than the one that made Debezium's parser. It reads that well, but says so when the classes load. */
    static synchronized void prepareBinlogReader() {
        if (isPrepared) {
            return;
        }
        CLIENT_LOG.setLevel(Level.OFF);
        PrintStream terminal = System.err;
        System.setErr(new PrintStream(terminal, true, Charset.defaultCharset()) {
            @Override
            public PrintStream printf(String format, Object... arguments) {
                return format.startsWith("ANTLR ") ? this : super.printf(format, arguments);
            }
        });
        try {
            for (String name : GENERATED) {
                Class.forName(name);
            }
            isPrepared = true;
        } catch (ClassNotFoundException missing) {
            throw new IllegalStateException(missing);
        } finally {
            System.setErr(terminal);
        }
    }
}
