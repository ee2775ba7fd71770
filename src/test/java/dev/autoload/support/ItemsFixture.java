package dev.autoload.support;

import dev.autoload.io.Location;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A data directory with a spec for {@code shop.item}, whose files each hold one id. */
public abstract class ItemsFixture {
    public static final String ITEM = CrashScenario.TABLE;
    public static final String SPEC = DataDirectory.specPath(ITEM);
    public static final String SETTINGS = "metadata/application.sl.yml";
    public static final String TABLE_FOLDER = "datasets/shop.db/item";

    public final Path folder;
    public final DataDirectory data;

    public ItemsFixture(Path folder) throws IOException {
        this.folder = folder;
        this.data = CrashScenario.withSpec(new DataDirectory(folder.resolve("data")), "APPEND")
                .with("SL_RETRIES", "0");
    }

    public final DataDirectory drop(int... ids) throws IOException {
        for (int id : ids) {
            data.drop("shop/item_" + id + ".csv", "id,qty\n" + id + ",1\n");
        }
        return data;
    }

    public final DataDirectory set(String metadata) throws IOException {
        return data.edit(SPEC, "lineage: true", "lineage: true\n    " + metadata);
    }

    public final List<String> ids() throws IOException {
        return data.rows(ITEM, "id");
    }

    public final List<String> audited() throws IOException {
        return data.rows("audit.audit", "file_name, outcome");
    }

    public final Path path(String path) {
        return data.root().resolve(path);
    }

    public final void delete(String path) throws IOException {
        Location.of(path(path)).deleteTree();
    }

    /** Puts a file in a folder's place, which stops root too. Closing puts the folder back. */
    public final Closeable block(String blocked) throws IOException {
        Path place = Files.createDirectories(path(blocked));
        Path aside =
                Files.move(place, Files.createTempDirectory(folder, "aside").resolve("folder"));
        Files.writeString(place, "");
        return () -> {
            Files.delete(place);
            Files.move(aside, place);
        };
    }
}
