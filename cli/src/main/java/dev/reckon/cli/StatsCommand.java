package dev.reckon.cli;

import dev.reckon.cli.print.Console;
import dev.reckon.engine.Reckon;
import dev.reckon.engine.analyze.show.StatisticsView;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "stats", description = "Prints the statistics of tables, gathering any that are missing.")
final class StatsCommand extends CatalogCommand {
    enum Format {
        TEXT,
        JSON
    }

    @Parameters(index = "1..*", paramLabel = "TABLE", description = "Default: every table.")
    List<String> tables = List.of();

    @Option(names = "--format", paramLabel = "text|json", description = "With json, one line a table.")
    Format format = Format.TEXT;

    StatsCommand(Console console) {
        super(console);
    }

    @Override
    void run(Reckon reckon) throws IOException {
        for (StatisticsView view : reckon.statistics(tables)) {
            console.print(format == Format.JSON ? view.json() : view.text() + "\n");
        }
    }
}
