package dev.reckon.cli;

import dev.reckon.cli.print.Console;
import dev.reckon.cli.print.ResultFormat;
import dev.reckon.engine.Client;
import dev.reckon.engine.statement.Statement;
import dev.reckon.engine.text.SqlText;
import dev.reckon.optimizer.explain.ExplainFormat;
import dev.reckon.optimizer.explain.ExplainOptions;
import java.io.IOException;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "explain", description = "Prints the plans of queries, with their estimates.")
final class ExplainCommand extends ScriptCommand {
    @Option(names = "--format", paramLabel = "text|json|html", description = "With json, one line a statement.")
    ExplainFormat format = ExplainFormat.TEXT;

    @Option(names = "--analyze", description = "Runs each plan, and shows actual rows beside the estimates.")
    boolean analyze;

    @Option(names = "--verbose", description = "Shows facts and estimates of columns, and choices not made.")
    boolean verbose;

    @Option(names = "--trace", description = "Shows each rule's firings.")
    boolean trace;

    ExplainCommand(Console console) {
        super(console);
    }

    @Override
    ResultFormat resultFormat() {
        return format == ExplainFormat.JSON ? ResultFormat.JSON : ResultFormat.TABLE;
    }

    @Override
    void handle(Statement statement, Client client) throws IOException {
        super.handle(
                switch (statement) {
                    case Statement.Select(SqlText query) ->
                        withOptions(new Statement.Explain(query, ExplainOptions.PLAIN, false, Optional.empty()));
                    case Statement.Explain explain -> withOptions(explain);
                    case Statement.CreateTable create ->
                        throw create.name().position().error("CREATE TABLE is run by 'reckon query'");
                    default -> statement;
                },
                client);
    }

    private Statement withOptions(Statement.Explain written) {
        ExplainOptions options = written.options();
        return new Statement.Explain(
                written.query(),
                options.withVerbose(verbose || options.verbose()).withTrace(trace || options.trace()),
                analyze || written.analyze(),
                written.format().or(() -> Optional.of(format)));
    }
}
