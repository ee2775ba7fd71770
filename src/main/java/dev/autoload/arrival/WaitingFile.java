package dev.autoload.arrival;

import dev.autoload.format.Input;
import dev.autoload.format.Limits;
import dev.autoload.format.change.SourceTable;
import dev.autoload.format.detect.Containers;
import dev.autoload.intake.FileFacts;
import dev.autoload.intake.Identity;
import dev.autoload.io.Hashes;
import dev.autoload.io.Location;
import dev.autoload.landing.FileName;
import dev.autoload.landing.Router;
import dev.autoload.ledger.FileIdentity;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Problem;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A file that waits to be loaded: an arrival itself, a member of it, or a sheet or one table's change events of either.
 *
 * @param name what it counts as: a member has its archive's suffix
 */
public record WaitingFile(
        Arrival arrival,
        Containers.@Nullable Member member,
        @Nullable String sheet,
        FileName name,
        @Nullable SelfDescribed described) {

    WaitingFile sheet(String ofWorkbook) {
        return new WaitingFile(arrival, member, ofWorkbook, name, null);
    }

    WaitingFile as(SourceDelivery delivery) {
        return new WaitingFile(arrival, member, null, name, delivery);
    }

    /** One table's part of this file. No folder is a table's here, so it goes by its whole path. */
    WaitingFile as(ChangeEvents events) {
        return new WaitingFile(arrival, member, events.sheet(), FileName.of(wholePath()), events);
    }

    /** Under the domain's folder. */
    public String wholePath() {
        return arrival.landed().path() + (member == null ? "" : "/" + member.path());
    }

    public Location content() {
        return member == null ? arrival.location() : member.content();
    }

    public long sizeBytes() throws IOException {
        return member == null
                ? arrival.landed().info().sizeBytes()
                : member.content().size();
    }

    public Instant modified() {
        return arrival.landed().info().modified();
    }

    /** As the column {@code _file} has it. */
    public String lineageName() {
        if (described instanceof ChangeEvents) {
            return wholePath();
        }
        String delivered = Router.nameOf(arrival.landed().path()).toString();
        return member == null ? delivered : delivered + "/" + member.path();
    }

    /** As messages name it. */
    public String label() {
        String part = described instanceof ChangeEvents events
                ? events.sourceTables().stream().map(SourceTable::toString).collect(Collectors.joining(", "))
                : sheet;
        return arrival.landed()
                + (member == null ? "" : "/" + member.path())
                + (part == null || part.isEmpty() ? "" : " [" + part + "]");
    }

    public Problem changed() {
        return new Problem(
                ErrorCode.FILE_CHANGED,
                label() + " changed or vanished while it was being loaded. Have its writer use a .tmp name until it is"
                        + " done, or raise settleSeconds.");
    }

    /** Whether it holds only white space, which unlike a header or an empty list says nothing about the table. */
    public boolean isBlank() throws IOException {
        byte[] head = new Input(content(), name.withoutFolder(), Limits.DEFAULT).head(1 << 16);
        return new String(head, StandardCharsets.ISO_8859_1).matches("[\\s\\x00\\xEF\\xBB\\xBF\\xFE\\xFF]*+");
    }

    /** Reads the whole file. */
    FileIdentity identify() throws IOException {
        return identity(member == null ? arrival.hash() : Hashes.of(content()), sizeBytes());
    }

    FileIdentity identity(String hash, long sizeBytes) {
        return new FileIdentity(
                member == null ? null : member.path(), sheet, lineageName(), name.resendKey(), hash, sizeBytes);
    }

    FileFacts facts(long delivery, FileIdentity identity) {
        return new FileFacts(
                delivery,
                arrival.landed().path(),
                identity.name(),
                identity.member(),
                sheet,
                identity.hash(),
                identity.sizeBytes(),
                modified());
    }

    /** Whether {@code BY_SUFFIX} appends it, in a table that is named after it. */
    public boolean isOneOfMany() {
        return Identity.isOneOfMany(arrival.landed().path(), member == null ? null : member.path(), "");
    }

    /** Whether it stands for an archive or workbook that was sent again with nothing for the table. */
    public boolean isGap() {
        return member == null
                && sheet == null
                && described == null
                && (Containers.isContainer(name.withoutFolder())
                        || (FileRouter.isWorkbook(name)
                                && arrival.landed().info().sizeBytes() > 0));
    }

    public static WaitingFile whole(Arrival arrival) {
        return new WaitingFile(
                arrival, null, null, Router.nameOf(arrival.landed().path()), null);
    }
}
