package dev.reckon.cli;

import dev.reckon.cli.print.Console;
import dev.reckon.engine.Reckon;
import dev.reckon.engine.Settings;
import dev.reckon.engine.analyze.AnalyzedTable;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "analyze", description = "Gathers the statistics of new and changed files.")
final class AnalyzeCommand extends CatalogCommand {
    @Parameters(index = "1..*", paramLabel = "TABLE", description = "Default: every table.")
    List<String> tables = List.of();

    @Option(names = "--sample-rows", paramLabel = "N", description = "The size of each table's sample; 0 for none.")
    @Nullable
    Integer sampleRows;

    @Option(
            names = "--verify-keys",
            description = "Checks declared keys against every row; those that hold become facts.")
    boolean verifyKeys;

    @Option(
            names = "--unsampled-columns",
            paramLabel = "LIST",
            description = "Columns to keep out of samples, as t.c,c2.")
    @Nullable
    String unsampledColumns;

    AnalyzeCommand(Console console) {
        super(console);
    }

    @Override
    void prepare(Settings settings) {
        if (unsampledColumns != null) {
            settings.set("unsampled_columns", unsampledColumns);
        }
        if (sampleRows != null) {
            if (sampleRows < 0) {
                throw badUsage("--sample-rows cannot be negative");
            }
            settings.sampleRows(sampleRows);
        }
    }

    @Override
    void run(Reckon reckon) throws IOException {
        List<AnalyzedTable> analyzed = reckon.analyze(tables, verifyKeys);
        if (analyzed.isEmpty()) {
            console.warning("The catalog has no tables");
        }
        for (AnalyzedTable table : analyzed) {
            console.print(table.describe());
        }
    }
}
