package dev.autoload.target;

import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.Application;
import dev.autoload.spec.Connection;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.stream.Collectors;

/** Finds the target of a connection among the providers on the class path. The first one that serves it wins. */
public final class TargetProviders {
    private TargetProviders() {}

    /** Throws {@code NOT_SUPPORTED} when no provider serves the connection. The caller closes the target. */
    public static Target open(Application application, Connection connection, RowEngine engine) {
        List<TargetProvider> others = new ArrayList<>();
        for (TargetProvider provider :
                ServiceLoader.load(TargetProvider.class, TargetProvider.class.getClassLoader())) {
            if (provider.serves(application, connection)) {
                return provider.open(application, connection, engine);
            }
            others.add(provider);
        }
        throw new AutoloadException(
                ErrorCode.NOT_SUPPORTED,
                "The connection %s is not supported. Point connectionRef to %s."
                        .formatted(connection, choices(others)));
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
