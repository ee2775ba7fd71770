package dev.autoload.report.monitor;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.autoload.ledger.Events;
import dev.autoload.ledger.Incident;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Words;
import dev.autoload.report.Console;
import dev.autoload.report.Console.Style;
import dev.autoload.report.Json;
import dev.autoload.report.Text;
import dev.autoload.spec.Application;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Prints the list of {@code autoload errors}. The rejected rows of one file stand together. */
public record ErrorList(List<Incident> incidents, Application application) {
    private static final int LONGEST_RECORD = 160;

    public void printText(Console console) {
        int start = 0;
        while (start < incidents.size()) {
            int end = start + 1;
            while (end < incidents.size() && areRowsOfOneFile(incidents.get(start), incidents.get(end))) {
                end++;
            }
            if (start > 0) {
                console.print("");
            }
            printGroup(incidents.subList(start, end), console);
            start = end;
        }
    }

    private static boolean areRowsOfOneFile(Incident one, Incident other) {
        return one.row() != null
                && other.row() != null
                && one.batchId() == other.batchId()
                && Objects.equals(one.fileName(), other.fileName());
    }

    private void printGroup(List<Incident> group, Console console) {
        Incident first = group.get(0);
        List<String> about = new ArrayList<>();
        about.add(
                first.table().isDomainOnly()
                        ? first.table().domain()
                        : first.table().toString());
        about.add(Objects.toString(first.fileName(), ""));
        about.add(first.row() == null ? Objects.toString(first.code(), "") : "");
        about.removeIf(String::isEmpty);
        console.out()
                .println(console.outScreen().paint(Style.DIM, Times.utc(first.time()) + " UTC") + "  "
                        + console.outScreen()
                                .paint(typeOf(first).equals("error") ? Style.RED : Style.YELLOW, typeOf(first))
                        + "  " + Text.safe(String.join("  ", about)));
        if (first.row() == null) {
            application.redact(first.message()).lines().forEach(line -> console.print("  " + line));
        } else {
            group.forEach(incident -> printRow(incident, console));
            if (first.row().rejectedInFile() > group.size()) {
                console.print("  " + Words.count(first.row().rejectedInFile(), "row")
                        + " of this file in all; --verbose lists each.");
            }
        }
        String advice = advice(group);
        if (!advice.isEmpty()) {
            console.print(Style.DIM, "  " + advice);
        }
    }

    private void printRow(Incident incident, Console console) {
        Incident.Row row = Objects.requireNonNull(incident.row());
        String column = row.column() == null ? "" : ", " + row.column();
        console.print("  line " + row.line() + column + ": " + application.redact(incident.message()));
        if (row.text() != null) {
            console.print(
                    Style.DIM,
                    "    " + Text.shorten(application.redact(row.text()).strip(), LONGEST_RECORD));
        }
    }

    /** A warning's message holds its advice. */
    private static String advice(List<Incident> group) {
        Incident first = group.get(0);
        if (first.row() != null) {
            return group.stream().map(Incident::row).allMatch(row -> row != null && row.isClosed())
                    ? "Read again since; `autoload status` says whether any are left to replay."
                    : "Correct the rows in the replay file, or the spec, and run `autoload replay`.";
        }
        ErrorCode code = first.code();
        if (first.kind() != Events.Kind.ERROR || code == null) {
            return "";
        }
        if (SourceHistory.isOfSource(first)) {
            return "No cursor moved past what was landed. `autoload status` says whether the source still fails.";
        }
        return switch (code.owner()) {
            case DATA -> "If `autoload status` still lists the file, mend it or its spec and run `autoload retry`.";
            case USER -> "If `autoload status` still shows this, correct it and run `autoload`.";
            case ENVIRONMENT ->
                "Nothing is lost; each run tries again. `autoload status` says whether files still wait.";
            case AUTOLOAD -> "Nothing is lost. Please report this, with the output of `autoload --verbose`.";
        };
    }

    private static String typeOf(Incident incident) {
        if (incident.row() != null) {
            return "rejected";
        }
        return incident.kind() == Events.Kind.ERROR ? "error" : "warning";
    }

    public void printJson(Console console) throws IOException {
        Json.print(console, json -> {
            json.writeStartArray();
            for (Incident incident : incidents) {
                write(json, incident);
            }
            json.writeEndArray();
        });
    }

    private void write(JsonGenerator json, Incident incident) throws IOException {
        json.writeStartObject();
        json.writeNumberField("id", incident.id());
        json.writeStringField("time", incident.time().toString());
        json.writeStringField("type", typeOf(incident));
        json.writeStringField("domain", incident.table().domain());
        json.writeStringField(
                "table",
                incident.table().isDomainOnly() ? null : incident.table().table());
        json.writeStringField("file", incident.fileName());
        json.writeStringField("code", Objects.toString(incident.code(), null));
        json.writeStringField("message", application.redact(incident.message()));
        if (incident.batchId() != 0) {
            json.writeNumberField("batch", incident.batchId());
        }
        Incident.Row row = incident.row();
        if (row != null) {
            json.writeNumberField("line", row.line());
            json.writeStringField("column", row.column());
            json.writeStringField("record", row.text() == null ? null : application.redact(row.text()));
            json.writeNumberField("rejectedInFile", row.rejectedInFile());
        }
        json.writeEndObject();
    }
}
