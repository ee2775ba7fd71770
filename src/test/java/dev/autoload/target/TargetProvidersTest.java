package dev.autoload.target;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.autoload.io.Location;
import dev.autoload.problem.AutoloadException;
import dev.autoload.spec.Application;
import dev.autoload.spec.Connection;
import dev.autoload.spec.ConnectionProvider;
import dev.autoload.spec.project.Project;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TargetProvidersTest {
    @TempDir
    Path root;

    @Test
    void aConnectionThatNobodyServesIsToldWhatEachProviderTakes() {
        assertThatThrownBy(() -> open(root, "{type: snowflake}"))
                .hasMessageContaining(
                        "The connection dwh (snowflake) is not supported. Point connectionRef to one of type fs with no url,"
                                + " for local Delta tables, or to one of type jdbc whose url starts with jdbc:postgresql:,"
                                + " jdbc:mariadb:, or jdbc:duckdb: and a file.");
    }

    @Test
    void findingOneTargetLoadsNothingOfTheOthersAndSearchesNoOtherJar() throws Exception {
        try (FreshLoader loader = new FreshLoader(classPath())) {
            assertThat(loader.open(root, "{type: fs}")).isEqualTo("DeltaTarget");

            assertThat(loader.classes)
                    .anyMatch(name -> name.endsWith(".DuckDbProvider"))
                    .noneMatch(name -> name.matches("org\\.(postgresql|mariadb|duckdb|apache\\.spark)\\..*"));
            assertThat(loader.searches).noneMatch(name -> name.contains("dev.autoload"));
        }
    }

    @Test
    void anAddOnBringsItsOwnTypeOfConnectionWithOneLine(@TempDir Path addOn) throws Exception {
        Path services = Files.createDirectories(addOn.resolve("META-INF/services"));
        Files.writeString(services.resolve(ConnectionProvider.class.getName()), PondProvider.class.getName());
        List<URL> classPath = classPath();
        classPath.add(addOn.toUri().toURL());

        try (FreshLoader loader = new FreshLoader(classPath)) {
            assertThat(loader.open(root, "{type: Pond}")).isEqualTo("DeltaTarget");
        }
        assertThatThrownBy(() -> open(root, "{type: Pond}")).isInstanceOf(AutoloadException.class);
    }

    /** Returns the name of the target's class. */
    private static String open(Path root, String connection) throws IOException {
        Files.writeString(
                Files.createDirectories(root.resolve("metadata")).resolve("application.sl.yml"),
                "version: 1\napplication:\n  connectionRef: dwh\n  connections:\n    dwh: " + connection + "\n");
        Project project = Project.load(Location.of(root), null, Map.of(), Map.of());
        project.problem().ifPresent(problem -> {
            throw problem.toException();
        });
        Application application = project.application();
        try (Target target = TargetProviders.open(application, application.auditConnection(), new RefusingEngine())) {
            return target.getClass().getSimpleName();
        }
    }

    private static List<URL> classPath() throws IOException {
        List<URL> urls = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            urls.add(Path.of(entry).toUri().toURL());
        }
        return urls;
    }

    /** Loads the product anew, as a process would, and notes what is asked of it. */
    private static final class FreshLoader extends URLClassLoader {
        final List<String> classes = new CopyOnWriteArrayList<>();
        final List<String> searches = new CopyOnWriteArrayList<>();

        FreshLoader(List<URL> classPath) {
            super(classPath.toArray(URL[]::new), getPlatformClassLoader());
        }

        Object open(Path root, String connection) throws Exception {
            Object opening = loadClass(Opening.class.getName())
                    .getConstructor(Path.class, String.class)
                    .newInstance(root, connection);
            return ((Callable<?>) opening).call();
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            classes.add(name);
            return super.findClass(name);
        }

        @Override
        public Enumeration<URL> findResources(String name) throws IOException {
            searches.add(name);
            return super.findResources(name);
        }
    }

    public record Opening(Path root, String connection) implements Callable<String> {
        @Override
        public String call() throws IOException {
            return open(root, connection);
        }
    }

    public static final class PondProvider implements TargetProvider {
        @Override
        public List<String> addedTypes() {
            return List.of("pond");
        }

        @Override
        public Hint hint() {
            return new Hint("one of type", "pond");
        }

        @Override
        public boolean serves(Application application, Connection connection) {
            return connection.type().equals("pond");
        }

        @Override
        public Target open(Application application, Connection connection, RowEngine engine) {
            return TargetProviders.open(application, Connection.LOCAL, engine);
        }
    }
}
