package dev.autoload.intake;

import dev.autoload.spec.MetadataKeys;
import dev.autoload.spec.MetadataKeys.NameDateOrder;
import dev.autoload.spec.MetadataKeys.OnResend;
import dev.autoload.spec.TableSpec;
import dev.autoload.spec.WriteStrategy.Type;
import dev.autoload.spec.project.TableDocument;
import java.time.Instant;
import java.util.Optional;

/**
 * Holds what a table's spec says about arriving files, at one moment.
 *
 * @param hasLineage whether the table's rows say which file they are from
 */
public record Rules(TableSpec spec, boolean hasLineage, Instant now) {
    /** A spec that is yet to be inferred will have lineage. */
    public static Rules of(TableDocument document, Instant now) {
        return new Rules(document.spec(), !document.exists() || document.spec().get(MetadataKeys.LINEAGE), now);
    }

    /** Throws when the conditions of an adaptive strategy give no single one. */
    Type strategyFor(FileFacts file, Instant loadTime) {
        return spec.strategyFor(
                        spec.writeStrategy().conditions().isEmpty() ? file.name() : file.nameForConditions(),
                        file.sizeBytes(),
                        file.modified(),
                        loadTime)
                .forFile(Identity.isOneOfMany(file.path(), file.member(), table()));
    }

    /** A member that was appended beside others of its name does not come to overwrite them. */
    public Type strategyToRedo(Loaded file, Instant loadTime) {
        boolean staysAppended = goesBySuffix() && file.file().member() != null && file.strategy() == Type.APPEND;
        return staysAppended ? Type.APPEND : strategyFor(file.file(), loadTime);
    }

    String table() {
        return spec.id().table();
    }

    boolean goesByArrival() {
        return spec.get(MetadataKeys.FILE_ORDER) == MetadataKeys.FileOrder.TIME;
    }

    /** Returns whether it is the file's name alone that makes it overwrite or append. */
    boolean goesBySuffix() {
        return spec.writeStrategy().conditions().isEmpty()
                && spec.writeStrategy().type() == Type.BY_SUFFIX;
    }

    boolean statesAppend() {
        return spec.statesStrategy() && spec.writeStrategy().type() == Type.APPEND;
    }

    OnResend onResend() {
        return spec.get(MetadataKeys.ON_RESEND);
    }

    Optional<NameDateOrder> nameDateOrder() {
        return spec.metadata().find(MetadataKeys.NAME_DATE_ORDER);
    }
}
