package dev.reckon.cli;

import dev.reckon.cli.print.Console;
import dev.reckon.engine.Engine;
import dev.reckon.engine.Reckon;
import dev.reckon.engine.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import picocli.CommandLine.UnmatchedArgumentException;

/** A command on one catalog, with the options that all commands share. */
abstract class CatalogCommand implements Callable<Integer> {
    final Console console;

    @Spec
    CommandSpec spec;

    @Parameters(index = "0", paramLabel = "CATALOG", description = "A folder, tpch, tpch:SCALE or a JDBC URL.")
    String catalog;

    @Option(
            names = "--stats",
            paramLabel = "DIR",
            description = "Where statistics are kept. Default: the user's cache.")
    @Nullable
    Path stats;

    @Option(names = "--engine", paramLabel = "ENGINE", description = "What runs plans: ${COMPLETION-CANDIDATES}.")
    @Nullable
    Engine engine;

    @Option(
            names = "--master",
            paramLabel = "URL",
            description = "The Spark cluster to run on. Default: an embedded one.")
    @Nullable
    String master;

    @Option(names = "--set", paramLabel = "NAME=VALUE", description = "Sets a session property.")
    Map<String, String> properties = new LinkedHashMap<>();

    @Option(names = "--config", paramLabel = "FILE", description = "Defaults, one 'name = value' a line.")
    @Nullable
    Path config;

    CatalogCommand(Console console) {
        this.console = console;
    }

    /** Checks what the annotations cannot, before anything slow happens, and adds this command's own settings. */
    void prepare(Settings settings) {}

    abstract void run(Reckon reckon) throws IOException;

    @Override
    public Integer call() throws IOException {
        refuseUnknownOptions();
        Settings settings = new Settings().listener(console);
        if (config != null) {
            settings.configFile(config);
        }
        properties.forEach(settings::set);
        if (stats != null) {
            settings.statisticsFolder(stats);
        }
        if (engine != null) {
            settings.engine(engine);
        }
        if (master != null) {
            settings.master(master);
        }
        prepare(settings);
        try (Reckon reckon = Reckon.open(catalog, settings)) {
            run(reckon);
        }
        console.out().flush();
        return ExitCode.OK;
    }

    ParameterException badUsage(String message) {
        return new ParameterException(spec.commandLine(), message);
    }

    private void refuseUnknownOptions() {
        spec.positionalParameters().stream()
                .flatMap(parameter -> parameter.originalStringValues().stream())
                .filter(argument -> argument.matches("-\\S+"))
                .findFirst()
                .ifPresent(option -> {
                    throw new UnmatchedArgumentException(spec.commandLine(), List.of(option));
                });
    }
}
