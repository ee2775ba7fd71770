package dev.autoload.arrival;

import dev.autoload.landing.DeliveryFolder;
import dev.autoload.landing.Landed;
import dev.autoload.landing.Router;
import dev.autoload.spec.ChangeKeys;
import dev.autoload.spec.Domain;
import dev.autoload.spec.TableId;
import dev.autoload.spec.project.Project;
import dev.autoload.spec.project.TableDocument;
import java.util.HashMap;
import java.util.Map;

/** Remembers what a project says of each domain and table, so that it is worked out once for thousands of files. */
public final class ProjectCache {
    private final Project project;
    private final Map<String, Router> routers = new HashMap<>();
    private final Map<String, Domain> domains = new HashMap<>();
    private final Map<TableId, TableDocument> documents = new HashMap<>();

    public ProjectCache(Project project) {
        this.project = project;
    }

    Router router(String domain) {
        return routers.computeIfAbsent(domain, name -> Router.of(project, name));
    }

    public Domain domain(String name) {
        return domains.computeIfAbsent(name, project::domain);
    }

    public TableDocument document(TableId table) {
        return documents.computeIfAbsent(table, project::table);
    }

    public Project project() {
        return project;
    }

    /** Returns whether the file is read as change events. A source's delivery never is. */
    public boolean holdsChanges(Landed file) {
        return !file.domain().isEmpty()
                && ChangeKeys.areIn(domain(file.domain()).metadata())
                && !DeliveryFolder.isManifest(file.path());
    }
}
