package dev.reckon.cli;

import dev.reckon.cli.print.Console;
import dev.reckon.cli.print.JsonLines;
import dev.reckon.cli.print.ResultFormat;
import dev.reckon.engine.Client;
import dev.reckon.engine.backend.Rewrite;
import dev.reckon.engine.statement.Statement;
import dev.reckon.engine.text.SqlText;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "rewrite", description = "Prints the SQL that makes the engine run Reckon's plan.")
final class RewriteCommand extends ScriptCommand {
    enum Format {
        SQL,
        JSON
    }

    @Option(names = "--format", paramLabel = "sql|json", description = "With json, one line a statement.")
    Format format = Format.SQL;

    RewriteCommand(Console console) {
        super(console);
    }

    @Override
    ResultFormat resultFormat() {
        return format == Format.JSON ? ResultFormat.JSON : ResultFormat.TABLE;
    }

    @Override
    void handle(Statement statement, Client client) throws IOException {
        switch (statement) {
            case Statement.Select(SqlText query) -> print(client.rewrite(query));
            case Statement.CreateTable create ->
                throw create.name().position().error("CREATE TABLE is run by 'reckon query'");
            default -> super.handle(statement, client);
        }
    }

    private void print(Rewrite rewrite) throws IOException {
        if (format == Format.JSON) {
            JsonLines.write(rewrite, console.out());
            return;
        }
        for (String setting : rewrite.setup()) {
            console.print(setting + ";");
        }
        console.print(rewrite.sql() + ";");
    }
}
