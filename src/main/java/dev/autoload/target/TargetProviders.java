package dev.autoload.target;

import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.Application;
import dev.autoload.spec.Connection;
import dev.autoload.spec.ConnectionProvider;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.stream.Collectors;

/** Finds the target of a connection among the providers on the class path. The first one that serves it wins. */
public final class TargetProviders {
    private static final ClassLoader CLASS_PATH = TargetProviders.class.getClassLoader();

    /**
     * Shows only the first services file on the class path, which is our own. A search for the others opens every jar,
     * and would make a run that has nothing to load noticeably slower.
     */
    private static final ClassLoader OWN_JAR = new ClassLoader(CLASS_PATH) {
        @Override
        public Enumeration<URL> getResources(String name) {
            URL first = getResource(name);
            return Collections.enumeration(first == null ? List.of() : List.of(first));
        }
    };

    private TargetProviders() {}

    /** Throws {@code NOT_SUPPORTED} when no provider serves the connection. The caller closes the target. */
    public static Target open(Application application, Connection connection, RowEngine engine) {
        for (ClassLoader loader : List.of(OWN_JAR, CLASS_PATH)) {
            for (TargetProvider provider : load(loader)) {
                if (provider.serves(application, connection)) {
                    return provider.open(application, connection, engine);
                }
            }
        }
        throw ErrorCode.NOT_SUPPORTED.exception("The connection %s is not supported. Point connectionRef to %s."
                .formatted(connection, choices(load(CLASS_PATH))));
    }

    private static List<TargetProvider> load(ClassLoader loader) {
        List<TargetProvider> providers = new ArrayList<>();
        for (ConnectionProvider provider : ServiceLoader.load(ConnectionProvider.class, loader)) {
            if (provider instanceof TargetProvider ofTargets) {
                providers.add(ofTargets);
            }
        }
        return providers;
    }

    private static String choices(List<TargetProvider> providers) {
        Map<String, List<String>> details = new LinkedHashMap<>();
        for (TargetProvider provider : providers) {
            TargetProvider.Hint hint = provider.hint();
            details.computeIfAbsent(hint.kind(), kind -> new ArrayList<>()).add(hint.detail());
        }
        return details.entrySet().stream()
                .map(kind -> kind.getKey() + " " + oneOf(kind.getValue()))
                .collect(Collectors.joining(", or to "));
    }

    private static String oneOf(List<String> details) {
        int last = details.size() - 1;
        return last == 0 ? details.get(0) : String.join(", ", details.subList(0, last)) + ", or " + details.get(last);
    }
}
