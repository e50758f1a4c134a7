package dev.reckon.engine.statement;

import dev.reckon.engine.text.SqlText;
import dev.reckon.engine.text.Token;
import dev.reckon.optimizer.explain.ExplainFormat;
import dev.reckon.optimizer.explain.ExplainOptions;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a user asks for. A query inside a statement is still text here. */
public sealed interface Statement {
    /** Reads one statement, with or without its semicolon. */
    static Statement parse(SqlText text) {
        return new StatementParser(text).statement();
    }

    /** A query to run. */
    record Select(SqlText query) implements Statement {}

    /** {@code EXPLAIN (ANALYZE, VERBOSE, TRACE, FORMAT JSON) query}; with no format, it is text. */
    record Explain(SqlText query, ExplainOptions options, boolean analyze, Optional<ExplainFormat> format)
            implements Statement {}

    /** {@code SET SESSION name = value}. */
    record SetSession(Token name, String value) implements Statement {}

    /** {@code RESET SESSION name}, or with no name {@code RESET SESSION ALL}. */
    record ResetSession(Optional<Token> name) implements Statement {}

    /** {@code SHOW SESSION}, of one property or all. */
    record ShowSession(Optional<Token> name) implements Statement {}

    /** {@code ANALYZE}, of some tables or with none of all. */
    record Analyze(List<Token> tables) implements Statement {}

    /** {@code SHOW STATS FOR table}. */
    record ShowStats(Token table) implements Statement {}

    /** {@code SHOW TABLES}. */
    record ShowTables() implements Statement {}

    /** {@code DESCRIBE table}. */
    record Describe(Token table) implements Statement {}

    /** {@code CREATE TABLE name WITH (options) AS query}. */
    record CreateTable(Token name, Map<String, List<String>> options, SqlText query) implements Statement {}
}
