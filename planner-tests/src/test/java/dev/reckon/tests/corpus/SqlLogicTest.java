package dev.reckon.tests.corpus;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Sets;
import dev.reckon.engine.Engine;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** A seeded slice of every family of files, or as much of the corpus as the properties in docs/testing.md ask for. */
class SqlLogicTest {
    private final String only = System.getProperty("reckon.slt.only", "");
    private final boolean all = Boolean.getBoolean("reckon.slt.all");
    private final int filesOfAFamily = Integer.getInteger("reckon.slt.files", all ? Integer.MAX_VALUE : 1);
    private final int queriesOfAFile = Integer.getInteger("reckon.slt.queries", all ? Integer.MAX_VALUE : 15);
    private final Engine engine = Engine.named(System.getProperty("reckon.slt.engine", "duckdb"));
    private final Random random = new Random(Long.getLong("reckon.slt.seed", 1));
    private final Tally tally = new Tally();

    @Test
    void noAnswerIsWrongAndFewQueriesAreRefused() throws IOException, SQLException {
        TreeMap<String, List<String>> families = Corpus.files().stream()
                .filter(file -> file.contains(only))
                .collect(groupingBy(Corpus::familyOf, TreeMap::new, toList()));
        for (List<String> family : families.values()) {
            for (String file : sample(family, filesOfAFamily)) {
                run(file);
            }
        }
        System.out.print(tally);
        assertThat(tally.count(Verdict.Kind.WRONG)).as("wrong answers").isZero();
        assertThat(tally.count(Verdict.Kind.REFUSED) * 100L)
                .as("a hundred times the refusals")
                .isLessThan(tally.total());
    }

    @Test
    void tellsTheVerdictsApart() throws SQLException {
        try (Database database = new Database(Engine.DUCKDB)) {
            database.change("CREATE TABLE t (a INTEGER)");
            database.change("INSERT INTO t VALUES (7), (NULL)");
            assertThat(verdict(database, "SELECT a FROM t", false)).isEqualTo(Verdict.Kind.RIGHT);
            assertThat(verdict(database, "SELECT a + 1 FROM t", true)).isEqualTo(Verdict.Kind.WRONG);
            assertThat(verdict(database, "SELECT a / 0 FROM t", true)).isEqualTo(Verdict.Kind.DIALECT);
            assertThat(verdict(database, "SELECT a / 0 FROM t", false)).isEqualTo(Verdict.Kind.REFUSED);
            assertThat(verdict(database, "SELECT b FROM t", true)).isEqualTo(Verdict.Kind.REFUSED);
        }
    }

    private static Verdict.Kind verdict(Database database, String sql, boolean notForPostgres) throws SQLException {
        return Verdict.of(new Step.Check(sql, "I", "rowsort", List.of("7", "NULL"), notForPostgres), database)
                .kind();
    }

    private void run(String file) throws IOException, SQLException {
        List<Step> steps = Corpus.read(file);
        Set<Step> chosen = Sets.newIdentityHashSet();
        // A small sample comes from near the start, which spares running thousands of DELETEs for a few queries.
        List<Step> candidates = steps.stream()
                .filter(Step.Check.class::isInstance)
                .limit(20L * queriesOfAFile)
                .toList();
        chosen.addAll(sample(candidates, queriesOfAFile));
        try (Database database = new Database(engine)) {
            for (Step step : steps) {
                if (step instanceof Step.Change(String sql)) {
                    database.change(sql);
                } else if (step instanceof Step.Check check && chosen.contains(check)) {
                    tally.add(file, check, Verdict.of(check, database));
                }
            }
        }
    }

    private <T> List<T> sample(List<T> items, int size) {
        List<T> shuffled = new ArrayList<>(items);
        Collections.shuffle(shuffled, random);
        return shuffled.subList(0, Math.min(size, shuffled.size()));
    }
}
