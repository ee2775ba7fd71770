package dev.autoload.cli;

import dev.autoload.convert.Preview;
import dev.autoload.format.Input;
import dev.autoload.format.Limits;
import dev.autoload.format.detect.Containers;
import dev.autoload.format.detect.Formats;
import dev.autoload.format.xlsx.XlsxFormat;
import dev.autoload.io.Location;
import dev.autoload.landing.Landed;
import dev.autoload.landing.Scanner;
import dev.autoload.preview.ChangePreview;
import dev.autoload.preview.Forecast;
import dev.autoload.preview.Previewed;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Notice;
import dev.autoload.spec.TableId;
import dev.autoload.spec.project.Project;
import dev.autoload.spec.project.TableDocument;
import dev.autoload.spec.setting.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Previews a file, or each member and sheet in it, under the spec that a run would choose. */
final class PreviewWalk {
    /** Stands for the table of a file outside incoming, which gets the application's settings alone. */
    private static final TableId NO_TABLE = new TableId("outside_incoming", "preview");

    private static final byte[] ZIP_MARK = {'P', 'K', 3, 4};

    private final Project project;
    private final Visitor visitor;
    private final Map<Location, Landed> incoming = new HashMap<>();
    private final Map<Landed, List<Forecast.Line>> forecasts = new HashMap<>();

    @FunctionalInterface
    interface Visitor {
        /** The preview can be read only during the call. */
        void accept(Previewed file) throws IOException;
    }

    @FunctionalInterface
    private interface Step<T> {
        T run() throws IOException;
    }

    PreviewWalk(Project project, Visitor visitor) {
        this.project = project;
        this.visitor = visitor;
        Scanner.scan(project).files().forEach(file -> incoming.put(file.location(), file));
    }

    void visit(String shownAs, Location file) throws IOException {
        Previewed.Name name = new Previewed.Name(shownAs, null, null);
        Optional<Input> input = attempt(name, () -> inputOf(file, incoming.get(file)));
        if (input.isPresent() && Containers.isContainer(file.name())) {
            visitMembers(name, input.get(), incoming.get(file));
        } else if (input.isPresent()) {
            visitSheets(name, input.get(), incoming.get(file));
        }
    }

    private Input inputOf(Location file, @Nullable Landed landed) throws IOException {
        if (!file.exists()) {
            throw new AutoloadException(ErrorCode.IO_FAILED, "There is no such file.");
        }
        if (!file.localPath().map(Files::isRegularFile).orElse(true)) {
            throw new AutoloadException(
                    ErrorCode.FILE_UNSUPPORTED, "It is a folder, a pipe or a device. Name the files themselves.");
        }
        Settings defaults = landed == null
                ? project.application().tableDefaults()
                : project.domain(landed.domain()).metadata();
        return new Input(file, file.name(), Limits.of(defaults));
    }

    private void visitMembers(Previewed.Name name, Input archive, @Nullable Landed landed) throws IOException {
        Optional<Path> folder = attempt(name, () -> Files.createTempDirectory("autoload-preview-"));
        if (folder.isEmpty()) {
            return;
        }
        Location scratch = Location.of(folder.get());
        try {
            for (Containers.Member member :
                    attempt(name, () -> membersOf(archive, scratch)).orElse(List.of())) {
                visitSheets(
                        new Previewed.Name(name.file(), member.path(), null),
                        new Input(member.content(), member.path(), archive.limits()),
                        landed);
            }
        } finally {
            scratch.deleteTree();
        }
    }

    private static List<Containers.Member> membersOf(Input archive, Location scratch) throws IOException {
        List<Containers.Member> members = Containers.unpack(archive, scratch);
        if (members.isEmpty()) {
            throw new AutoloadException(ErrorCode.FILE_UNSUPPORTED, "The archive holds no visible file.");
        }
        return members;
    }

    private void visitSheets(Previewed.Name name, Input input, @Nullable Landed landed) throws IOException {
        if (landed != null && ChangePreview.appliesTo(landed, project)) {
            visitEvents(name, input, landed);
            return;
        }
        Optional<List<String>> sheets = attempt(name, () -> sheetsOf(input));
        if (sheets.isPresent() && sheets.get().isEmpty()) {
            preview(name, input, landed);
        }
        for (String sheet : sheets.orElse(List.of())) {
            preview(new Previewed.Name(name.file(), name.member(), sheet), input, landed);
        }
    }

    private void visitEvents(Previewed.Name name, Input input, Landed landed) throws IOException {
        String path = landed.path() + (name.member() == null ? "" : "/" + name.member());
        Optional<List<ChangePreview.Part>> parts =
                attempt(name, () -> ChangePreview.partsOf(project, landed.domain(), input, path));
        if (parts.isPresent() && parts.get().isEmpty()) {
            visitor.accept(new Previewed(
                    name,
                    null,
                    null,
                    List.of(Notice.note("It holds no change of a row. A run would archive it.")),
                    null));
        }
        for (ChangePreview.Part part : parts.orElse(List.of())) {
            Previewed.Name own = new Previewed.Name(name.file(), name.member(), null, part.sourceTables());
            Optional<Preview> preview = attempt(own, () -> Preview.ofEvents(input, part.table(), part.reading()));
            if (preview.isPresent()) {
                visitor.accept(new Previewed(
                        own,
                        part.table(),
                        preview.get(),
                        part.notices(),
                        preview.get().result().failure()));
            }
        }
    }

    private static List<String> sheetsOf(Input input) throws IOException {
        boolean workbook = input.isSeekable() && Arrays.equals(input.head(ZIP_MARK.length), ZIP_MARK);
        return workbook ? XlsxFormat.sheets(input) : List.of();
    }

    private void preview(Previewed.Name name, Input input, @Nullable Landed landed) throws IOException {
        Optional<Previewed> previewed = attempt(name, () -> {
            List<Notice> notices = new ArrayList<>();
            Optional<Forecast.Line> line = landed == null ? Optional.empty() : forecastOf(name, landed);
            line.ifPresent(found -> notices.add(found.notice()));
            Optional<TableId> route = line.map(Forecast.Line::table);
            if (landed == null && !Formats.supports(input.name())) {
                notices.add(Notice.warning("A run does not take files with this extension."
                        + " Rename the file, or match it with a table's `pattern`."));
            }
            TableDocument table = project.table(route.orElse(NO_TABLE));
            Input limited = new Input(
                    input.location(), input.name(), Limits.of(table.spec().metadata()));
            String lineageName = line.map(Forecast.Line::lineageName).orElse(input.name());
            Preview preview = Preview.of(limited, lineageName, table, name.sheet());
            return new Previewed(
                    name,
                    route.isPresent() ? table : null,
                    preview,
                    notices,
                    preview.result().failure());
        });
        if (previewed.isPresent()) {
            visitor.accept(previewed.get());
        }
    }

    /** What refuses a whole archive or workbook holds for each of its parts. */
    private Optional<Forecast.Line> forecastOf(Previewed.Name name, Landed landed) throws IOException {
        if (!forecasts.containsKey(landed)) {
            forecasts.put(landed, Forecast.of(project, landed, incoming.values()));
        }
        return forecasts.getOrDefault(landed, List.of()).stream()
                .filter(line ->
                        Objects.equals(line.member(), name.member()) || (line.member() == null && line.table() == null))
                .filter(line -> line.sheet() == null || line.sheet().equals(name.sheet()))
                .findFirst();
    }

    /** A step that fails is shown as its file's error, and the walk goes on. */
    private <T> Optional<T> attempt(Previewed.Name name, Step<T> step) throws IOException {
        try {
            return Optional.of(step.run());
        } catch (IOException | RuntimeException failure) {
            visitor.accept(new Previewed(name, null, null, List.of(), Previewed.problemOf(failure)));
            return Optional.empty();
        }
    }
}
