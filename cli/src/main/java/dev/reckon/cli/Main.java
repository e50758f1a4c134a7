package dev.reckon.cli;

import com.google.common.base.Throwables;
import dev.reckon.cli.print.Console;
import dev.reckon.engine.embedded.EmbeddedDuckDb;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.engine.sql.SqlFrontEnd;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.util.concurrent.CompletableFuture;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ScopeType;

/** The {@code reckon} command. */
@Command(
        name = "reckon",
        description = "A cost-based SQL optimizer.",
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        scope = ScopeType.INHERIT,
        sortOptions = false,
        sortSynopsis = false,
        synopsisSubcommandLabel = "COMMAND")
public final class Main {
    private Main() {}

    /** Exits with 0, with 1 for a bad statement or input, or with 2 for bad usage. */
    public static void main(String[] arguments) {
        System.exit(run(Console.system(), arguments));
    }

    /** Runs one command, and returns its exit status. */
    public static int run(Console console, String... arguments) {
        // Calcite starts on another core meanwhile. The command waits for it, as its classes could deadlock on two
        // threads.
        CompletableFuture<?> started = CompletableFuture.runAsync(SqlFrontEnd::initialize);
        try (console) {
            return new CommandLine(new Main())
                    .addSubcommand(new AnalyzeCommand(console))
                    .addSubcommand(new StatsCommand(console))
                    .addSubcommand(new ExplainCommand(console))
                    .addSubcommand(new QueryCommand(console))
                    .addSubcommand(new RewriteCommand(console))
                    .addSubcommand(new RollupCommand(console))
                    .addSubcommand(new ShellCommand(console))
                    .setOut(console.helpWriter())
                    .setErr(console.errorWriter())
                    .setCaseInsensitiveEnumValuesAllowed(true)
                    .setExpandAtFiles(false)
                    // A query may start with a comment, and so with two dashes.
                    .setUnmatchedOptionsArePositionalParams(true)
                    .setParameterExceptionHandler((failure, _) -> badUsage(failure, console))
                    .setExecutionExceptionHandler((failure, _, _) -> failed(failure, console))
                    .setExecutionStrategy(parsed -> {
                        started.join();
                        return execute(parsed);
                    })
                    .execute(arguments);
        } catch (OutOfMemoryError e) {
            console.error("Out of memory. Give Java more with, say, RECKON_JAVA_OPTS=-Xmx8g.");
            return ExitCode.SOFTWARE;
        }
    }

    /** A query needs DuckDB only once it is planned, so that is loaded on another core meanwhile. */
    private static int execute(CommandLine.ParseResult parsed) {
        boolean runsQueries = parsed.hasSubcommand()
                && parsed.subcommand().commandSpec().userObject() instanceof QueryCommand query
                && query.usesDuckDb();
        CompletableFuture<?> loaded = runsQueries
                ? CompletableFuture.runAsync(EmbeddedDuckDb::initialize)
                : CompletableFuture.completedFuture(null);
        try {
            return new CommandLine.RunLast().execute(parsed);
        } finally {
            loaded.join();
        }
    }

    private static int badUsage(CommandLine.ParameterException failure, Console console) {
        CommandLine command = failure.getCommandLine();
        // The message repeats the arguments that it could not place, and a URL may hold a password.
        console.error(String.valueOf(failure.getMessage()).replaceAll("(?s)(jdbc:|\\w://).*", "$1..."));
        if (command.getParent() == null) {
            command.usage(command.getErr());
        } else {
            console.message("See '" + command.getCommandSpec().qualifiedName() + " --help'.");
        }
        return ExitCode.USAGE;
    }

    /** Says why a statement or a command failed, with a stack trace only where Reckon itself is at fault. */
    static int failed(Exception failure, Console console) {
        Throwable cause = failure instanceof UncheckedIOException ? Throwables.getRootCause(failure) : failure;
        switch (cause) {
            case IOException closed
            when "Broken pipe".equals(closed.getMessage()) -> {
                // The reader has all that it wants, as after `| head`.
                return ExitCode.OK;
            }
            case ReckonException _, IOException _, InvalidPathException _ ->
                console.error(String.valueOf(cause.getMessage()));
            default -> {
                console.error("Reckon has a bug here; please report it with this trace.");
                failure.printStackTrace(console.errorWriter());
            }
        }
        return ExitCode.SOFTWARE;
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            String version = Main.class.getPackage().getImplementationVersion();
            return new String[] {"Reckon " + (version == null ? "(not packaged)" : version)};
        }
    }
}
