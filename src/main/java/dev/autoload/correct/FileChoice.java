package dev.autoload.correct;

import dev.autoload.io.Location;
import dev.autoload.landing.Areas;
import dev.autoload.landing.DeliveryFolder;
import dev.autoload.landing.Landed;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.Application.Area;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Selects files of an area as a person names them: by path, by {@code domain/name}, or by name alone. No name means all. */
public record FileChoice(List<String> names, Location workingDirectory) {
    boolean isAll() {
        return names.isEmpty();
    }

    public List<Landed> among(Areas areas, Area area) throws IOException {
        List<Landed> all = areas.list(area);
        if (isAll()) {
            return all;
        }
        Set<Landed> chosen = new LinkedHashSet<>();
        String folder = areas.application().displayPath(areas.application().area(area));
        for (String name : names.stream().map(DeliveryFolder::fileMeantBy).toList()) {
            List<Location> places = List.of(
                    workingDirectory.resolve(name), areas.application().root().resolve(name));
            List<Landed> found = all.stream()
                    .filter(file ->
                            places.contains(file.location()) || file.toString().equals(name))
                    .toList();
            if (found.isEmpty()) {
                found = all.stream()
                        .filter(file -> file.toString().endsWith("/" + name))
                        .toList();
            }
            // A shell pattern such as unresolved/sales/* takes the reasons along.
            if (found.isEmpty() && !name.endsWith(".why.txt")) {
                throw ErrorCode.USAGE.exception("There is no file " + name + " in " + folder + ".");
            }
            if (found.size() > 1) {
                String message = "Several files in " + folder + " are named " + name + ". Name one of " + found + ".";
                throw ErrorCode.USAGE.exception(message);
            }
            chosen.addAll(found);
        }
        return List.copyOf(chosen);
    }
}
