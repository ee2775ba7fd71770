package dev.autoload.cli;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;

/** Lists the commands by name, in the order of the help. */
final class Commands {
    private Commands() {}

    static Map<String, Supplier<BaseCommand>> all() {
        Map<String, Supplier<BaseCommand>> all = new LinkedHashMap<>();
        all.put("demo", DemoCommand::new);
        all.put("infer", InferCommand::new);
        all.put("stage", StageCommand::new);
        all.put("load", LoadCommand::new);

        all.put("extract", ExtractCommand::new);
        all.put("select", SelectCommand::new);
        all.put("state", StateCommand::new);

        all.put("preview", PreviewCommand::new);
        all.put("show", ShowCommand::new);
        all.put("sql", SqlCommand::new);
        all.put("status", StatusCommand::new);
        all.put("errors", ErrorsCommand::new);
        all.put("report", ReportCommand::new);

        all.put("validate", ValidateCommand::new);
        all.put("config", ConfigCommand::new);

        all.put("replay", ReplayCommand::new);
        all.put("retry", RetryCommand::new);
        all.put("dismiss", DismissCommand::new);
        all.put("rebuild", RebuildCommand::new);
        all.put("unload", UnloadCommand::new);
        all.put("pipeline", PipelineCommand::new);

        all.put("watch", WatchCommand::new);
        all.put("maintain", MaintainCommand::new);
        all.put("completion", CompletionCommand::new);
        return all;
    }
}
