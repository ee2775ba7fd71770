package dev.autoload.change;

import dev.autoload.change.memory.ChangeRules;
import dev.autoload.feed.Feed;
import dev.autoload.format.delivery.Manifest;
import dev.autoload.problem.ErrorCode;
import dev.autoload.progress.PipelineLog;
import dev.autoload.spec.ChangeKeys;
import dev.autoload.spec.ChangeKeys.Mode;
import dev.autoload.spec.TableSpec;
import dev.autoload.table.OpenTable;
import java.util.List;
import java.util.Set;

/** Checks a table's key against those that its change events name. */
record KeyAgreement(PipelineLog log, TableSpec spec, ChangeRules rules) {
    void check(Feed feed) {
        checkSource(feed);
        if (!rules.isKeyStated() && spec.get(ChangeKeys.MODE) != Mode.CHANGE_LOG) {
            feed.kind().eventKeys().forEach(named -> checkFile(feed, named));
        }
    }

    /** A source tells of a changed key only for the key that it knows, so under another one rows would be doubled. */
    void checkSource(Feed feed) {
        Manifest manifest = feed.kind().sourceManifest().orElse(null);
        if (manifest != null && rules.mode() != Mode.CHANGE_LOG && !isOurs(manifest.key())) {
            throw ErrorCode.SPEC_NO_LONGER_FITS.exception("Its key is " + rules.key() + ", and the source "
                    + manifest.source() + " follows it by "
                    + (manifest.key().isEmpty() ? "none" : manifest.key())
                    + ". Take it out of `changes.keys` or the spec's `primaryKey`, state it as `key` in the"
                    + " source's rule for the table, and extract again.");
        }
    }

    /** Under a key that the source no longer has, rows that it keeps apart would become one. */
    private void checkFile(Feed feed, List<String> named) {
        if (isOurs(named)) {
            return;
        }
        String advice = " State the right one under `changes.keys`; a new key then needs "
                + OpenTable.rebuildCommand(spec.id()) + ".";
        if (!rules.key().isEmpty()) {
            String clash = feed.lineageName() + " names the key " + named + ", and the table's is " + rules.key() + ".";
            throw ErrorCode.SPEC_NO_LONGER_FITS.exception(clash + advice);
        }
        log.warn(spec.id(), "It is a CHANGE_LOG for want of a key, and its events now name " + named + "." + advice);
    }

    private boolean isOurs(List<String> key) {
        return Set.copyOf(key).equals(Set.copyOf(rules.key()));
    }
}
