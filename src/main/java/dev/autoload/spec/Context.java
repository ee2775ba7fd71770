package dev.autoload.spec;

import dev.autoload.io.Location;
import dev.autoload.spec.yaml.Variables;

/** What every domain and table is read against. */
record Context(Application application, Variables variables, TypeCatalog types, Macros macros) {
    String pathOf(Location file) {
        return SpecFile.pathOf(file, application.root());
    }
}
