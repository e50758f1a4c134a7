package dev.reckon.cli.shell;

import dev.reckon.cli.print.Console;
import dev.reckon.cli.print.ResultFormat;
import dev.reckon.engine.Cancellation;
import dev.reckon.engine.Client;
import dev.reckon.engine.Reckon;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.engine.statement.Statement;
import dev.reckon.engine.text.SqlText;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal;

/** Reads statements at a prompt and runs them. An error or Ctrl-C ends the statement, not the shell. */
public final class Shell {
    private static final String HELP = """
            End a statement with ';'. Tab completes, Ctrl-C cancels, and Ctrl-D or 'quit' leaves.
              SELECT ...                                 EXPLAIN (ANALYZE, VERBOSE, TRACE) SELECT ...
              SHOW TABLES      DESCRIBE table            ANALYZE table      SHOW STATS FOR table
              SHOW SESSION     SET SESSION name = value  RESET SESSION name""";

    private final Client client;
    private final Terminal terminal;
    private final LineReader reader;
    private final ResultFormat format;
    private final Console console;

    /** A shell that keeps its history in a file, if it is given one. */
    public Shell(Reckon reckon, Terminal terminal, Optional<Path> history, ResultFormat format, Console console) {
        this.client = reckon.connect();
        this.terminal = terminal;
        this.format = format;
        this.console = console;
        this.reader = LineReaderBuilder.builder()
                .terminal(terminal)
                .parser(new InputParser())
                .completer(new Completions(reckon))
                .variable(LineReader.SECONDARY_PROMPT_PATTERN, isInteractive(terminal) ? "     -> " : "")
                .option(LineReader.Option.CASE_INSENSITIVE, true)
                // In SQL, ! is not a reference to history and \ escapes nothing.
                .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                .build();
        history.filter(_ -> isInteractive(terminal))
                .ifPresent(file -> reader.setVariable(LineReader.HISTORY_FILE, file));
    }

    /** Runs until the user leaves or the input ends. */
    public void run() throws IOException {
        if (isInteractive(terminal)) {
            console.message("Type 'help' for help.");
        }
        while (true) {
            try {
                String input = reader.readLine(isInteractive(terminal) ? "reckon> " : "");
                if (InputParser.isQuit(input)) {
                    return;
                }
                if (InputParser.isHelp(input)) {
                    console.message(HELP);
                } else {
                    execute(input);
                }
            } catch (UserInterruptException | CancellationException e) {
                console.message("Cancelled");
            } catch (ReckonException e) {
                console.error(String.valueOf(e.getMessage()));
            } catch (EndOfFileException e) {
                return;
            }
        }
    }

    private void execute(String input) throws IOException {
        Cancellation cancellation = new Cancellation();
        Terminal.SignalHandler before = terminal.handle(Terminal.Signal.INT, _ -> cancellation.cancel());
        try {
            for (SqlText statement : SqlText.of(input).statements()) {
                format.print(client.execute(Statement.parse(statement), cancellation), console);
            }
        } finally {
            terminal.handle(Terminal.Signal.INT, before);
            console.out().flush();
        }
    }

    private static boolean isInteractive(Terminal terminal) {
        return !terminal.getType().startsWith(Terminal.TYPE_DUMB);
    }
}
