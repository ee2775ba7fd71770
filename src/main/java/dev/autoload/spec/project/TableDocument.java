package dev.autoload.spec.project;

import dev.autoload.io.Location;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Problem;
import dev.autoload.spec.BlockReader;
import dev.autoload.spec.ChangeKeys;
import dev.autoload.spec.Connection;
import dev.autoload.spec.Domain;
import dev.autoload.spec.Finding;
import dev.autoload.spec.LayoutFacts;
import dev.autoload.spec.MetadataKeys;
import dev.autoload.spec.SpecReport;
import dev.autoload.spec.SqlExpression;
import dev.autoload.spec.TableId;
import dev.autoload.spec.TableSpec;
import dev.autoload.spec.WriteStrategy;
import dev.autoload.spec.read.ProjectContext;
import dev.autoload.spec.read.SpecFile;
import dev.autoload.spec.read.TableSpecReader;
import dev.autoload.spec.setting.Origin;
import dev.autoload.spec.setting.SpecNames;
import dev.autoload.spec.write.AttributeOutline;
import dev.autoload.spec.write.SpecChange;
import dev.autoload.spec.write.SpecDraft;
import dev.autoload.spec.write.SpecEditor;
import dev.autoload.spec.write.SpecWriter;
import dev.autoload.spec.yaml.Mistake;
import dev.autoload.spec.yaml.YamlFile;
import dev.autoload.spec.yaml.YamlNode;
import dev.autoload.type.NamedType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Holds the text of one table's spec file, and its meaning. It is immutable, and nothing here writes a file. */
public final class TableDocument {
    /** Holds the spec as far as it could be read, even if there is a problem, and what reading it found. */
    record Reading(TableSpec spec, Origin origin, List<Finding> findings, List<SqlExpression> expressions) {}

    private static final Pattern PATTERN_LINE = Pattern.compile("(?m)^[ \\t]*(pattern:.*)$");

    private final ProjectContext context;
    private final Domain domain;
    private final SpecFile file;
    private final Reading reading;
    private final boolean exists;
    private final boolean isInferredAnew;

    private TableDocument(ProjectContext context, Domain domain, SpecFile file, Reading reading, boolean exists) {
        this(context, domain, file, reading, exists, false);
    }

    private TableDocument(
            ProjectContext context,
            Domain domain,
            SpecFile file,
            Reading reading,
            boolean exists,
            boolean isInferredAnew) {
        this.isInferredAnew = isInferredAnew;
        this.context = context;
        this.domain = domain;
        this.file = file;
        this.reading = reading;
        this.exists = exists;
    }

    static TableDocument read(ProjectContext context, Domain domain, SpecFile file, YamlNode block, SpecReport ofFile) {
        return read(context, domain, file, block, ofFile, true);
    }

    private static TableDocument read(
            ProjectContext context, Domain domain, SpecFile file, YamlNode block, SpecReport ofFile, boolean exists) {
        String name = file.nameOf(block);
        SpecReport report = new SpecReport(domain.name(), name);
        report.adopt(ofFile);
        BlockReader reader = new BlockReader(file.path(), report);
        TableSpec spec = new TableSpecReader(context, domain, reader).read(name, block);
        if (exists
                && spec.awaitsColumns()
                && spec.get(MetadataKeys.SCHEMA_DRIFT) != MetadataKeys.SchemaDrift.EVOLVE
                && !awaitsFirstRow(spec)
                && report.problem().isEmpty()) {
            report.error(
                    reader.origin(block),
                    "The table has no attributes. List them, or have them inferred with 'schemaDrift: EVOLVE' under metadata.");
        }
        // A mistake may stand in what the table inherits, where it does not show which table it concerns.
        List<Finding> findings = report.findings().stream()
                .map(finding -> finding.isError() && !finding.origin().name().equals(file.path())
                        ? finding.withMessage("For " + spec.id() + ": " + finding.message())
                        : finding)
                .toList();
        Reading reading = new Reading(spec, reader.origin(block), findings, report.expressions());
        return new TableDocument(context, domain, file, reading, exists);
    }

    /** A table of change events may start with a truncate, under any drift. Left unstated, that would ignore later columns. */
    private static boolean awaitsFirstRow(TableSpec spec) {
        return ChangeKeys.areIn(spec.metadata())
                && spec.metadata().find(MetadataKeys.SCHEMA_DRIFT).isPresent();
    }

    /** Stands for a file that shows no table. Its pattern can often be read, and keeps its files waiting. */
    static TableDocument unreadable(ProjectContext context, Domain domain, SpecFile file, SpecReport ofFile) {
        Matcher pattern = PATTERN_LINE.matcher(file.text());
        YamlNode salvaged = pattern.find()
                ? YamlFile.parse(pattern.group(1), context.variables()).root()
                : null;
        TableSpec spec = new TableSpecReader(context, domain, new BlockReader(file.path(), SpecReport.ofApplication()))
                .read(file.stem(), salvaged == null ? YamlNode.Mapping.EMPTY : salvaged);
        SpecReport report = new SpecReport(domain.name(), file.stem());
        report.adopt(ofFile);
        Reading reading = new Reading(spec, Origin.file(file.path(), 1), report.findings(), List.of());
        return new TableDocument(context, domain, file, reading, true);
    }

    /** Stands for a table that has no spec yet. */
    static TableDocument absent(ProjectContext context, Domain domain, String name) {
        if (!SpecNames.isFolder(name) || DomainReader.CONFIG.equalsIgnoreCase(name + SpecFile.EXTENSION)) {
            throw ErrorCode.FILE_NO_TABLE.exception("'" + name + "' cannot be the name of a table.");
        }
        Location location = domain.folder().resolve(name + SpecFile.EXTENSION);
        SpecDraft.Upstream upstream = ChangeKeys.areIn(domain.metadata())
                ? new SpecDraft.Upstream(List.of(), List.of(), null, Map.of(), null)
                : null;
        SpecDraft blank = new SpecDraft(LayoutFacts.NONE, WriteStrategy.Type.BY_SUFFIX, List.of(), upstream);
        SpecReport ofFile = SpecReport.ofApplication();
        String text = new SpecWriter(context, domain).table(name, blank);
        SpecFile file = SpecFile.parse(location, context.pathOf(location), text, context.variables(), ofFile);
        return read(context, domain, file, file.tables().get(0), ofFile, false);
    }

    public TableId id() {
        return reading.spec().id();
    }

    /** Tables of an old-style domain file share it: load the project again between writing one and changing the next. */
    public Location location() {
        return file.location();
    }

    /** Returns whether there is a spec: one that was read, or one made by {@link #create}. */
    public boolean exists() {
        return exists;
    }

    /** Returns the same spec, marked so that the next files to be read under it decide its columns anew. */
    public TableDocument toInferAnew() {
        return new TableDocument(context, domain, file, reading, exists, true);
    }

    public boolean isInferredAnew() {
        return isInferredAnew;
    }

    /** Returns the type that a spec means by this name, which must be known. */
    public NamedType typeNamed(String name) {
        return context.types().get(name);
    }

    /** Returns the whole file, or an empty text when there is no spec. */
    public String text() {
        return exists ? file.text() : "";
    }

    /** Returns why the spec cannot be used: a fault in it, or in its domain's. */
    public Optional<Problem> problem() {
        return Optional.ofNullable(domain.problem()).or(() -> Finding.problemOf(reading.findings()));
    }

    /**
     * Returns the spec. Where there is none yet, it has no attributes, and the settings that inference would write.
     *
     * @throws AutoloadException the {@link #problem}, if there is one
     */
    public TableSpec spec() {
        problem().ifPresent(problem -> {
            throw problem.toException();
        });
        return reading.spec();
    }

    /**
     * Returns a new spec in place of whatever this one is.
     *
     * @throws AutoloadException {@code SPEC_INVALID}, when the draft does not suit what it inherits, such as a key
     */
    public TableDocument create(SpecDraft draft) {
        if (!exists) {
            TableSpec unused = spec();
        } else if (file.tables().size() > 1 || file.location().name().equals(DomainReader.CONFIG)) {
            throw ErrorCode.SPEC_INVALID.exception(reading.origin().place() + ": " + id()
                    + " shares this file, so it cannot be inferred anew. Remove it from here first.");
        }
        TableDocument created = withText(new SpecWriter(context, domain).table(id().table(), draft));
        TableSpec unused = created.spec();
        return created;
    }

    /**
     * Returns this spec with the changes made in its text, in order, and all else left as it is.
     *
     * @throws AutoloadException {@code SPEC_INVALID}, saying what to do by hand, when the text cannot be edited safely
     */
    public TableDocument with(List<SpecChange> changes) {
        if (changes.isEmpty()) {
            return isInferredAnew ? new TableDocument(context, domain, file, reading, exists) : this;
        }
        if (!exists) {
            throw new IllegalStateException(id() + " has no spec to change");
        }
        List<AttributeOutline> wanted = AttributeOutline.after(spec().attributes(), changes);
        SpecEditor editor = new SpecEditor(context, file, id().table(), new SpecWriter(context, domain));
        try {
            TableDocument edited = withText(editor.apply(changes));
            if (!AttributeOutline.of(edited.spec().attributes()).equals(wanted)) {
                throw new Mistake("a template or an alias decides its attributes");
            }
            return edited;
        } catch (Mistake obstacle) {
            String place = file.path() + ":" + obstacle.lineOr(reading.origin().line());
            throw ErrorCode.SPEC_INVALID.exception(
                    "%s: The spec of %s has to change, and cannot be edited safely: %s. By hand, %s."
                            .formatted(place, id(), obstacle.description(), editor.instructions(changes)));
        }
    }

    private TableDocument withText(String text) {
        SpecReport ofFile = SpecReport.ofApplication();
        SpecFile changed = SpecFile.parse(file.location(), file.path(), text, context.variables(), ofFile);
        return read(context, domain, changed, changed.table(id().table()), ofFile);
    }

    Reading reading() {
        return reading;
    }

    /** Returns a text that is equal for tables that are stored in the same place. */
    String connectionKey() {
        Connection connection =
                context.application().connections().get(reading.spec().connectionName());
        return connection == null || connection.isLocalDelta() ? "" : connection.name();
    }

    TableDocument withError(Origin place, String message) {
        List<Finding> more = new ArrayList<>(reading.findings());
        more.add(Finding.error(ErrorCode.SPEC_INVALID.problem(message), place, id()));
        Reading marked = new Reading(reading.spec(), reading.origin(), List.copyOf(more), reading.expressions());
        return new TableDocument(context, domain, file, marked, exists);
    }
}
