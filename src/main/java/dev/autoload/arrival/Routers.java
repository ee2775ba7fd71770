package dev.autoload.arrival;

import dev.autoload.landing.Router;
import dev.autoload.spec.Domain;
import dev.autoload.spec.TableId;
import dev.autoload.spec.project.Project;
import dev.autoload.spec.project.TableDocument;
import java.util.HashMap;
import java.util.Map;

/** What a project says of each domain and table, worked out once for thousands of files. */
public final class Routers {
    private final Project project;
    private final Map<String, Router> routers = new HashMap<>();
    private final Map<String, Domain> domains = new HashMap<>();
    private final Map<TableId, TableDocument> documents = new HashMap<>();

    public Routers(Project project) {
        this.project = project;
    }

    Router of(String domain) {
        return routers.computeIfAbsent(domain, name -> Router.of(project, name));
    }

    public Domain domain(String name) {
        return domains.computeIfAbsent(name, project::domain);
    }

    public TableDocument document(TableId table) {
        return documents.computeIfAbsent(table, project::table);
    }
}
