package dev.autoload.report;

import dev.autoload.convert.FileResult;
import dev.autoload.convert.Preview;
import dev.autoload.convert.reject.Reject;
import dev.autoload.preview.Previewed;
import dev.autoload.problem.Notice;
import dev.autoload.problem.Problem;
import dev.autoload.problem.Words;
import dev.autoload.report.Console.Style;
import dev.autoload.report.TextTable.Cell;
import dev.autoload.report.TextTable.Column;
import dev.autoload.spec.FileFormat;
import dev.autoload.spec.LayoutFacts;
import dev.autoload.spec.project.TableDocument;
import dev.autoload.type.DataType;
import dev.autoload.type.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

public final class PreviewText implements Previewed.Printer {
    private static final int REJECTS_SHOWN = 5;

    private final Console console;
    private final Previewed.Extent extent;
    private boolean first = true;

    public PreviewText(Console console, Previewed.Extent extent) {
        this.console = console;
        this.extent = extent;
    }

    @Override
    public boolean print(Previewed file) {
        Optional<Problem> error = Optional.ofNullable(file.failure());
        if (file.preview() != null && (error.isEmpty() || file.facts().format() != null)) {
            Optional<Problem> late = printContent(file, file.preview().result());
            error = error.or(() -> late);
        }
        file.notices().stream()
                .filter(notice -> !repeatsAReason(notice, file))
                .forEach(notice -> console.tell(notice.about(file.name())));
        error.ifPresent(problem -> console.error(file.name() + ": " + problem.message()));
        return error.isEmpty();
    }

    /** Tells whether a note only repeats what the table of columns says. */
    private static boolean repeatsAReason(Notice notice, Previewed file) {
        return notice.level() == Notice.Level.NOTE
                && file.columns().stream()
                        .anyMatch(column -> column.reason() != null
                                && notice.message().startsWith("Column '" + column.name() + "' "));
    }

    private Optional<Problem> printContent(Previewed file, FileResult result) {
        if (!first) {
            console.print("");
        }
        first = false;
        console.print(Style.BOLD, file.name().toString());
        console.print(result.noBytes() ? "The file is empty." : layoutOf(file.facts()));
        if (file.columns().isEmpty() && result.read() == 0) {
            return Optional.empty();
        }
        console.print(countsOf(file, result));
        printColumns(file.columns());

        PreviewRows rows = new PreviewRows(console, file.columns(), extent);
        Optional<Problem> ofRows = file.visitRows(extent, rows::add);
        rows.finish(result.accepted());
        if (result.rejected() > 0) {
            console.print("");
        }
        Optional<Problem> ofRejects = file.visitRejects(extent, REJECTS_SHOWN, this::printReject);
        if (!extent.isAll() && result.rejected() > REJECTS_SHOWN) {
            console.print(Style.DIM, Text.count(result.rejected() - REJECTS_SHOWN) + " more; --all shows them.");
        }
        return ofRows.or(() -> ofRejects);
    }

    private static String layoutOf(LayoutFacts facts) {
        List<String> parts = new ArrayList<>();
        parts.add(facts.format() == null ? "No layout" : nameOf(facts.format()));
        if (facts.encoding() != null) {
            parts.add(facts.encoding());
        }
        if (facts.separator() != null && !facts.separator().isEmpty()) {
            parts.add("separator " + (facts.separator().equals("\t") ? "tab" : "'" + facts.separator() + "'"));
        }
        if (facts.quote() != null && !List.of("", "\"").contains(facts.quote())) {
            parts.add("quoted with " + facts.quote());
        }
        if ("\\".equals(facts.escape())) {
            parts.add("backslash escapes");
        }
        if (facts.withHeader() != null) {
            parts.add(facts.withHeader() ? "with a header" : "no header");
        }
        if (facts.skipLines() != null && facts.skipLines() > 0) {
            parts.add(Words.count(facts.skipLines(), "line") + " skipped");
        }
        if (facts.recordPath() != null && !facts.recordPath().isEmpty()) {
            parts.add("records in '" + facts.recordPath() + "'");
        }
        if (facts.rowTag() != null) {
            parts.add("a row for each <" + facts.rowTag() + ">");
        }
        return String.join(", ", parts);
    }

    private static String nameOf(FileFormat format) {
        return switch (format) {
            case DSV -> "Delimited text";
            case POSITION -> "Fixed-width text";
            case JSON -> "JSON";
            case JSON_ARRAY -> "JSON array";
            case XML -> "XML";
            case XLSX -> "Workbook sheet";
            case PARQUET -> "Parquet";
            case AVRO -> "Avro";
        };
    }

    private static String countsOf(Previewed file, FileResult result) {
        String counts = Words.count(result.accepted(), "row") + " of "
                + Words.count(file.columns().size(), "column")
                + (result.rejected() == 0 ? "" : ", " + Text.count(result.rejected()) + " rejected");
        TableDocument table = file.table();
        if (table == null) {
            return counts;
        }
        return counts + (table.exists() ? ", under the spec of " : ", for the new table ") + table.id();
    }

    private void printColumns(List<Preview.Column> columns) {
        boolean renamed = columns.stream().anyMatch(column -> !column.name().equals(column.source()));
        boolean explained = columns.stream().anyMatch(column -> column.reason() != null);
        List<Column> headings = new ArrayList<>(List.of(Column.left("column"), Column.left("type")));
        if (renamed) {
            headings.add(Column.left("in the file"));
        }
        if (explained) {
            headings.add(Column.left("why"));
        }
        TextTable table = new TextTable(headings);
        for (Preview.Column column : columns) {
            List<Cell> row = new ArrayList<>(List.of(Cell.of(column.name()), Cell.of(outline(column.type()))));
            if (renamed) {
                row.add(Cell.of(column.name().equals(column.source()) ? "" : Text.shorten(column.source(), 60)));
            }
            if (explained) {
                row.add(new Cell(Objects.toString(column.reason(), ""), Style.YELLOW));
            }
            table.add(row);
            addFields(column.type(), "  ", table);
        }
        console.print("");
        table.print(console);
    }

    private static void addFields(DataType type, String indent, TextTable table) {
        if (type instanceof DataType.ListOf list) {
            addFields(list.element(), indent, table);
        } else if (type instanceof DataType.Struct struct) {
            for (Field field : struct.fields()) {
                table.add(indent + field.name(), outline(field.type()));
                addFields(field.type(), indent + "  ", table);
            }
        }
    }

    /** A struct's fields get lines of their own. */
    private static String outline(DataType type) {
        if (type instanceof DataType.ListOf list) {
            return "array<" + outline(list.element()) + ">";
        }
        return type instanceof DataType.Struct ? "struct" : type.toString();
    }

    private void printReject(Reject reject) {
        String column = reject.column() == null ? "" : ", column " + reject.column();
        console.print(Style.RED, "Rejected line " + reject.id().line() + column + ": " + reject.reason());
        String record = reject.rawText();
        console.print(
                Style.DIM,
                "  " + (extent.isAll() ? record : Text.shorten(record, Math.max(console.columns() - 2, 20))));
    }
}
