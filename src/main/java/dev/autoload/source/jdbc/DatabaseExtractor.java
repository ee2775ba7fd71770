package dev.autoload.source.jdbc;

import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Suggestions;
import dev.autoload.source.Checkpoint;
import dev.autoload.source.Extraction;
import dev.autoload.source.Extractor;
import dev.autoload.source.Offer;
import dev.autoload.source.Shipment;
import dev.autoload.spec.source.SourceKeys.Method;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.function.IOBiConsumer;

/** Reads a database's selected tables, each by its method. */
public final class DatabaseExtractor implements Extractor {
    private final Extraction extraction;
    private final IOBiConsumer<SourceDatabase, List<TablePlan>> log;
    private final SourceDatabase database;

    /** {@code log} reads all sound LOG tables, if {@code --tables} lets any run, or if only the state has a log. */
    public DatabaseExtractor(Extraction extraction, IOBiConsumer<SourceDatabase, List<TablePlan>> log) {
        this.extraction = extraction;
        this.log = log;
        this.database = new SourceDatabase(extraction.application(), extraction.spec());
    }

    private List<ExtractPlanner.Decision> decide() throws IOException {
        List<CatalogTable> tables = database.tables();
        if (extraction.request().tables().isEmpty()) {
            new MissingNames(extraction, tables).report();
        }
        List<ExtractPlanner.Decision> decisions = new ExtractPlanner(extraction).decide(tables);
        checkAskedFor(decisions.stream()
                .filter(ExtractPlanner.Decision::isSelected)
                .map(ExtractPlanner.Decision::plan)
                .toList());
        return decisions;
    }

    private void checkAskedFor(List<TablePlan> selected) {
        for (String pattern : extraction.request().tables()) {
            if (selected.stream()
                    .noneMatch(
                            plan -> extraction.isNamedBy(pattern, plan.table().names(), plan.target()))) {
                List<String> names =
                        selected.stream().map(plan -> plan.table().shortName()).toList();
                throw ErrorCode.USAGE.exception(
                        "--tables names no selected table with '" + pattern + "'." + Suggestions.offer(pattern, names));
            }
        }
    }

    @Override
    public List<Offer> offers() throws IOException {
        return decide().stream()
                .filter(decision -> decision.plan().isWantedBy(extraction))
                .map(DatabaseExtractor::offerOf)
                .toList();
    }

    private static Offer offerOf(ExtractPlanner.Decision decision) {
        TablePlan plan = decision.plan();
        List<Offer.Column> columns = new ArrayList<>();
        for (CatalogColumn column : plan.table().columns()) {
            Optional<TablePlan.Column> taken = plan.columns().stream()
                    .filter(selected -> selected.source().equals(column))
                    .findFirst();
            String remark = column.typeName()
                    + (plan.key().contains(column.name()) ? ", key" : "")
                    + (plan.cursor().contains(column) ? ", cursor" : "");
            String type =
                    taken.map(TablePlan.Column::type).orElse(column.type()).toString();
            columns.add(new Offer.Column(column.name(), type, taken.isPresent(), remark));
        }
        String name = plan.table().shortName();
        return new Offer(name, decision.isSelected(), plan.method().name(), plan.target(), columns, decision.problem());
    }

    @Override
    public void extract() throws IOException {
        List<ExtractPlanner.Decision> selected =
                decide().stream().filter(ExtractPlanner.Decision::isSelected).toList();

        List<TablePlan> logged = new ArrayList<>();
        List<TablePlan> queried = new ArrayList<>();
        for (ExtractPlanner.Decision decision : selected) {
            TablePlan plan = decision.plan();
            if (decision.problem() == null) {
                (plan.method() == Method.LOG ? logged : queried).add(plan);
            } else if (plan.isWantedBy(extraction)) {
                extraction.fail(plan.target(), decision.problem());
            }
        }
        if (!logged.isEmpty()) {
            forgetLeftMethods(logged);
        }
        queried.removeIf(plan -> !plan.isWantedBy(extraction));
        new TableScheduler(extraction, database, queried).run();
        extraction.checkNotStopped();
        if (logged.isEmpty()
                ? extraction.request().tables().isEmpty()
                        && !extraction.checkpoint().member("log").isMissingNode()
                : logged.stream().anyMatch(plan -> plan.isWantedBy(extraction))) {
            log.accept(database, logged);
        }
    }

    /** A cursor from before the log took a table over says nothing about its target. */
    private void forgetLeftMethods(List<TablePlan> logged) throws IOException {
        try (Shipment shipment = extraction.newShipment()) {
            shipment.commit(old -> {
                Checkpoint checkpoint = old;
                for (TablePlan plan : logged) {
                    if (!old.member("tables", plan.name()).isMissingNode()) {
                        checkpoint =
                                checkpoint.withMember(plan.statePath(), null).withNote(plan.statePath(), null);
                    }
                }
                return checkpoint;
            });
        }
    }
}
