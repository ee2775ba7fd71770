package dev.autoload.cli;

import dev.autoload.io.Permissions;
import dev.autoload.spec.TableSpec;
import dev.autoload.spec.project.Project;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.List;
import org.apache.commons.lang3.exception.ExceptionUtils;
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
 *
 * <p>A library's message can quote any value, and nothing says of which table. So in a project with a private table an
 * entry says only who logged it, and the class and stack of its exception.
 */
public final class FileLogging implements SLF4JServiceProvider {
    private static final long LARGEST_BYTES = 10L << 20;

    /** These tell of the cluster and the machine, and never see a row. */
    private static final List<String> BLIND_LOGGERS =
            List.of("org.apache.spark.deploy.", "org.apache.spark.scheduler.cluster.", "org.apache.hadoop.util.");

    private record Destination(Path file, Project project) {}

    private static volatile @Nullable Destination destination;

    /** This must be called before any library is used. */
    static void install() {
        System.setProperty("slf4j.provider", FileLogging.class.getName());
        System.setProperty("slf4j.internal.verbosity", "ERROR");
    }

    /** Nothing is logged before this, or while the folder does not exist. */
    static void useIn(Path stateFolder, Project project) {
        destination = new Destination(stateFolder.resolve("autoload.log"), project);
    }

    private static boolean hasPrivateTable(Project project) {
        return project.domains().stream()
                .flatMap(domain -> domain.tables().stream())
                .anyMatch(TableSpec::hasPrivacy);
    }

    private static void printWithoutMessages(Throwable failure, PrintWriter out) {
        String lead = "";
        for (Throwable cause : ExceptionUtils.getThrowableList(failure)) {
            out.println(lead + cause.getClass().getName());
            for (StackTraceElement frame : cause.getStackTrace()) {
                out.println("\tat " + frame);
            }
            lead = "Caused by: ";
        }
    }

    private static synchronized void append(Destination to, String entry) {
        try {
            if (Files.exists(to.file()) && Files.size(to.file()) > LARGEST_BYTES) {
                Files.move(to.file(), to.file().resolveSibling("autoload.log.1"), StandardCopyOption.REPLACE_EXISTING);
            }
            Permissions.createForOwner(to.file());
            Files.writeString(to.file(), to.project().application().redact(entry), StandardOpenOption.APPEND);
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
                boolean isWithheld =
                        BLIND_LOGGERS.stream().noneMatch(name::startsWith) && hasPrivateTable(to.project());
                out.println(Instant.now() + " " + level + " " + name + ": "
                        + (isWithheld
                                ? "(withheld, since it could quote a private value)"
                                : MessageFormatter.basicArrayFormat(pattern, arguments)));
                if (cause != null && isWithheld) {
                    printWithoutMessages(cause, out);
                } else if (cause != null) {
                    cause.printStackTrace(out);
                }
                append(to, entry.toString());
            }
        }
    }
}
