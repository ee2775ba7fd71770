package dev.autoload.extract;

import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.progress.RunReport;
import dev.autoload.source.Extraction;
import dev.autoload.source.singer.TapExtractor;
import java.io.IOException;

/** What a tap would be given, as JSON with secrets masked, and what there was to say about it. */
public record TapDump(String json, RunReport messages) {
    /** Takes no lock, and lands nothing. */
    public static TapDump of(ExtractRun run, Extraction.Request request, TapExtractor.Input input) throws IOException {
        if (run.source().connection() != null) {
            throw new AutoloadException(
                    ErrorCode.USAGE,
                    "--dump is for taps. For a database, use `autoload select`, `autoload state get` or `autoload config`.");
        }
        ExtractReport report = new ExtractReport(run.source(), run.project().application(), run.observer());
        Extraction extraction = new Extraction(run.project(), run.source(), request, null, report.listener());
        return new TapDump(new TapExtractor(extraction).dump(input), report.messages());
    }
}
