package dev.reckon.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.reckon.optimizer.Plan;
import dev.reckon.optimizer.explain.ExplainFormat;
import dev.reckon.optimizer.rewrite.Firing;
import dev.reckon.optimizer.session.Session;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Plan tests in a text file, as blocks with a blank line between them:
 *
 * <pre>
 * # A comment may stand above any block.
 * table t (k INTEGER, v VARCHAR)
 * (1, 'a'), (2, NULL)
 *
 * table big as
 * SELECT range AS k FROM range(1000)
 *
 * file statistics.json
 * {"huge": {"rows": 1e9}}
 *
 * query
 * set some_property = false
 * fires SomeRule, AnotherRule
 * never ThirdRule
 * SELECT v FROM t
 * ----
 * the expected EXPLAIN
 * </pre>
 *
 * <p>Each query must also give the rows that it gives as written. The expected EXPLAIN has no figures, so it outlasts
 * changes to estimates and costs, unless the block starts with {@code query with figures}. With the system property
 * {@value #REWRITE} set to true, the plans in the file are replaced and not compared.
 */
public final class PlanFile {
    /** The system property that rewrites the expected plans. */
    public static final String REWRITE = "reckon.plans.rewrite";

    private static final Pattern BLOCK = Pattern.compile("(?s)((?:#[^\\n]*(?:\\n|$))*)([^\\n]*)\\n?(.*)");
    private static final Pattern TABLE = Pattern.compile("table (\\S+) (?:as|\\((.*)\\))");
    private static final Pattern FIGURES = Pattern.compile("(?m) {2}\\[rows [^\\[]*]$");
    private static final Splitter LIST = Splitter.on(',').trimResults();
    private static final String DIVIDER = "\n----";

    private final TestCatalog catalog;

    private PlanFile(TestCatalog catalog) {
        this.catalog = catalog;
    }

    /** Runs a file's tests, or rewrites its plans. */
    public static void check(Path file) throws IOException {
        String expected = Files.readString(file).replace("\r\n", "\n");
        List<String> blocks = new ArrayList<>();
        try (TestCatalog catalog = new TestCatalog()) {
            PlanFile tests = new PlanFile(catalog);
            Splitter.onPattern("\n{2,}").split(expected.strip()).forEach(block -> blocks.add(tests.run(block)));
        }
        String actual = String.join("\n\n", blocks) + "\n";
        if (Boolean.getBoolean(REWRITE)) {
            Files.writeString(file, actual);
        } else {
            assertThat(file)
                    .usingCharset(StandardCharsets.UTF_8)
                    .as("-D%s=true accepts the new plans", REWRITE)
                    .hasContent(actual);
        }
    }

    /** Carries out a block, and gives its text as it should be. */
    private String run(String block) {
        Matcher parts = BLOCK.matcher(block);
        assertThat(parts.matches()).isTrue();
        String head = parts.group(2);
        String body = parts.group(3);
        Matcher table = TABLE.matcher(head);
        if (head.equals("query") || head.equals("query with figures")) {
            String query = Splitter.on(DIVIDER).split(body).iterator().next();
            String plan = explain(query);
            String shown = head.equals("query") ? FIGURES.matcher(plan).replaceAll("") : plan;
            return parts.group(1) + head + "\n" + query + DIVIDER + "\n" + shown;
        } else if (table.matches() && table.group(2) == null) {
            catalog.tableAs(table.group(1), body);
        } else if (table.matches()) {
            catalog.table(table.group(1), table.group(2), body);
        } else if (head.startsWith("file ")) {
            catalog.file(head.substring("file ".length()), body + "\n");
        } else if (!head.isEmpty()) {
            throw new AssertionError("Expected table, file or query, but found: " + head);
        }
        return block;
    }

    private String explain(String query) {
        Session session = Session.defaults();
        List<String> required = new ArrayList<>();
        List<String> forbidden = new ArrayList<>();
        StringBuilder sql = new StringBuilder();
        for (String line : query.lines().toList()) {
            List<String> words = Splitter.on(' ').limit(2).splitToList(line);
            switch (sql.isEmpty() ? words.getFirst() : "") {
                case "set" -> {
                    List<String> setting = Splitter.on('=').trimResults().splitToList(words.getLast());
                    session = session.with(setting.getFirst(), setting.getLast());
                }
                case "fires" -> required.addAll(LIST.splitToList(words.getLast()));
                case "never" -> forbidden.addAll(LIST.splitToList(words.getLast()));
                default -> sql.append(line).append('\n');
            }
        }
        Plan plan = catalog.assertRight(sql.toString(), session);
        List<String> fired = plan.firings().stream().map(Firing::rule).toList();
        required.forEach(rule -> assertThat(fired).as("rules fired by %s", sql).contains(rule));
        forbidden.forEach(rule -> assertThat(fired).as("rules fired by %s", sql).doesNotContain(rule));
        return plan.explain(ExplainFormat.TEXT).strip();
    }
}
