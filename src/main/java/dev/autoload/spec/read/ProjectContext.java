package dev.autoload.spec.read;

import dev.autoload.io.Location;
import dev.autoload.spec.Application;
import dev.autoload.spec.setting.Settings;
import dev.autoload.spec.yaml.Variables;

/**
 * Holds what every domain and table is read against.
 *
 * @param tried metadata that beats every table's own, for a preview
 */
public record ProjectContext(
        Application application, Variables variables, TypeCatalog types, Macros macros, Settings tried) {
    public String pathOf(Location file) {
        return SpecFile.pathOf(file, application.root());
    }
}
