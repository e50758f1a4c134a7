package dev.reckon.cli;

import dev.reckon.cli.print.Console;
import dev.reckon.cli.print.ResultFormat;
import dev.reckon.engine.Cancellation;
import dev.reckon.engine.Client;
import dev.reckon.engine.Reckon;
import dev.reckon.engine.Settings;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.engine.statement.Statement;
import dev.reckon.engine.text.SqlText;
import dev.reckon.engine.text.TextFiles;
import dev.reckon.optimizer.explain.ExplainFormat;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A command that takes statements. It runs them in order, and stops at the first that fails. */
abstract class ScriptCommand extends CatalogCommand {
    @Parameters(index = "1", arity = "0..1", paramLabel = "SQL", description = "Statements separated by ';'.")
    @Nullable
    String sql;

    @Option(names = "--file", paramLabel = "FILE", description = "Reads the statements from a file.")
    @Nullable
    Path file;

    private List<Statement> statements = List.of();

    ScriptCommand(Console console) {
        super(console);
    }

    /** How the results of statements are written. */
    abstract ResultFormat resultFormat();

    /** Does with one statement what the command is for. By default, it runs it. */
    void handle(Statement statement, Client client) throws IOException {
        Statement toRun = statement instanceof Statement.Explain explain && resultFormat() == ResultFormat.JSON
                ? new Statement.Explain(
                        explain.query(),
                        explain.options(),
                        explain.analyze(),
                        explain.format().or(() -> Optional.of(ExplainFormat.JSON)))
                : statement;
        resultFormat().print(client.execute(toRun, new Cancellation()), console);
    }

    @Override
    void prepare(Settings settings) {
        statements = script().statements().stream().map(Statement::parse).toList();
        if (statements.isEmpty()) {
            throw new ReckonException(file == null ? "The SQL has no statement" : file + ": The file has no statement");
        }
    }

    @Override
    void run(Reckon reckon) throws IOException {
        Client client = reckon.connect();
        for (Statement statement : statements) {
            handle(statement, client);
        }
    }

    private SqlText script() {
        if (sql != null && file == null) {
            return SqlText.of(sql);
        }
        if (sql == null && file != null) {
            return TextFiles.readSql(file);
        }
        throw badUsage("Give either SQL or --file");
    }
}
