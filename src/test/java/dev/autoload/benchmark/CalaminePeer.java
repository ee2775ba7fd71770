package dev.autoload.benchmark;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Reads a workbook's rows with calamine, through its Python package, and writes nothing. */
record CalaminePeer(Dataset data) implements Contender {
    static final String PYTHON_VARIABLE = "BENCHMARK_PYTHON";
    private static final String PYTHON = System.getenv().getOrDefault(PYTHON_VARIABLE, "python3");

    private static final String READ = """
            import sys
            from python_calamine import CalamineWorkbook
            rows = CalamineWorkbook.from_path(sys.argv[1]).get_sheet_by_index(0).to_python()
            """;

    private static final String PRINT_TOTALS = """
            header, *sales = rows
            ids, prices = header.index("id"), header.index("price")
            print(len(sales), sum(int(sale[ids]) for sale in sales), sum(round(sale[prices] * 100) for sale in sales))
            """;

    static void requireInstalled() throws IOException, InterruptedException {
        String advice = PYTHON + " cannot import python_calamine. Install the package python-calamine, or set "
                + PYTHON_VARIABLE + " to a Python that has it.";
        int exitCode;
        try {
            exitCode = new ProcessBuilder(PYTHON, "-c", "import python_calamine")
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start()
                    .waitFor();
        } catch (IOException noPython) {
            throw new IOException(advice, noPython);
        }
        if (exitCode != 0) {
            throw new IOException(advice);
        }
    }

    @Override
    public String name() {
        return "calamine, only reading";
    }

    @Override
    public List<String> prepare(Path folder) {
        return command(READ);
    }

    /** Reads the workbook again, so that adding up in Python is not part of calamine's time. */
    @Override
    public Totals totals(Path folder) throws IOException, InterruptedException {
        Measurement.of(command(READ + PRINT_TOTALS), folder);
        return Totals.parse(Measurement.outputOf(folder).get(0), " ");
    }

    private List<String> command(String script) {
        return List.of(PYTHON, "-c", script, data.files().get(0).toString());
    }
}
