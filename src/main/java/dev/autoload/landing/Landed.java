package dev.autoload.landing;

import dev.autoload.io.FileInfo;
import dev.autoload.io.Location;

/**
 * A file in incoming or in one of the areas.
 *
 * @param domain empty for a file that lies outside every domain's folder
 * @param path under the domain's folder
 */
public record Landed(String domain, String path, FileInfo info) {
    public Location location() {
        return info.location();
    }

    @Override
    public String toString() {
        return domain.isEmpty() ? path : domain + "/" + path;
    }
}
