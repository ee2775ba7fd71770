package dev.autoload.run;

import dev.autoload.landing.Router;
import dev.autoload.spec.Domain;
import dev.autoload.spec.Project;
import dev.autoload.spec.TableDocument;
import dev.autoload.spec.TableId;
import java.util.HashMap;
import java.util.Map;

/** What a project says of each domain and table, worked out once for thousands of files. */
final class Routers {
    private final Project project;
    private final Map<String, Router> routers = new HashMap<>();
    private final Map<String, Domain> domains = new HashMap<>();
    private final Map<TableId, TableDocument> documents = new HashMap<>();

    Routers(Project project) {
        this.project = project;
    }

    Router of(String domain) {
        return routers.computeIfAbsent(domain, name -> Router.of(project, name));
    }

    Domain domain(String name) {
        return domains.computeIfAbsent(name, project::domain);
    }

    TableDocument document(TableId table) {
        return documents.computeIfAbsent(table, project::table);
    }
}
