package dev.reckon.cli;

import dev.reckon.cli.print.Console;
import dev.reckon.cli.print.ResultFormat;
import dev.reckon.cli.shell.Shell;
import dev.reckon.engine.Reckon;
import dev.reckon.engine.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "shell", description = "Takes statements at a prompt, with history and completion.")
final class ShellCommand extends CatalogCommand {
    @Option(names = "--format", paramLabel = "table|csv|json", description = "How rows are printed.")
    ResultFormat format = ResultFormat.TABLE;

    private Optional<Path> history = Optional.empty();

    ShellCommand(Console console) {
        super(console);
    }

    @Override
    void prepare(Settings settings) {
        history = Optional.of(settings.cacheFolder().resolve("history"));
    }

    @Override
    void run(Reckon reckon) throws IOException {
        try (Terminal terminal = TerminalBuilder.builder().dumb(true).build()) {
            new Shell(reckon, terminal, history, format, console).run();
        }
    }
}
