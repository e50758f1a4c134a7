package dev.reckon.cli.shell;

import dev.reckon.engine.Reckon;
import dev.reckon.engine.catalog.Names;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.optimizer.session.SessionProperty;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;

/** Offers keywords, tables, session properties, and the columns of the tables that the input names. */
final class Completions implements Completer {
    private static final List<String> KEYWORDS = List.of(
            "SELECT",
            "DISTINCT",
            "FROM",
            "JOIN",
            "LEFT",
            "WHERE",
            "GROUP",
            "HAVING",
            "ORDER",
            "LIMIT",
            "UNION",
            "WITH",
            "BETWEEN",
            "EXISTS",
            "EXPLAIN",
            "VERBOSE",
            "TRACE",
            "ANALYZE",
            "DESCRIBE",
            "SHOW",
            "TABLES",
            "STATS",
            "SET",
            "RESET",
            "SESSION");

    private final Reckon reckon;

    Completions(Reckon reckon) {
        this.reckon = reckon;
    }

    @Override
    public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
        words(line).distinct().map(Candidate::new).forEach(candidates::add);
    }

    private Stream<String> words(ParsedLine line) {
        String before = line.wordIndex() == 0 ? "" : Names.key(line.words().get(line.wordIndex() - 1));
        List<String> tables = reckon.catalog().tableNames();
        return switch (before) {
            case "session" -> reckon.properties().all().stream().map(SessionProperty::name);
            case "from", "join", "for", "describe" -> tables.stream();
            default -> {
                Set<String> typed = line.words().stream().map(Names::key).collect(Collectors.toSet());
                Stream<String> columns = tables.stream()
                        .filter(table -> typed.contains(Names.key(table)))
                        .flatMap(this::columns);
                yield Stream.concat(Stream.concat(KEYWORDS.stream(), tables.stream()), columns);
            }
        };
    }

    private Stream<String> columns(String table) {
        try {
            return reckon.table(table).columnNames().stream();
        } catch (ReckonException reportedWhenTheStatementRuns) {
            return Stream.empty();
        }
    }
}
