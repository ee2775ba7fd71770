package dev.autoload.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slf4j.ILoggerFactory;
import org.slf4j.IMarkerFactory;
import org.slf4j.Marker;
import org.slf4j.event.Level;
import org.slf4j.helpers.BasicMarkerFactory;
import org.slf4j.helpers.LegacyAbstractLogger;
import org.slf4j.helpers.MessageFormatter;
import org.slf4j.helpers.NOPMDCAdapter;
import org.slf4j.spi.MDCAdapter;
import org.slf4j.spi.SLF4JServiceProvider;

/**
 * Appends the warnings of Spark and the other libraries to a file in the state folder. Starting Log4j, which Spark brings,
 * would take longer than a run with nothing to load.
 */
public final class FileLogging implements SLF4JServiceProvider {
    private static final long LARGEST_BYTES = 10L << 20;

    private record Destination(Path file, UnaryOperator<String> redact) {}

    private static volatile @Nullable Destination destination;

    /** Comes before any library is used. */
    static void install() {
        System.setProperty("slf4j.provider", FileLogging.class.getName());
        System.setProperty("slf4j.internal.verbosity", "ERROR");
    }

    /** Nothing is logged before this, or while the folder does not exist. */
    static void useIn(Path stateFolder, UnaryOperator<String> redact) {
        destination = new Destination(stateFolder.resolve("autoload.log"), redact);
    }

    private static synchronized void append(Destination to, String entry) {
        try {
            if (Files.exists(to.file()) && Files.size(to.file()) > LARGEST_BYTES) {
                Files.move(to.file(), to.file().resolveSibling("autoload.log.1"), StandardCopyOption.REPLACE_EXISTING);
            }
            Files.writeString(
                    to.file(), to.redact().apply(entry), StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        } catch (IOException cannotLog) {
            // A log that cannot be written must not fail a load.
        }
    }

    @Override
    public ILoggerFactory getLoggerFactory() {
        return WarningLogger::new;
    }

    @Override
    public IMarkerFactory getMarkerFactory() {
        return new BasicMarkerFactory();
    }

    @Override
    public MDCAdapter getMDCAdapter() {
        return new NOPMDCAdapter();
    }

    @Override
    public String getRequestedApiVersion() {
        return "2.0";
    }

    @Override
    public void initialize() {}

    private static final class WarningLogger extends LegacyAbstractLogger {
        private static final long serialVersionUID = 1;

        WarningLogger(String name) {
            this.name = name;
        }

        @Override
        public boolean isTraceEnabled() {
            return false;
        }

        @Override
        public boolean isDebugEnabled() {
            return false;
        }

        @Override
        public boolean isInfoEnabled() {
            return false;
        }

        // Kernel warns of every table that is too young to have a checkpoint.
        @Override
        public boolean isWarnEnabled() {
            return isErrorEnabled() && !name.startsWith("io.delta.kernel");
        }

        // What the readers of databases' logs say holds rows and SQL text.
        @Override
        public boolean isErrorEnabled() {
            return !name.startsWith("io.debezium")
                    && !name.startsWith("org.apache.kafka")
                    && !name.startsWith("com.github.shyiko");
        }

        @Override
        protected String getFullyQualifiedCallerName() {
            return name;
        }

        @Override
        protected void handleNormalizedLoggingCall(
                Level level,
                @Nullable Marker marker,
                String pattern,
                Object @Nullable [] arguments,
                @Nullable Throwable cause) {
            Destination to = destination;
            if (to != null) {
                StringWriter entry = new StringWriter();
                PrintWriter out = new PrintWriter(entry);
                out.println(Instant.now() + " " + level + " " + name + ": "
                        + MessageFormatter.basicArrayFormat(pattern, arguments));
                if (cause != null) {
                    cause.printStackTrace(out);
                }
                append(to, entry.toString());
            }
        }
    }
}
