package dev.autoload.arrival;

import dev.autoload.archive.TableHistory;
import dev.autoload.format.Input;
import dev.autoload.format.Limits;
import dev.autoload.format.change.SourceTable;
import dev.autoload.format.detect.Containers;
import dev.autoload.format.detect.Extensions;
import dev.autoload.intake.FileFacts;
import dev.autoload.intake.Identity;
import dev.autoload.io.Hashes;
import dev.autoload.io.Location;
import dev.autoload.landing.FileName;
import dev.autoload.landing.Landed;
import dev.autoload.landing.Router;
import dev.autoload.ledger.FileIdentity;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Problem;
import dev.autoload.problem.Words;
import dev.autoload.spec.FileFormat;
import dev.autoload.spec.setting.Settings;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A file that waits to be loaded: an arrival itself, a member of it, or a sheet or one table's change events of either.
 *
 * @param sheet tells a sheet, or one table's events, from the other parts of the file
 * @param name the name by which the file is routed and ordered. A member has its archive's suffix in it.
 * @param lineageName the value of the column {@code _file}
 */
public record WaitingFile(
        Arrival arrival,
        Containers.@Nullable Member member,
        @Nullable String sheet,
        FileName name,
        String lineageName,
        InputKind kind) {
    public static WaitingFile whole(Arrival arrival) {
        FileName name = Router.nameOf(arrival.landed().path());
        return new WaitingFile(arrival, null, null, name, name.toString(), InputKind.PLAIN);
    }

    WaitingFile member(Containers.Member unpacked, FileName memberName) {
        return new WaitingFile(arrival, unpacked, null, memberName, lineageName + "/" + unpacked.path(), kind);
    }

    WaitingFile sheet(String sheetName) {
        return new WaitingFile(arrival, member, sheetName, name, lineageName, kind);
    }

    WaitingFile asDelivery(SourceDelivery delivery) {
        return new WaitingFile(arrival, member, null, name, lineageName, delivery);
    }

    /** Returns one table's part of this file. No folder names a table here, so the part goes by the whole path. */
    WaitingFile part(ChangeEvents events) {
        return new WaitingFile(arrival, member, events.sheet(), FileName.of(wholePath()), wholePath(), events);
    }

    public Landed landed() {
        return arrival.landed();
    }

    boolean isForced() {
        return arrival.isForced();
    }

    public String domain() {
        return landed().domain();
    }

    /** Returns the path under the domain's folder, which for a member leads through its archive. */
    public String wholePath() {
        return landed().path() + (member == null ? "" : "/" + member.path());
    }

    public Location content() {
        return member == null ? arrival.location() : member.content();
    }

    public Input input(Settings settings) {
        return new Input(content(), name.withoutFolder(), Limits.of(settings));
    }

    public long sizeBytes() throws IOException {
        return member == null ? landed().info().sizeBytes() : member.content().size();
    }

    public Instant modified() {
        return landed().info().modified();
    }

    /** Returns the names of the source tables, if this is their part of a file of change events. */
    public Optional<String> sourceTableNames() {
        List<String> names =
                kind.sourceTables().stream().map(SourceTable::toString).toList();
        return sheet == null || names.isEmpty() ? Optional.empty() : Optional.of(String.join(", ", names));
    }

    public String label() {
        String part = sourceTableNames().orElse(sheet);
        return arrival.landed()
                + (member == null ? "" : "/" + member.path())
                + (part == null || part.isEmpty() ? "" : " [" + part + "]");
    }

    public Problem changed() {
        return ErrorCode.FILE_CHANGED.problem(
                label() + " changed or vanished while it was being loaded. Have its writer use a .tmp name until it is"
                        + " done, or raise settleSeconds.");
    }

    static Problem unreadable(AccessDeniedException denied) {
        return ErrorCode.FILE_UNREADABLE.problem(
                Words.reason(denied) + ". Let the user who runs Autoload read the file.");
    }

    /** Returns whether the file holds only white space, which unlike a header says nothing about the table. */
    public boolean isBlank() throws IOException {
        byte[] head = new Input(content(), name.withoutFolder(), Limits.DEFAULT).head(1 << 16);
        return new String(head, StandardCharsets.ISO_8859_1).matches("[\\s\\x00\\xEF\\xBB\\xBF\\xFE\\xFF]*+");
    }

    /** Reads the whole file for its hash. */
    FileIdentity identify() throws IOException {
        return identity(member == null ? arrival.hash() : Hashes.of(content()), sizeBytes());
    }

    FileIdentity identity(String hash, long sizeBytes) {
        return new FileIdentity(
                member == null ? null : member.path(), sheet, lineageName, name.resendKey(), hash, sizeBytes);
    }

    FileFacts facts(long delivery, FileIdentity identity) {
        return TableHistory.factsOf(delivery, landed().path(), identity, modified());
    }

    /** Returns the facts that are known without reading the file. */
    FileFacts factsOfName() {
        return facts(arrival.id(), identity("", 0));
    }

    /** Returns whether {@code BY_SUFFIX} appends the file, in a table that is named after it. */
    public boolean isOneOfMany() {
        return Identity.isOneOfMany(landed().path(), member == null ? null : member.path(), "");
    }

    /** Returns whether this stands for an archive or workbook that was sent again with nothing for the table. */
    public boolean isGap() {
        return member == null
                && sheet == null
                && (Containers.isContainer(name.withoutFolder())
                        || (isWorkbook(name) && landed().info().sizeBytes() > 0));
    }

    /** Returns whether a file of this name is divided into its sheets. Its content has no say in that. */
    public static boolean isWorkbook(FileName name) {
        return Extensions.formatOf(name.extension()) == FileFormat.XLSX
                && name.compression().isEmpty();
    }
}
