package dev.reckon.engine.statement;

import dev.reckon.engine.text.OptionList;
import dev.reckon.engine.text.SqlText;
import dev.reckon.engine.text.Token;
import dev.reckon.engine.text.Tokens;
import dev.reckon.optimizer.explain.ExplainFormat;
import dev.reckon.optimizer.explain.ExplainOptions;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Tells statements apart by their first words, and leaves queries to the SQL front end. */
final class StatementParser {
    private static final List<String> EXPLAIN_FLAGS = List.of("ANALYZE", "VERBOSE", "TRACE");

    private final SqlText text;
    private final Tokens tokens;

    StatementParser(SqlText text) {
        this.text = text;
        this.tokens = new Tokens(text);
    }

    Statement statement() {
        if (Stream.of("SELECT", "WITH", "VALUES", "TABLE", "FROM", "(").anyMatch(tokens::at)) {
            return new Statement.Select(text);
        }
        if (tokens.accept("EXPLAIN")) {
            return explain();
        }
        if (tokens.accept("CREATE", "TABLE")) {
            Token name = tokens.name();
            Map<String, List<String>> options = OptionList.parse(tokens);
            tokens.expect("AS");
            return new Statement.CreateTable(name, options, tokens.rest());
        }
        Statement statement = command();
        tokens.accept(";");
        tokens.expectEnd();
        return statement;
    }

    private Statement command() {
        if (tokens.accept("SET", "SESSION") || tokens.accept("SET")) {
            Token name = tokens.name();
            if (!tokens.accept("TO")) {
                tokens.expect("=");
            }
            return new Statement.SetSession(name, tokens.value());
        }
        if (tokens.accept("RESET", "SESSION") || tokens.accept("RESET")) {
            return new Statement.ResetSession(tokens.accept("ALL") ? Optional.empty() : Optional.of(tokens.name()));
        }
        if (tokens.accept("ANALYZE")) {
            return new Statement.Analyze(atEnd() ? List.of() : tokens.list(this::table));
        }
        if (tokens.accept("DESCRIBE") || tokens.accept("DESC")) {
            return new Statement.Describe(table());
        }
        if (tokens.accept("SHOW")) {
            return show();
        }
        throw tokens.expected("a query, EXPLAIN, ANALYZE, SET, RESET, SHOW, DESCRIBE or CREATE TABLE ... AS,");
    }

    private Statement show() {
        if (tokens.accept("SESSION")) {
            return new Statement.ShowSession(atEnd() ? Optional.empty() : Optional.of(tokens.name()));
        }
        if (tokens.accept("STATS")) {
            tokens.expect("FOR");
            return new Statement.ShowStats(table());
        }
        if (tokens.accept("TABLES")) {
            return new Statement.ShowTables();
        }
        throw tokens.expected("SESSION, STATS FOR or TABLES");
    }

    private Statement explain() {
        Set<String> flags = new HashSet<>();
        Optional<ExplainFormat> format = Optional.empty();
        // A parenthesis may open the query instead of the options.
        boolean listed = tokens.at("(")
                && Stream.of("SELECT", "WITH", "VALUES", "TABLE", "FROM", "(").noneMatch(tokens.peek(1)::is);
        if (listed) {
            tokens.next();
            do {
                if (tokens.accept("FORMAT")) {
                    format = Optional.of(format());
                } else if (!acceptFlag(flags)) {
                    throw tokens.expected("ANALYZE, VERBOSE, TRACE or FORMAT");
                }
            } while (tokens.accept(","));
            tokens.expect(")");
        }
        while (acceptFlag(flags)) {
            tokens.accept(",");
        }
        tokens.accept("PLAN", "FOR");
        ExplainOptions options =
                ExplainOptions.PLAIN.withVerbose(flags.contains("VERBOSE")).withTrace(flags.contains("TRACE"));
        return new Statement.Explain(tokens.rest(), options, flags.contains("ANALYZE"), format);
    }

    private boolean acceptFlag(Set<String> flags) {
        Optional<String> flag = EXPLAIN_FLAGS.stream().filter(tokens::accept).findFirst();
        flag.ifPresent(flags::add);
        return flag.isPresent();
    }

    private ExplainFormat format() {
        return Arrays.stream(ExplainFormat.values())
                .filter(format -> tokens.accept(format.name()))
                .findFirst()
                .orElseThrow(() -> tokens.expected("TEXT, JSON or HTML"));
    }

    /** A name, with its schema and a dot before it if it is written so. */
    private Token table() {
        Token first = tokens.name();
        if (!tokens.accept(".")) {
            return first;
        }
        Token last = tokens.name();
        return new Token(last.kind(), first.text() + "." + last.text(), first.start(), last.end(), first.position());
    }

    private boolean atEnd() {
        return tokens.atEnd() || tokens.at(";");
    }
}
