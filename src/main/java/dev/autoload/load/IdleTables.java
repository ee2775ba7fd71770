package dev.autoload.load;

import dev.autoload.arrival.RoundLimits;
import dev.autoload.change.memory.ChangeMemory;
import dev.autoload.directory.SpecStore;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.Pipeline;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Problem;
import dev.autoload.progress.Failures;
import dev.autoload.progress.PipelineLog;
import dev.autoload.progress.RunReport;
import dev.autoload.spec.ChangeKeys;
import dev.autoload.spec.Domain;
import dev.autoload.spec.Finding;
import dev.autoload.spec.Scope;
import dev.autoload.spec.TableId;
import dev.autoload.spec.project.TableDocument;
import dev.autoload.table.TableOpener;
import java.io.IOException;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Checks the tables that have no files to load, so that a broken spec or a deleted table is told at once. */
public record IdleTables(SpecStore specs, Ledger ledger, TableOpener tables, PipelineLog log, RunReport report) {
    /** Reports on the tables in scope, other than those that the run has visited. */
    void check(Scope scope, RoundLimits limits, Set<TableId> visited) {
        for (Finding finding : specs.project().findings()) {
            if (!visited.isEmpty() && !finding.isError() && isIn(scope, finding)) {
                report.warn("", finding.toString());
            }
        }
        Set<TableId> seen = new HashSet<>(visited);
        for (Domain domain : specs.project().domains()) {
            domain.brokenTables().stream()
                    .filter(broken -> scope.has(broken.id()) && seen.add(broken.id()))
                    .forEach(broken -> log.hold(broken.id(), broken.problem()));
        }
        for (Pipeline pipeline : ledger.pipelines().all()) {
            if (scope.has(pipeline.id()) && !limits.skips(pipeline.id()) && seen.add(pipeline.id())) {
                try {
                    check(pipeline);
                } catch (IOException | RuntimeException failure) {
                    log.hold(pipeline.id(), Failures.explain(failure, specs.application()));
                }
            }
        }
    }

    private static boolean isIn(Scope scope, Finding finding) {
        if (finding.domain() == null) {
            return true;
        }
        return finding.table() == null
                ? scope.hasDomain(finding.domain())
                : scope.has(new TableId(finding.domain(), finding.table()));
    }

    private void check(Pipeline pipeline) throws IOException {
        TableId id = pipeline.id();
        TableDocument document = specs.project().table(id);
        if (pipeline.target() != null && tables.checkExists(id, pipeline.target()) && document.exists()) {
            boolean isAsCommitted = tables.isAsCommitted(pipeline, document.spec());
            boolean wasUnreachable =
                    pipeline.error() != null && pipeline.error().code().owner() == ErrorCode.Owner.ENVIRONMENT;
            if (ChangeKeys.areIn(document.spec().metadata())) {
                checkChangeRules(pipeline, document);
            }
            if (!isAsCommitted || wasUnreachable) {
                tables.openToWrite(id);
            }
        }
        if (report.failures().stream().noneMatch(failure -> failure.subject().equals(id.toString()))) {
            log.recovered(id);
        }
    }

    private void checkChangeRules(Pipeline pipeline, TableDocument document) throws IOException {
        ChangeMemory.of(specs.application(), pipeline.id()).checkFollows(document.spec(), pipeline.lastBatch());
    }

    /**
     * Returns the tables that the next run would hold until a rebuild, each with the reason. It opens only those whose
     * specs have changed since their last commit.
     */
    public Map<TableId, Problem> needingRebuild() {
        Map<TableId, Problem> held = new TreeMap<>();
        for (Pipeline pipeline : ledger.pipelines().all()) {
            TableDocument document = specs.project().table(pipeline.id());
            // In the middle of a batch the table may be ahead of its spec.
            if (!document.exists()
                    || document.problem().isPresent()
                    || ledger.batches().hasUnfinished(pipeline.id())) {
                continue;
            }
            try {
                checkFit(pipeline, document);
            } catch (AutoloadException failure) {
                if (failure.code() == ErrorCode.SPEC_NO_LONGER_FITS) {
                    held.put(pipeline.id(), Failures.explain(failure, specs.application()));
                }
            } catch (IOException unreachable) {
                // This failure is no fault of the spec, and a run reports it.
            }
        }
        return held;
    }

    private void checkFit(Pipeline pipeline, TableDocument document) throws IOException {
        tables.checkAddress(pipeline, document.spec());
        if (pipeline.target() != null) {
            checkChangeRules(pipeline, document);
        }
        // A table with no batch yet may be someone else's, and a run may have found that the spec does not fit it.
        if (pipeline.target() == null ? pipeline.error() != null : !tables.isAsCommitted(pipeline, document.spec())) {
            tables.openToWrite(pipeline.id(), document);
        }
    }
}
