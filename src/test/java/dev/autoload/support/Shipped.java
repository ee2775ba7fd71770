package dev.autoload.support;

import dev.autoload.format.delivery.Manifest;
import dev.autoload.format.delivery.ManifestJson;
import dev.autoload.io.Hashes;
import dev.autoload.io.Location;
import dev.autoload.landing.DeliveryFolder;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Scalar;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lands deliveries for {@code shop.item}, as a source would, from JSON lines with single quotes. */
public final class Shipped {
    private final DataDirectory data;
    private List<Manifest.Column> columns = List.of(
            new Manifest.Column("id", Scalar.LONG, "The {{key}}: 'one'"),
            new Manifest.Column("qty", Scalar.LONG, null));
    private List<String> key = List.of("id");
    private Manifest.@Nullable Expiry expiry;
    private int number;

    public Shipped(DataDirectory data) {
        this.data = data;
    }

    public Shipped with(String column, DataType type) {
        columns = Stream.concat(
                        columns.stream().filter(other -> !other.name().equals(column)),
                        Stream.of(new Manifest.Column(column, type, null)))
                .toList();
        return this;
    }

    public Shipped keyless() {
        key = List.of();
        return this;
    }

    /** For the next delivery alone. */
    public Shipped expiring(String column, long below) {
        expiry = new Manifest.Expiry(column, below);
        return this;
    }

    /** Each text is a file. Returns the delivery's folder under the domain's. */
    public String land(Manifest.Strategy strategy, String... texts) throws IOException {
        String folder = "item/" + ++number + DeliveryFolder.ENDING;
        List<Manifest.DataFile> files = new ArrayList<>();
        for (String text : texts) {
            String lines = text.replace('\'', '"');
            String name = "part-" + files.size() + ".jsonl";
            data.drop("shop/" + folder + "/" + name, lines);
            files.add(new Manifest.DataFile(
                    name, lines.length(), lines.lines().count(), Hashes.ofContent(Location.Content.of(lines))));
        }
        String deleteColumn = strategy == Manifest.Strategy.UPSERT_BY_KEY ? "_gone" : null;
        data.drop(
                "shop/" + folder + "/" + DeliveryFolder.MANIFEST,
                ManifestJson.write(new Manifest(
                        "shop", "item", strategy, key, deleteColumn, expiry, "Items", columns, "{\"n\": 1}", files)));
        expiry = null;
        return folder;
    }
}
