package dev.autoload.landing;

import dev.autoload.io.FileInfo;
import dev.autoload.io.Location;
import dev.autoload.problem.Notice;
import dev.autoload.problem.Words;
import dev.autoload.spec.Domain;
import dev.autoload.spec.project.Project;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Lists what has landed: in each incoming folder, and in each domain's own {@code directory}. */
public final class Scanner {
    private static final Pattern LEFT_ALONE = Pattern.compile(
            "\\..*|_SUCCESS|~\\$.*|.*\\.(?:tmp|part|crdownload|filepart|_COPYING_)|Thumbs\\.db|desktop\\.ini",
            Pattern.CASE_INSENSITIVE | Pattern.DOTALL);

    /** The files, and what could not be looked at. */
    public record Scan(List<Landed> files, List<Notice> skipped, List<String> unreadable) {}

    private final Project project;
    private final Scan scan = new Scan(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());

    private Scanner(Project project) {
        this.project = project;
    }

    public static Scan scan(Project project) {
        return new Scanner(project).scanAll();
    }

    private Scan scanAll() {
        Map<Location, List<String>> owners = new LinkedHashMap<>();
        for (Domain domain : project.domains()) {
            if (domain.directory() != null) {
                owners.computeIfAbsent(domain.directory(), unused -> new ArrayList<>())
                        .add(domain.name());
            }
        }
        for (Location incoming : project.application().incomingFolders()) {
            boolean isClaimed = owners.containsKey(incoming);
            for (FileInfo child : isClaimed ? List.<FileInfo>of() : visible(incoming)) {
                if (child.kind() == FileInfo.Kind.FOLDER) {
                    owners.putIfAbsent(child.location(), List.of(child.name()));
                } else if (!owners.containsKey(child.location())) {
                    add(List.of(""), child.name(), child);
                }
            }
        }
        owners.forEach((folder, domains) -> walk(folder, "", domains, owners));
        return scan;
    }

    private void walk(Location folder, String prefix, List<String> domains, Map<Location, List<String>> owners) {
        List<FileInfo> children = new ArrayList<>(visible(folder));
        // Deliveries are finished in order, so looking at the newest first never finds one without those before it.
        if (children.stream().anyMatch(child -> child.name().endsWith(DeliveryFolder.ENDING))) {
            Collections.reverse(children);
        }
        for (FileInfo child : children) {
            if (child.kind() != FileInfo.Kind.FOLDER) {
                add(domains, prefix + child.name(), child);
            } else if (!owners.containsKey(child.location()) && !isOurs(child.location())) {
                walk(child.location(), prefix + child.name() + "/", domains, owners);
            }
        }
    }

    private boolean isOurs(Location folder) {
        return folder.equals(project.application().datasets())
                || folder.equals(project.application().metadata())
                || project.application().areas().containsValue(folder);
    }

    private void add(List<String> domains, String path, FileInfo file) {
        if (DeliveryFolder.isCompanion(path)) {
            return;
        }
        if (file.kind() != FileInfo.Kind.FILE) {
            String kind = file.kind() == FileInfo.Kind.LINK ? "a symbolic link" : "not a regular file";
            String shown = file.location()
                    .relativeTo(project.application().root())
                    .orElse(file.location().toString());
            String message = shown + " is " + kind + ", and is left alone. Put the file itself there to load it.";
            scan.skipped().add(Notice.warning(message));
            return;
        }
        // Domains may share a directory, and then their patterns tell whose a file is.
        String domain = domains.stream()
                .filter(name -> domains.size() > 1 && Router.of(project, name).hasPatternFor(Router.nameOf(path)))
                .findFirst()
                .orElse(domains.get(0));
        scan.files().add(new Landed(domain, path, file));
    }

    private List<FileInfo> visible(Location folder) {
        try {
            return folder.list().stream()
                    .filter(child -> !LEFT_ALONE.matcher(child.name()).matches())
                    .filter(child -> child.kind() != FileInfo.Kind.FOLDER
                            || !child.name().startsWith("_"))
                    .toList();
        } catch (IOException failure) {
            scan.unreadable().add(Words.reason(failure));
            return List.of();
        }
    }
}
