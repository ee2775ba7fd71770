package dev.autoload.preview;

import dev.autoload.arrival.RoutedFile;
import dev.autoload.arrival.WaitingFile;
import dev.autoload.convert.Preview;
import dev.autoload.format.Input;
import dev.autoload.format.Limits;
import dev.autoload.format.detect.Containers;
import dev.autoload.format.detect.Formats;
import dev.autoload.io.Location;
import dev.autoload.landing.DeliveryFolder;
import dev.autoload.landing.FileName;
import dev.autoload.landing.Landed;
import dev.autoload.landing.Scanner;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Notice;
import dev.autoload.problem.Problem;
import dev.autoload.spec.TableId;
import dev.autoload.spec.project.Project;
import dev.autoload.spec.project.TableDocument;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Previews files, and each member, sheet or table's events in them. A file in incoming is read as a run would read it,
 * together with the other named files of its table. Any other file is read by itself, under the application's settings.
 */
public final class Previewer {
    /** Stands for the table of a file that no table takes. */
    private static final TableId NO_TABLE = new TableId("outside_incoming", "preview");

    private static final Notice PART_OF_DELIVERY =
            Notice.note("A run reads it as a part of its delivery. To see that, name the manifest beside it.");
    private static final Notice LEFT_ALONE = Notice.warning(
            "A run leaves it alone, as it does links, and files that are hidden or unfinished by their names.");
    private static final Notice NOT_TAKEN = Notice.warning(
            "A run does not take files with this extension. Rename the file, or match it with a table's `pattern`.");

    public record Named(String name, Location file) {}

    private final Project project;
    private final IOSupplier<Forecast> newForecast;
    private final IOConsumer<Previewed> visitor;
    private final Map<Location, Landed> incoming = new LinkedHashMap<>();
    private @Nullable Forecast forecast;

    /**
     * The forecast is asked for only if a file is in incoming, so that other files can be previewed whatever the
     * ledger's state. The visitor can read a preview only during its call.
     */
    public Previewer(Project project, IOSupplier<Forecast> newForecast, IOConsumer<Previewed> visitor) {
        this.project = project;
        this.newForecast = newForecast;
        this.visitor = visitor;
        Scanner.scan(project).files().forEach(file -> incoming.put(file.location(), file));
    }

    /** Visits the files in the order given. It may be called only once. */
    public void visit(List<Named> files) throws IOException {
        for (Named file : files) {
            Previewed.Name name = new Previewed.Name(file.name(), null, null);
            Landed landed = incoming.get(file.file());
            if (landed == null) {
                visitOutside(name, file.file());
            } else {
                for (RoutedFile part :
                        attempt(name, () -> forecastOf(files).partsOf(landed)).orElse(List.of())) {
                    visitPart(nameOf(file.name(), part.file()), part, forecastOf(files));
                }
            }
        }
    }

    private Forecast forecastOf(List<Named> files) throws IOException {
        if (forecast == null) {
            Forecast opened = newForecast.get();
            Stream<Landed> wanted = files.stream().flatMap(file -> Stream.ofNullable(incoming.get(file.file())));
            opened.route(wanted.toList(), List.copyOf(incoming.values()));
            forecast = opened;
        }
        return forecast;
    }

    private static Previewed.Name nameOf(String file, WaitingFile part) {
        String sheet = part.kind().hasEvents() ? null : part.sheet();
        String member = part.member() == null ? null : part.member().path();
        return new Previewed.Name(file, member, sheet, part.sourceTableNames().orElse(null));
    }

    private void visitPart(Previewed.Name name, RoutedFile part, Forecast planned) throws IOException {
        WaitingFile file = part.file();
        TableId table = part.table();
        Problem refusal = part.problem();
        boolean holdsChanges = planned.holdsChanges(file.landed());
        if (table != null) {
            show(name, () -> {
                Forecast.Outcome outcome = planned.outcomeOf(file, table).orElseThrow(Previewer::noSuchFile);
                return Previewed.of(name, outcome.table(), outcome.preview(), outcome.notices());
            });
        } else if (refusal == null) {
            String note = "It holds no " + (holdsChanges ? "change of a row" : "data") + ". A run would archive it.";
            visitor.accept(Previewed.of(name, null, null, List.of(Notice.note(note))));
        } else if (holdsChanges) {
            visitor.accept(Previewed.failed(name, refusal));
        } else {
            Notice warning = Notice.warning("A run would not load it. " + refusal.message());
            visitAlone(name, file.content(), file.name().withoutFolder(), List.of(warning));
        }
    }

    private void visitOutside(Previewed.Name name, Location file) throws IOException {
        Optional<List<Notice>> notices = attempt(name, () -> {
            if (!file.exists()) {
                throw noSuchFile();
            }
            if (!file.localPath().map(Files::isRegularFile).orElse(true)) {
                throw ErrorCode.FILE_UNSUPPORTED.exception(
                        "It is a folder, a pipe or a device. Name the files themselves.");
            }
            return whyPassedOver(file).stream().toList();
        });
        if (notices.isPresent()) {
            visitAlone(name, file, file.name(), notices.get());
        }
    }

    private static AutoloadException noSuchFile() {
        return ErrorCode.IO_FAILED.exception("There is no such file.");
    }

    /** Returns why a run does not list the file, if it lies in an incoming folder all the same. */
    private Optional<Notice> whyPassedOver(Location file) {
        return project.application().incomingFolders().stream()
                .flatMap(folder -> file.relativeTo(folder).stream())
                .findFirst()
                .map(path -> DeliveryFolder.isCompanion(path) ? PART_OF_DELIVERY : LEFT_ALONE);
    }

    /** Previews a file that no table takes. Like a run, it goes by the name in telling archives and workbooks. */
    private void visitAlone(Previewed.Name name, Location content, String fileName, List<Notice> notices)
            throws IOException {
        TableDocument blank = project.table(NO_TABLE);
        Input input = new Input(content, fileName, Limits.of(blank.spec().metadata()));
        if (name.member() == null && Containers.isContainer(fileName)) {
            visitMembers(name, input, notices);
            return;
        }
        boolean hasSheets = name.sheet() == null && WaitingFile.isWorkbook(FileName.of(fileName));
        Optional<List<String>> sheets =
                attempt(name, () -> hasSheets && content.size() > 0 ? Formats.sheets(input) : List.of());
        if (sheets.isPresent() && sheets.get().isEmpty()) {
            read(name, input, blank, notices);
        }
        for (String sheet : sheets.orElse(List.of())) {
            read(new Previewed.Name(name.file(), name.member(), sheet), input, blank, notices);
        }
    }

    private void visitMembers(Previewed.Name name, Input archive, List<Notice> notices) throws IOException {
        Optional<Path> folder = attempt(name, () -> Files.createTempDirectory("autoload-preview-"));
        if (folder.isEmpty()) {
            return;
        }
        Location scratch = Location.of(folder.get());
        try {
            for (Containers.Member member :
                    attempt(name, () -> membersOf(archive, scratch)).orElse(List.of())) {
                visitAlone(
                        new Previewed.Name(name.file(), member.path(), null), member.content(), member.path(), notices);
            }
        } finally {
            scratch.deleteTree();
        }
    }

    private static List<Containers.Member> membersOf(Input archive, Location scratch) throws IOException {
        List<Containers.Member> members = Containers.unpack(archive, scratch);
        if (members.isEmpty()) {
            throw ErrorCode.FILE_UNSUPPORTED.exception("The archive holds no visible file.");
        }
        return members;
    }

    private void read(Previewed.Name name, Input input, TableDocument blank, List<Notice> given) throws IOException {
        List<Notice> notices = given.isEmpty() && !Formats.supports(input.name()) ? List.of(NOT_TAKEN) : given;
        show(name, () -> Previewed.of(name, null, Preview.of(input, name.sheet(), blank), notices));
    }

    private void show(Previewed.Name name, IOSupplier<Previewed> step) throws IOException {
        Optional<Previewed> file = attempt(name, step);
        if (file.isPresent()) {
            visitor.accept(file.get());
        }
    }

    /** Shows a step that fails as its file's error, so that the other files are still previewed. */
    private <T> Optional<T> attempt(Previewed.Name name, IOSupplier<T> step) throws IOException {
        try {
            return Optional.of(step.get());
        } catch (IOException | RuntimeException failure) {
            visitor.accept(Previewed.failed(name, Previewed.problemOf(failure)));
            return Optional.empty();
        }
    }
}
