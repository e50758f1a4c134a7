package dev.reckon.cli;

import dev.reckon.cli.print.Console;
import dev.reckon.cli.print.ResultFormat;
import dev.reckon.engine.Engine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "query", description = "Optimizes and runs statements, and prints their rows.")
final class QueryCommand extends ScriptCommand {
    @Option(names = "--format", paramLabel = "table|csv|json", description = "With json, one line a statement.")
    ResultFormat format = ResultFormat.TABLE;

    QueryCommand(Console console) {
        super(console);
    }

    /** As far as the arguments tell. */
    boolean usesDuckDb() {
        return engine != Engine.SPARK && master == null && !catalog.startsWith("jdbc:");
    }

    @Override
    ResultFormat resultFormat() {
        return format;
    }
}
