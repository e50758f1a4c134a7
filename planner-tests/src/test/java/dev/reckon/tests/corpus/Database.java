package dev.reckon.tests.corpus;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import dev.reckon.engine.Engine;
import dev.reckon.engine.Reckon;
import dev.reckon.engine.embedded.DuckDbText;
import dev.reckon.engine.embedded.EmbeddedDuckDb;
import dev.reckon.engine.text.SqlText;
import dev.reckon.testing.TestCatalog;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The tables and views of one corpus file. DuckDB runs the statements that change them, and Reckon reads them as Parquet
 * files, with statistics and with their primary keys verified, so that the optimizer has every fact to go wrong with.
 */
final class Database implements AutoCloseable {
    private static final Pattern TABLE = Pattern.compile("(CREATE TABLE|DROP TABLE|INSERT INTO|DELETE FROM) (\\w+)");
    private static final Pattern VIEW = Pattern.compile("(?s)CREATE VIEW (\\w+) AS (.*)");
    private static final Pattern IGNORED = Pattern.compile("CREATE (UNIQUE )?INDEX|DROP VIEW");
    private static final Splitter WORDS = Splitter.onPattern("\\W+");

    private final EmbeddedDuckDb duckDb = new EmbeddedDuckDb(1);
    private final TestCatalog files = new TestCatalog();
    private final Reckon reckon;
    private final List<String> pending = new ArrayList<>();
    private final Map<String, String> declarations = new LinkedHashMap<>();
    private final Map<String, String> views = new LinkedHashMap<>();
    private final Set<String> changed = new HashSet<>();

    Database(Engine engine) {
        reckon = files.open(engine);
    }

    void change(String sql) {
        Matcher table = TABLE.matcher(sql);
        Matcher view = VIEW.matcher(sql);
        if (table.lookingAt()) {
            // SQLite's FLOAT has eight bytes, and DuckDB's four.
            pending.add(sql.replace(" FLOAT", " DOUBLE"));
            changed.add(table.group(2));
            if (table.group(1).equals("CREATE TABLE")) {
                declarations.put(table.group(2), pending.getLast());
            }
        } else if (view.matches()) {
            views.put(view.group(1), view.group(2));
        } else if (!IGNORED.matcher(sql).lookingAt()) {
            throw new IllegalArgumentException("Unknown statement: " + sql);
        }
    }

    /** Brings a query's tables up to date, and returns it with its views as WITH queries, since Reckon has no views. */
    String prepare(String query) throws SQLException {
        Map<String, String> used = new LinkedHashMap<>();
        collectViews(query, used);
        String sql = used.isEmpty()
                ? query
                : used.entrySet().stream()
                        .map(view -> view.getKey() + " AS (" + view.getValue() + ")")
                        .collect(joining(", ", "WITH ", " " + query));
        List<String> stale =
                WORDS.splitToStream(sql).filter(changed::contains).distinct().toList();
        if (!stale.isEmpty()) {
            // Tables that are analyzed together are linked once, and not again for each newcomer.
            export(changed.containsAll(declarations.keySet()) ? List.copyOf(changed) : stale);
        }
        return sql;
    }

    List<List<@Nullable Object>> optimized(String sql) {
        return reckon.connect().query(sql).toList();
    }

    List<List<@Nullable Object>> asWritten(String sql) {
        return reckon.backend().run(reckon.convert(SqlText.of(sql)).rel()).toList();
    }

    private void collectViews(String sql, Map<String, String> used) {
        for (String word : WORDS.split(sql)) {
            String body = views.get(word);
            if (body != null) {
                collectViews(body, used);
                used.put(word, body);
            }
        }
    }

    private void export(List<String> tables) throws SQLException {
        try (Connection connection = duckDb.connect();
                Statement statement = connection.createStatement()) {
            for (String sql : pending) {
                statement.execute(sql);
            }
            pending.clear();
            for (String table : tables) {
                String file = files.folder().resolve(table + ".parquet").toString();
                statement.execute("COPY " + table + " TO " + DuckDbText.literal(file));
                changed.remove(table);
            }
        }
        files.file("schema.sql", String.join(";\n", declarations.values()));
        reckon.analyze(tables, true);
    }

    @Override
    public void close() {
        try (duckDb;
                files) {
            reckon.close();
        }
    }
}
