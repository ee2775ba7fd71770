package dev.autoload.spec.read;

import dev.autoload.io.Location;
import dev.autoload.spec.Application;
import dev.autoload.spec.yaml.Variables;

/** Holds what every domain and table is read against. */
public record ProjectContext(Application application, Variables variables, TypeCatalog types, Macros macros) {
    public String pathOf(Location file) {
        return SpecFile.pathOf(file, application.root());
    }
}
