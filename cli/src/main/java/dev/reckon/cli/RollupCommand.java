package dev.reckon.cli;

import dev.reckon.cli.print.Console;
import dev.reckon.engine.Reckon;
import dev.reckon.engine.Settings;
import dev.reckon.engine.rollup.RollupStatus;
import dev.reckon.engine.rollup.Rollups;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "rollup", description = "Builds, refreshes or drops rollups. With no option, lists them.")
final class RollupCommand extends CatalogCommand {
    @Option(names = "--spec", paramLabel = "FILE", description = "Builds or refreshes the rollup of this JSON file.")
    @Nullable
    Path specFile;

    @Option(
            names = "--refresh",
            arity = "0..*",
            paramLabel = "NAME",
            description = "Rebuilds the buckets that changed. Default: in every rollup.")
    @Nullable
    List<String> refreshed;

    @Option(names = "--drop", paramLabel = "NAME", description = "Deletes a rollup.")
    @Nullable
    String dropped;

    @Option(names = "--format", paramLabel = "text|json", description = "With json, one line a rollup.")
    StatsCommand.Format format = StatsCommand.Format.TEXT;

    RollupCommand(Console console) {
        super(console);
    }

    @Override
    void prepare(Settings settings) {
        if (Stream.of(specFile, refreshed, dropped)
                        .filter(option -> option != null)
                        .count()
                > 1) {
            throw badUsage("Give only one of --spec, --refresh and --drop");
        }
    }

    @Override
    void run(Reckon reckon) throws IOException {
        Rollups rollups = reckon.rollups();
        if (dropped != null) {
            rollups.drop(dropped);
            console.message("Dropped " + dropped);
        } else if (specFile != null) {
            print(List.of(rollups.build(specFile)));
        } else {
            print(refreshed != null ? rollups.refresh(refreshed) : rollups.list());
        }
    }

    private void print(List<RollupStatus> statuses) throws IOException {
        if (statuses.isEmpty()) {
            console.message("The catalog has no rollups. Build one with --spec FILE.");
        }
        for (RollupStatus status : statuses) {
            console.print(format == StatsCommand.Format.JSON ? status.json() : status.text());
        }
    }
}
