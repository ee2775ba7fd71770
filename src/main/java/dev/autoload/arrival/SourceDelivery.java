package dev.autoload.arrival;

import dev.autoload.archive.ArchivedFiles;
import dev.autoload.change.memory.ChangeRules;
import dev.autoload.convert.SelfDescription;
import dev.autoload.format.Input;
import dev.autoload.format.Layout;
import dev.autoload.format.change.ChangeFile;
import dev.autoload.format.change.SourceTable;
import dev.autoload.format.delivery.DeliveryLayout;
import dev.autoload.format.delivery.Manifest;
import dev.autoload.format.delivery.ManifestJson;
import dev.autoload.io.Location;
import dev.autoload.landing.Areas;
import dev.autoload.landing.DeliveryFolder;
import dev.autoload.ledger.Delivery;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.Notice;
import dev.autoload.problem.Problem;
import dev.autoload.spec.SourceNames;
import dev.autoload.spec.TableSpec;
import dev.autoload.spec.WriteStrategy.Type;
import dev.autoload.spec.setting.Settings;
import dev.autoload.spec.write.SpecDraft;
import java.io.IOException;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A folder of files that a source landed for one table. Its manifest stands for it.
 *
 * @param damage why the manifest cannot be read, which fails the delivery when its turn comes
 */
public record SourceDelivery(Manifest manifest, @Nullable Problem damage, boolean isCorrection)
        implements InputKind, Serializable {
    private static final Manifest BLANK =
            new Manifest("", "", Manifest.Strategy.APPEND, List.of(), null, null, null, List.of(), null, List.of());

    /** Reads a manifest. If it is damaged, the delivery fails later, when its rows are read. */
    public static SourceDelivery read(Location manifest) throws IOException {
        try {
            return new SourceDelivery(ManifestJson.read(manifest.readText()), null, false);
        } catch (AutoloadException unreadable) {
            return new SourceDelivery(BLANK, unreadable.problem(), false);
        }
    }

    /** Reads the manifest of a loaded delivery. Returns nothing for a plain file, or if the manifest is gone. */
    public static Optional<SourceDelivery> archived(Areas areas, Delivery delivery) throws IOException {
        Location place = ArchivedFiles.placeOf(areas, delivery);
        return DeliveryFolder.isManifest(delivery.path()) && place.exists()
                ? Optional.of(read(place))
                : Optional.empty();
    }

    @Override
    public boolean isSelfDescribed() {
        return true;
    }

    @Override
    public Optional<Type> ownStrategy(TableSpec spec) {
        return Optional.of(strategyUnder(spec));
    }

    /** Returns the spec's strategy if it states one, so that a snapshot can feed SCD2, for example. */
    public Type strategyUnder(TableSpec spec) {
        Type stated = spec.writeStrategy().type();
        // These take a file for the whole of a table, a partition or a key, and an increment would lose the rest.
        boolean needsSnapshot = Set.of(Type.OVERWRITE, Type.SYNC, Type.OVERWRITE_BY_PARTITION, Type.DELETE_THEN_INSERT)
                .contains(stated);
        boolean isObeyed = spec.statesStrategy()
                && (sourceStrategy() == Type.OVERWRITE || (sourceStrategy() != Type.CHANGES && !needsSnapshot));
        return isObeyed ? stated : sourceStrategy();
    }

    private Type sourceStrategy() {
        return manifest.strategy() == Manifest.Strategy.SNAPSHOT
                ? Type.CHANGES
                : Type.valueOf(manifest.strategy().name());
    }

    @Override
    public List<String> key() {
        return manifest.key();
    }

    @Override
    public List<SourceTable> sourceTables() {
        return List.of(new SourceTable(null, null, manifest.table()));
    }

    @Override
    public SelfDescription reading(TableSpec spec, String path, @Nullable ChangeRules rules, boolean isForced) {
        Map<String, String> comments = new HashMap<>();
        manifest.columns().stream()
                .filter(column -> column.comment() != null)
                .forEach(column -> comments.put(column.name(), column.comment()));
        SpecDraft.Upstream upstream = new SpecDraft.Upstream(List.of(), key(), manifest.comment(), comments, null);
        if (rules != null) {
            Settings settings = spec.metadata();
            List<String> privateColumns = rules.privateColumns(spec);
            SelfDescription.LayoutSource events = input -> {
                Layout rows = rows(input, DeliveryLayout.Deletes.SKIPPED, isForced);
                ChangeFile file = ChangeFile.survey(input, rows, path, settings, isForced);
                return file.layoutOf(file.tables(), rules.key(), rules.mode(), settings, privateColumns);
            };
            return new SelfDescription(events, rules.requiredKey(), upstream, true);
        }
        List<String> statedKey = spec.writeStrategy().key();
        boolean goesByOwnKey = statedKey.isEmpty()
                || Set.copyOf(statedKey).equals(Set.copyOf(SourceNames.finalNames(spec.attributes(), key())));
        boolean upserts = strategyUnder(spec) == Type.UPSERT_BY_KEY && goesByOwnKey;
        DeliveryLayout.Deletes deletes = upserts ? DeliveryLayout.Deletes.AS_EVENTS : DeliveryLayout.Deletes.SKIPPED;
        boolean isPiece = !strategyUnder(spec).overwrites();
        return new SelfDescription(
                input -> rows(input, deletes, isForced), upserts ? key() : List.of(), upstream, isPiece);
    }

    private Layout rows(Input input, DeliveryLayout.Deletes deletes, boolean isForced) throws IOException {
        if (damage != null) {
            throw damage.toException();
        }
        return isCorrection
                ? DeliveryLayout.ofCorrections(input, manifest, deletes)
                : DeliveryLayout.of(input, manifest, deletes, isForced);
    }

    @Override
    public InputKind corrected() {
        return new SourceDelivery(manifest.withExpiry(null), damage, true);
    }

    @Override
    public Optional<Manifest> sourceManifest() {
        return damage == null ? Optional.of(manifest) : Optional.empty();
    }

    /** Other strategies keep history, or leave an unchanged row its old version, so an expiry would lose rows. */
    @Override
    public Manifest.@Nullable Expiry expiryUnder(Type strategy) {
        return strategy == Type.UPSERT_BY_KEY || strategy == sourceStrategy() ? manifest.expiry() : null;
    }

    @Override
    public InputKind withExpiry(Manifest.@Nullable Expiry expiry) {
        return new SourceDelivery(manifest.withExpiry(expiry), damage, isCorrection);
    }

    @Override
    public List<Notice> noticesUnder(Type strategy) {
        if (strategy == sourceStrategy()) {
            return List.of();
        }
        boolean keepsOldRows = manifest.expiry() != null && expiryUnder(strategy) == null;
        return List.of(Notice.note("Written by the spec's " + strategy + ", where its source asks for "
                + sourceStrategy() + "." + (keepsOldRows ? " Rows of older versions stay." : "")));
    }

    @Override
    public boolean hasEvents() {
        return manifest.deleteColumn() != null || sourceStrategy() == Type.CHANGES;
    }
}
