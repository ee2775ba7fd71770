package dev.autoload.infer;

import dev.autoload.format.FieldFacts;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Problem;
import dev.autoload.spec.Attribute;
import dev.autoload.spec.TableSpec;
import dev.autoload.spec.project.TableDocument;
import dev.autoload.spec.write.DraftAttribute;
import dev.autoload.spec.write.FlatNames;
import dev.autoload.spec.write.SpecChange;
import dev.autoload.spec.write.SpecDraft;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides a batch from what its files have shown. It reads no file, so it can be asked again as they show more. */
public final class SchemaPlanner {
    private final TableDocument document;
    private final boolean mayEvolve;
    private final StoredValues stored;
    private final ValueRules rules;
    private final KeyTypes keys;
    private final RenameHolds renames;
    private final TypesByName byName;
    private final Set<List<String>> settledText = new HashSet<>();
    private @Nullable FilePlan lastPlan;
    private @Nullable FilePlan lastMade;

    public interface Batch {
        /** Returns why the file fails under this plan, or null when it does not, or has not been read under it yet. */
        @Nullable
        Problem failureUnder(int fileIndex, FilePlan plan) throws IOException;

        /** Returns a new spec with these attributes, laid out as this file is. */
        SpecDraft draft(int fileIndex, List<DraftAttribute> attributes);
    }

    public SchemaPlanner(TableDocument document, boolean mayEvolve, StoredValues stored) {
        this.document = document;
        this.mayEvolve = mayEvolve;
        this.stored = new RememberedValues(stored);
        this.rules = ValueRules.of(document.spec());
        this.keys = new KeyTypes(document.spec());
        this.renames = new RenameHolds(document.spec());
        this.byName = new TypesByName(document);
        findSettledText(document.isInferredAnew() ? List.of() : document.spec().attributes(), List.of());
    }

    private AttributeInference inference(List<Attribute> known) {
        return new AttributeInference(rules, keys, stored, byName, known);
    }

    /** Returns whether the types are to come from all of the batch's files together. */
    public boolean isFirstBatch() {
        return !document.exists()
                || document.isInferredAnew()
                || (mayEvolve && document.spec().awaitsColumns());
    }

    /** The files are in load order. */
    public SchemaPlan plan(List<FileEvidence> files, Batch batch) throws IOException {
        if (!isFirstBatch()) {
            return planOneByOne(files, batch);
        }
        Map<Integer, SchemaPlan.Verdict> failed = new HashMap<>();
        while (true) {
            int failedBefore = failed.size();
            List<FileEvidence> rest = files.stream()
                    .filter(file -> !failed.containsKey(file.index()))
                    .toList();
            try {
                SchemaPlan plan = planTogether(rest, batch, failed);
                if (failed.size() == failedBefore) {
                    plan.files().putAll(failed);
                    return plan;
                }
            } catch (AttributeInference.FileRefused refused) {
                failed.put(refused.index, SchemaPlan.Verdict.failed(refused.problem));
            }
        }
    }

    private SchemaPlan planOneByOne(List<FileEvidence> files, Batch batch) throws IOException {
        TableDocument current = document;
        Widening widening = new Widening(stored, rules.fractionsAsDecimal());
        DecimalMarkDoubts marks = new DecimalMarkDoubts(stored);
        Map<Integer, SchemaPlan.Verdict> verdicts = new HashMap<>();
        for (FileEvidence file : files) {
            try {
                Sighting sighting = sight(file, current.spec());
                List<SpecChange> changes =
                        new ArrayList<>(marks.settle(current.spec().attributes(), sighting));
                TableDocument settled = current.with(changes);
                TableSpec before = settled.spec();
                sighting = changes.isEmpty() ? sighting : sight(file, before);
                List<SpecChange> drift =
                        new DriftDetector(before, mayEvolve, stored, widening, inference(List.of())).changes(sighting);
                renames.review(before.attributes(), drift, file);
                keys.review(before.attributes(), sighting);
                TableDocument changed = settled.with(drift);
                List<SpecChange> stated =
                        mayEvolve ? new StatedFacts(changed.spec(), sighting, stored).changes() : List.of();
                changed = changed.with(stated);
                changes.addAll(drift);
                changes.addAll(stated);
                Binder binder = new Binder(settledText);
                SchemaPlan.Verdict verdict = judge(binder.plan(changed.spec(), sighting), sighting, changes, batch);
                verdicts.put(file.index(), verdict);
                if (verdict.failure() == null) {
                    current = changed;
                    marks.learnFrom(sighting);
                    binder.numbers().forEach(widening::remember);
                }
            } catch (AutoloadException refusal) {
                verdicts.put(file.index(), failed(refusal));
            }
        }
        return new SchemaPlan(current, verdicts, Map.of());
    }

    private Sighting sight(FileEvidence file, TableSpec spec) {
        return sight(file, spec.attributes(), new TableConventions(spec.attributes()));
    }

    private Sighting sight(FileEvidence file, List<Attribute> attributes, TableConventions table) {
        int maxColumns = file.input().limits().maxColumns();
        if (file.root().members.size() > maxColumns) {
            throw EvidenceCollector.tooManyColumns(maxColumns);
        }
        return Sighting.of(file, attributes, rules, table);
    }

    /** Adds to {@code failed} the files that must have no say; the plan counts only when there are no more. */
    private SchemaPlan planTogether(List<FileEvidence> files, Batch batch, Map<Integer, SchemaPlan.Verdict> failed)
            throws IOException {
        AttributeInference.Members columns = inference(document.spec().attributes()).new Members(List.of());
        TableConventions conventions = new TableConventions(List.of());
        List<Sighting> sightings = new ArrayList<>();
        Map<Integer, SchemaPlan.Verdict> verdicts = new HashMap<>();
        for (FileEvidence file : files) {
            try {
                Sighting sighting = sight(file, List.of(), conventions);
                ColumnMatch match = columns.match(sighting);
                match.refuseWrongTable();
                renames.review(match, file);
                columns.add(sighting, match);
                sightings.add(sighting);
                // The other files of a first batch rely on what this one proves.
                conventions.marks.addAll(sighting.numbers().provedInFile());
                conventions.orders.addAll(sighting.dates().provedInFile());
            } catch (AutoloadException refusal) {
                // A hold is judged anew in each pass, since the file that it differs from may yet fail.
                (refusal.code() == ErrorCode.FILE_COLUMN_RENAMED ? verdicts : failed)
                        .put(file.index(), failed(refusal));
            }
        }
        List<DraftAttribute> attributes = conventions.statedIn(columns.draft());
        int leader = sightings.stream()
                .filter(sighting -> sighting.shown().hasColumns())
                .mapToInt(sighting -> sighting.file().index())
                .findFirst()
                .orElse(-1);
        TableSpec before = document.spec();
        List<SpecChange> additions = document.exists() && !attributes.isEmpty()
                ? new FlatNames(before).of(new AttributeDiff(before.id()).between(before.attributes(), attributes))
                : List.of();
        TableDocument inferred = document.with(additions);
        if (!document.exists() && !attributes.isEmpty()) {
            Sighting first = sightings.stream()
                    .filter(sighting -> sighting.file().index() == leader)
                    .findFirst()
                    .orElseThrow();
            SpecDraft draft = batch.draft(leader, new FlatNames(before).ofNew(attributes));
            inferred = document.create(draft.with(new ShapeSuggestions(before, attributes, first).make()));
        }
        for (Sighting sighting : attributes.isEmpty() ? List.<Sighting>of() : sightings) {
            try {
                inferred = inferred.with(new StatedFacts(inferred.spec(), sighting, stored).changes());
            } catch (AutoloadException refusal) {
                failed.put(sighting.file().index(), failed(refusal));
            }
        }
        for (Sighting sighting : sightings) {
            int index = sighting.file().index();
            try {
                FilePlan plan = new Binder(settledText).plan(inferred.spec(), sighting);
                keys.review(inferred.spec().attributes(), sighting);
                SchemaPlan.Verdict verdict = judge(plan, sighting, index == leader ? additions : List.of(), batch);
                (verdict.failure() == null ? verdicts : failed).put(index, verdict);
            } catch (AutoloadException refusal) {
                failed.put(index, failed(refusal));
            }
        }
        Map<String, String> reasons = new HashMap<>();
        attributes.stream()
                .filter(attribute -> attribute.reason() != null)
                .forEach(attribute -> reasons.put(attribute.finalName(), attribute.reason()));
        return new SchemaPlan(inferred, verdicts, reasons);
    }

    private SchemaPlan.Verdict judge(FilePlan made, Sighting file, List<SpecChange> changes, Batch batch)
            throws IOException {
        // Most files get the same plan, and as one object it is quick to compare.
        // lastMade shares this round's attribute objects, so it compares quicker than lastPlan, which may be older.
        FilePlan plan = lastPlan != null && (made.equals(lastMade) || made.equals(lastPlan)) ? lastPlan : made;
        lastPlan = plan;
        lastMade = made;
        Problem failure = batch.failureUnder(file.file().index(), plan);
        return failure == null
                ? new SchemaPlan.Verdict(plan, null, changes, file.notices().all())
                : new SchemaPlan.Verdict(plan, failure, List.of(), List.of());
    }

    // A spec that cannot be edited, or a table that cannot be asked, is no fault of the file.
    private static SchemaPlan.Verdict failed(AutoloadException refusal) {
        if (refusal.code().owner() != ErrorCode.Owner.DATA) {
            throw refusal;
        }
        return SchemaPlan.Verdict.failed(refusal.problem());
    }

    private void findSettledText(List<Attribute> attributes, List<String> parent) {
        for (Attribute attribute : attributes) {
            List<String> path = FieldFacts.pathOf(parent, attribute.finalName());
            // A private column is watched, since its values may have moved to another.
            if (Attributes.isSettledText(attribute) && !attribute.isPrivate()) {
                settledText.add(path);
            }
            findSettledText(attribute.attributes(), path);
        }
    }
}
