package dev.reckon.tests.estimate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckon.optimizer.history.Signature;
import dev.reckon.optimizer.history.Signatures;
import dev.reckon.optimizer.rel.BucketExchange;
import dev.reckon.optimizer.rel.BucketSort;
import dev.reckon.optimizer.rel.Movement;
import dev.reckon.optimizer.rel.PhysicalAggregate;
import dev.reckon.testing.TestCatalog;
import java.util.List;
import java.util.OptionalLong;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SignaturesTest {
    private static final Formulas TABLES = new Formulas(new TestCatalog()
            .file(
                    "schema.sql",
                    "CREATE TABLE a (x INT, y INT); CREATE TABLE b (x INT, y INT); CREATE TABLE c (x INT, y INT);")
            .file("statistics.json", """
                    {"a": {"rows": 10}, "b": {"rows": 10}, "c": {"rows": 10}}"""));

    @AfterAll
    static void close() {
        TABLES.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SELECT x FROM a WHERE x > 1 AND y < x                | SELECT y, 7 FROM (SELECT * FROM a WHERE x > y) t WHERE 1 < x ORDER BY y
            SELECT 1 FROM a, b, c WHERE a.x = b.x AND b.x = c.x  | SELECT b.y FROM c JOIN a ON c.x = a.x JOIN b ON b.x = a.x
            SELECT 1 FROM a JOIN b ON a.x = b.x AND a.y < b.y    | SELECT 1 FROM b JOIN a ON b.y > a.y AND b.x = a.x
            SELECT b.y FROM a LEFT JOIN b ON a.x = b.x           | SELECT b.y FROM b RIGHT JOIN a ON a.x = b.x
            SELECT b.y FROM a LEFT JOIN b ON a.x = b.x JOIN c ON a.y = c.y | SELECT b.y FROM a JOIN c ON a.y = c.y LEFT JOIN b ON a.x = b.x
            SELECT a.x, sum(b.y) FROM a JOIN b ON a.x = b.x GROUP BY a.x   | SELECT DISTINCT b.x FROM b JOIN a ON a.x = b.x
            SELECT x FROM (SELECT x, y FROM a GROUP BY x, y) t GROUP BY x  | SELECT DISTINCT x FROM a
            """)
    void theSameRowsHaveOneSignature(String one, String other) {
        assertThat(sign(one)).isEqualTo(sign(other));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SELECT 1 FROM a WHERE x > 1                  | SELECT 1 FROM a WHERE x > 2
            SELECT 1 FROM a WHERE x > 1                  | SELECT 1 FROM a WHERE y > 1
            SELECT 1 FROM a WHERE x > 1                  | SELECT 1 FROM b WHERE x > 1
            SELECT 1 FROM a WHERE x IN (1, 5, 9)         | SELECT 1 FROM a WHERE x IN (1, 5, 8)
            SELECT 1 FROM a WHERE x < y                  | SELECT 1 FROM a WHERE y < x
            SELECT 1 FROM a JOIN b ON a.x = b.y          | SELECT 1 FROM a JOIN b ON a.y = b.x
            SELECT b.y FROM a LEFT JOIN b ON a.x = b.x   | SELECT a.y FROM b LEFT JOIN a ON a.x = b.x
            SELECT 1 FROM a WHERE x IN (SELECT x FROM b) | SELECT 1 FROM a JOIN b ON a.x = b.x
            SELECT DISTINCT x FROM a                     | SELECT DISTINCT x, y FROM a
            SELECT x FROM a LIMIT 3                      | SELECT x FROM a LIMIT 4
            SELECT x FROM a UNION SELECT x FROM b        | SELECT x FROM a UNION SELECT y FROM b
            SELECT x FROM a GROUP BY x HAVING min(y) > 1 | SELECT x FROM a GROUP BY x HAVING max(y) > 1
            SELECT 1 FROM a p, a q, b, c WHERE p.x = b.x AND p.y = c.y | SELECT 1 FROM a p, a q, b, c WHERE p.x = b.x AND q.y = c.y
            """)
    void otherRowsHaveAnother(String one, String other) {
        assertThat(sign(one)).isNotEqualTo(sign(other));
    }

    @Test
    void parametersAndChanceAreNotRepeatable() {
        assertThat(sign("SELECT x FROM a WHERE y = 1").repeatable()).isTrue();
        assertThat(sign("SELECT x FROM a WHERE y = ?").repeatable()).isFalse();
        assertThat(sign("SELECT a.x FROM b, a WHERE rand() < 0.5").repeatable()).isFalse();
    }

    private static Signature sign(String sql) {
        return new Signatures(_ -> "").rows(TABLES.normalized(sql));
    }

    @Test
    void onlyTheSecondHalfOfAnAggregateHasItsRows() {
        Aggregate whole = (Aggregate) TABLES.catalog().convert("SELECT x, sum(y) AS total FROM a GROUP BY x");
        RelNode sorted = new BucketSort(whole.getInput(), List.of(new RelFieldCollation(0)), OptionalLong.empty());
        RelNode states = PhysicalAggregate.partial(whole, sorted, true);
        RelNode gathered = new BucketExchange(states, new Movement.Combine(1, List.of()));
        Signatures signatures = new Signatures(_ -> "");

        assertThat(signatures.rows(PhysicalAggregate.finish(whole, gathered, false)))
                .isEqualTo(signatures.rows(whole))
                .isNotEqualTo(signatures.rows(states));
    }
}
