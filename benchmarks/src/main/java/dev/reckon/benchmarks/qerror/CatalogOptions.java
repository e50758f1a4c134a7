package dev.reckon.benchmarks.qerror;

import dev.reckon.engine.Reckon;
import dev.reckon.engine.Settings;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import picocli.CommandLine.Option;

/** The options that the q-error benchmarks share. */
final class CatalogOptions {
    @Option(names = "--stats", required = true, description = "Where statistics are kept.")
    Path statistics = Path.of("");

    @Option(names = "--set", description = "A session property.")
    Map<String, String> properties = new LinkedHashMap<>();

    @Option(names = "--worst", description = "How many of the worst estimates to list.")
    int worst = 10;

    Reckon open(String catalog) {
        Settings settings = new Settings().statisticsFolder(statistics);
        properties.forEach(settings::set);
        return Reckon.open(catalog, settings);
    }
}
